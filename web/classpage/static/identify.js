// Makes sure that the browser's progress is this student's, before any of it goes to their class.
// It runs on the class's pages, and so only after a join has succeeded.

import { bar, identity, refuse } from "./bar.js";
import { all, on, one } from "./dom.js";
import { claim, hasWork, studentsOf, switchTo } from "./handover.js";
import { asides, owner } from "./owner.js";

const { voter } = identity;

/** @param {string[]} students */
const hasClassmate = (students) => students.some((id) => id.split("-")[0] === voter.split("-")[0]);

/** @returns {Promise<void>} once the progress is the student's. If it has to change hands, the page is loaded again instead */
export function identify() {
  const name = one("#student").textContent ?? "";
  return new Promise((resolve) => {
    const keep = () => {
      claim(name, voter);
      resolve();
    };
    /** @param {string} [label] */
    const change = (label) => {
      if (!switchTo(label)) return refuse(one("#whose-work").dataset.notStored);
      claim(name, voter);
      location.reload();
    };
    if (studentsOf().includes(voter)) return resolve();
    const own = asides().find((label) => studentsOf(label).includes(voter));
    if (own !== undefined) return change(own);

    // With a roster, another id is another person. With none, it may be one who has joined twice.
    const mayBeTheirs = hasWork() && !("roster" in bar() && hasClassmate(studentsOf()));
    const unclaimed = asides().filter((label) => !hasClassmate(studentsOf(label)));
    const notTheirs = () => (hasWork() || studentsOf().length > 0 ? change() : keep());
    if (!mayBeTheirs && unclaimed.length === 0) return notTheirs();

    const close = ask(mayBeTheirs, unclaimed);
    on("click", "#whose-work button", ({ id, value }) => {
      if (id === "work-mine") keep();
      else if (id === "work-not-mine") notTheirs();
      else change(value);
      if (studentsOf().includes(voter)) close();
    });
  });
}

/**
 * @param {boolean} offerPresent
 * @param {string[]} labels  of progress that was set aside
 * @returns {() => void} takes the question away
 */
function ask(offerPresent, labels) {
  const dialog = /** @type {HTMLDialogElement} */ (one("#whose-work"));
  const { dataset } = dialog;
  const about = hasClassmate(studentsOf()) ? dataset.classmate : owner() ? dataset.named : dataset.unnamed;
  one("#whose-work p").textContent = (offerPresent ? about : dataset.aside)?.replace("{name}", owner) ?? "";
  if (!offerPresent) for (const button of all("#work-mine")) button.remove();
  for (const value of labels) {
    const textContent = dataset.resume?.replace("{name}", () => value);
    one("#whose-work .row").append(Object.assign(document.createElement("button"), { type: "button", value, textContent }));
  }
  // Nothing may be done on the page until it is known whose work that would be.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  dialog.addEventListener("close", () => dialog.isConnected && dialog.showModal());
  dialog.showModal();
  return () => dialog.remove();
}
