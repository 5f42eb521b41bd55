// What reaches a student who is working on their own: the call back, and the end of a race.

import { bar } from "./bar.js";
import { all } from "./dom.js";

/** The challenge or exercise on this page, as the class names it. */
function task() {
  const exercise = all("#task")[0]?.dataset.exercise;
  return exercise ? `exercise/${exercise}` : new URLSearchParams(all("#state")[0]?.dataset.link).get("challenge");
}

function showRaceOver() {
  for (const note of all(".race-over")) note.hidden = note.dataset.task !== task();
}

export function watchFromAfar() {
  const { calls } = bar();
  document.addEventListener("class", () => bar().calls !== calls && location.assign("/class"));
  for (const type of ["class", "step"]) document.addEventListener(type, showRaceOver);
}
