import "./preferences.js";
import "./repeats.js";
import { all, on, one } from "./dom.js";
import { fingerprint } from "./drafts.js";
import { editor } from "./editor.js";
import { hintsRead, showHints } from "./hints.js";
import { passOf, recordPass, report } from "./progress.js";
import { check, filesToSend } from "./submit.js";

const task = one("#task");
const exercise = task.dataset.exercise ?? "";

// A tap on Check while this is on its way must wait for it, and not be lost.
const puzzleLoaded = all("#puzzle")[0] && import("./puzzle.js");

function showPass() {
  one("#passed-before").hidden = !passOf(exercise);
}

on("click", "#check", async ({ dataset }) => {
  await puzzleLoaded;
  let [judged, passed, kept] = [false, false, true];
  // The lock waits in the class's outbox until it has a verdict, so that a lost connection loses nothing.
  const lock = { kind: "lock", task: `exercise/${exercise}`, files: JSON.stringify(filesToSend()) };
  let failed = false;
  // Each source waits apart, or a later one that fails would take back one that was never judged.
  const id = `lock.${exercise}.${fingerprint(filesToSend())}`;
  report(id, lock, true);
  await check(dataset.address ?? "", ({ elements, result, done, error }, files) => {
    failed ||= Boolean(done) && !error && !passed;
    judged ||= elements !== undefined;
    if (result !== "passed") return;
    passed = true;
    kept = recordPass(exercise, { files, at: Date.now(), hints: hintsRead() });
  });
  report(id, failed ? undefined : lock);
  if (!passed && (judged || editor.problems.length > 0) && all(".ordering .placed:empty")[0]) editor.say(one("#puzzle").dataset.unfilled ?? "", { bad: true });
  if (!kept) editor.say(task.dataset.notStored ?? "", { bad: true });
  showPass();
  showHints();
  // On a phone the goals are below the code.
  if (judged) one("#check-card").scrollIntoView({ block: "nearest" });
});

for (const type of ["storage", "pageshow"]) addEventListener(type, showPass);
showPass();
showHints();
