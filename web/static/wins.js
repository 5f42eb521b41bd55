import { all, on } from "./dom.js";
import { recordWin, report } from "./progress.js";
import { following, state } from "./socket.js";

/**
 * A run that was already won when the page opened, as one from a classmate's link is.
 * Stepping through it again earns nothing. The server's Reporter has the same rule for a race.
 */
let given = all("#victory")[0] && state().run;

function recordOwnWin() {
  const { link = "", run, step } = state();
  if (step === "0" && !/&(move|holds)=/.test(link)) given = undefined; // they have started again from nothing
  if (run === given) return;
  for (const { dataset } of all("#victory")) {
    const { challenge: task = "", steps } = dataset;
    recordWin(task, { link, steps: Number(steps) });
    report(`win.${task}.${run}`, { kind: "win", task, link });
  }
}

on("click", "#show-idea", ({ dataset: { task = "" } }) => {
  document.body.classList.add("idea-shown");
  report(`hint.${task}`, { kind: "hint", task, hints: "1" });
});

if (!following) document.addEventListener("step", recordOwnWin);
