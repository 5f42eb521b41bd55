// What reaches a student who is working on their own: the call back, and the end of a race.

import { bar } from "./bar.js";
import { all } from "./dom.js";

const PINNED_MS = 6000;

/** The challenge or exercise on this page, as the class names it. */
function task() {
  const exercise = all("#task")[0]?.dataset.exercise;
  return exercise ? `exercise/${exercise}` : new URLSearchParams(all("#state")[0]?.dataset.link).get("challenge");
}

function showRaceOver() {
  for (const note of all(".race-over")) note.hidden = note.dataset.task !== task();
}

/**
 * On a phone the verdict is far below the bar, so the note comes into view with it.
 * @param {Event} event
 */
function pinRaceOver(event) {
  const { fields, hold } = /** @type {CustomEvent<import("./outbox.js").Work>} */ (event).detail;
  if (hold || (fields?.kind !== "lock" && fields?.kind !== "win")) return;
  document.body.classList.add("just-won");
  setTimeout(() => document.body.classList.remove("just-won"), PINNED_MS);
}

export function watchFromAfar() {
  const { calls } = bar();
  document.addEventListener("class", () => bar().calls !== calls && location.assign("/class"));
  for (const type of ["class", "step"]) document.addEventListener(type, showRaceOver);
  document.addEventListener("work", pinRaceOver);
}
