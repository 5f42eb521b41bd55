// The home page's line that says whose progress this is, and lets another student take over.

import { all, field, on, one } from "./dom.js";
import { claim, hasProgress, switchTo } from "./handover.js";
import { hrefOf } from "./host.js";
import { asides, owner } from "./owner.js";

/** A second tap must not set aside what the first took up. */
let handingOver = false;

export function showOwner() {
  const { dataset } = one("#whose");
  one("#whose").hidden = !hasProgress() && asides().length === 0;
  one("#whose-name").textContent = owner() ? (dataset.named ?? "").replace("{name}", owner) : (dataset.unnamed ?? "");
  one("#claim-progress").hidden = owner() !== "";
  for (const button of all("#earlier button")) button.remove();
  for (const name of asides()) {
    const textContent = (dataset.resume ?? "").replace("{name}", () => name);
    one("#earlier").append(Object.assign(document.createElement("button"), { type: "button", value: name, textContent }));
  }
  field("#student-name").value ||= owner();
}

/**
 * @param {string | undefined} label  of the progress to take up, or none to start afresh
 * @param {string} [name]
 */
async function handOver(label, name = "") {
  if (handingOver) return;
  handingOver = true;
  // The student who was here is still in their class, and would be given the next one's work.
  const left = !all("#rejoin")[0] || (await fetch("/class/leave", { method: "POST" }).catch(() => undefined))?.ok;
  if (left && switchTo(label)) {
    claim(name);
    location.replace(hrefOf("/"));
  } else {
    handingOver = false;
    one("#whose-name").textContent = (left ? one("#import-result").dataset.notStored : one("#whose").dataset.offline) ?? "";
  }
}

on("click", "#earlier button", (button) => handOver(button.value));

on("submit", "#new-student", (_, event) => {
  event.preventDefault();
  const name = field("#new-name").value;
  if (/** @type {SubmitEvent} */ (event).submitter?.id === "claim-progress") {
    claim(name);
    location.replace(hrefOf("/"));
  } else {
    handOver(undefined, name);
  }
});
