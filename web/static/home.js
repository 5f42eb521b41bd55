import "./preferences.js";
import { copy } from "./copy.js";
import { all, field, on, one } from "./dom.js";
import { claim } from "./handover.js";
import { owner } from "./owner.js";
import { collect, merge } from "./progress-file.js";
import { showOwner } from "./whose.js";

function showProgress() {
  const { finished, answers, passes, reviewed, resume } = collect();
  showOwner();
  if (resume) {
    const begin = one("#begin");
    begin.setAttribute("href", resume);
    begin.textContent = begin.dataset.resume ?? "";
  }
  for (const mark of all("[data-passed]")) mark.hidden = !passes[mark.dataset.passed ?? ""];
  for (const stop of all("[data-lesson]")) {
    const lesson = stop.dataset.lesson ?? "";
    // An answer that could not be marked, as when the network was down, is not a wrong one.
    const given = Object.entries(answers).filter(([question, answer]) => question.startsWith(`${lesson}/`) && "right" in answer);
    const right = given.filter(([, answer]) => answer.right).length;
    stop.classList.toggle("done", finished.includes(lesson));
    for (const mark of all(".finished", stop)) mark.hidden = !finished.includes(lesson);
    const mastered = finished.includes(lesson) && given.length > 0 && given.every(([question, answer]) => answer.right || reviewed.includes(question));
    for (const mark of all(".mastered", stop)) mark.hidden = !mastered;
    for (const score of all(".score", stop)) {
      const text = score.dataset.text?.replace("{right}", String(right)).replace("{given}", String(given.length));
      score.textContent = given.length > 0 ? (text ?? "") : "";
    }
  }
}

/**
 * @param {string} name
 * @param {object} content
 * @param {string} id  of the element that also offers it as text
 */
function save(name, content, id) {
  one(`#${id}`).hidden = false;
  one(`#${id} [role=status]`).textContent = "";
  field(`#${id} textarea`).value = JSON.stringify(content);
  const file = new Blob([JSON.stringify(content, null, 2)], { type: "application/json" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
}

on("click", "#export", () => save("locklab-progress.json", collect(), "exported"));

on("click", "[data-copies]", async ({ dataset }) => {
  const box = field(`#${dataset.copies} textarea`);
  const status = one(`#${dataset.copies} [role=status]`);
  status.textContent = status.dataset[(await copy(box, box.value)) ? "copied" : "selected"] ?? "";
});

on("submit", "#hand-in", (form, event) => {
  event.preventDefault();
  const { finished, answers, wins, passes, reviewed } = collect();
  const name = field("#student-name").value.trim();
  if (owner() && owner() !== name && !confirm(form.dataset.other?.replace("{owner}", owner))) return;
  claim(owner() || name);
  showOwner();
  save(`locklab-${name}.json`, { format: "locklab-hand-in", version: 1, name, answers, wins, passes, finished, reviewed }, "handed-in");
});

on("click", "#import", () => field("#import-file").click());

/** @param {Blob} progress */
async function take(progress) {
  const result = one("#import-result");
  result.textContent = result.dataset[await merge(progress)] ?? "";
  showProgress();
}

on("change", "#import-file", async (input) => {
  if (input.files?.[0]) await take(input.files[0]);
  input.value = "";
});

// Text from a chat comes with the sender's name or a greeting around it.
on("click", "#import-text", () => take(new Blob([field("#pasted").value.replace(/^[^{]*|[^}]*$/g, "")])));

addEventListener("storage", showProgress);
addEventListener("pageshow", showProgress);
showProgress();
