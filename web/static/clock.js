// The console lesson's switch that lets the clock run in real time.

import { on } from "./dom.js";
import { send } from "./socket.js";

const TICK_MS = 1000;

let timer = 0;

export const ticking = () => timer !== 0;

/** @param {HTMLInputElement} box */
function run(box) {
  clearInterval(timer);
  timer = 0;
  let before = Date.now();
  if (!box.checked) return;
  // A tab in the background gets few ticks, so each says how long it has been.
  timer = setInterval(async () => {
    const whole = Math.round((Date.now() - before) / TICK_MS) * TICK_MS;
    before += whole;
    if (whole === 0 || (await send({ op: "tick", number: whole }))) return;
    box.checked = false;
    run(box);
  }, TICK_MS);
}

on("change", "#real-time", run);

// Stepping by hand, or answering a question, takes the clock back.
on("click", "#controls button, #scrubber, .question [data-choice]", () => {
  if (ticking()) document.getElementById("real-time")?.click();
});
