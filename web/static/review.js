import "./repeats.js";
import { all, on, one } from "./dom.js";
import { fetchQuestion } from "./host.js";
import { wording } from "./preferences.js";
import { answerAt, namesOf, read, write } from "./progress.js";

/** Asks again each question that was wrong at first, and has not been put right here since. */
async function askAgain() {
  const note = one("#mistakes-note");
  const wrong = namesOf("first").filter((key) => answerAt(`first.${key}`)?.right === false && !read(`reviewed.${key}`));
  const place = (/** @type {string} */ key) => Number(one("#asked-again").dataset.lessons?.split(" ").indexOf(key.split("/")[0] ?? ""));
  wrong.sort((a, b) => place(a) - place(b) || Number(answerAt(`first.${a}`)?.at) - Number(answerAt(`first.${b}`)?.at));
  note.textContent = note.dataset[wrong.length > 0 ? "some" : "none"] ?? "";
  for (const key of wrong) {
    const html = await fetchQuestion({ key, link: answerAt(`first.${key}`)?.link ?? "", ...wording });
    if (html === undefined) note.textContent = note.dataset.failed ?? "";
    else one("#asked-again").insertAdjacentHTML("beforeend", html);
  }
}

// One try a visit, or pressing every choice would master a question. The first answer, which is the mark, never changes.
on("click", ".question [data-choice]", (button) => {
  const card = /** @type {HTMLElement} */ (button.closest(".again"));
  if (all("[aria-pressed]", card)[0]) return;
  button.setAttribute("aria-pressed", "true");
  for (const reply of all(".feedback [data-choice]", card)) {
    reply.hidden = reply.dataset.choice !== button.dataset.choice;
    if (!reply.hidden && reply.matches(".right")) write(`reviewed.${reply.parentElement?.dataset.question}`, true);
  }
});

on("click", "#print", () => print());

// Paper cannot be unfolded.
addEventListener("beforeprint", () => {
  const folded = all("details:not([open])");
  for (const details of folded) details.toggleAttribute("open", true);
  addEventListener("afterprint", () => {
    for (const details of folded) details.toggleAttribute("open", false);
  }, { once: true });
});

// The questions come in above the glossary, and would push a linked term out of view.
askAgain().then(() => document.getElementById(location.hash.slice(1))?.scrollIntoView());
