// Sends the class what a student did away from it: before joining, or in progress that they imported.

import { homework, sendOnce } from "./outbox.js";
import { answerAt, namesOf, passOf, winOf } from "./progress.js";

/** Wins and locks go only once they are homework, since a whole class joins at once and judging them is dear. */
export function sendEarlierWork() {
  for (const key of namesOf("first")) {
    const answer = answerAt(`first.${key}`);
    if (answer) sendOnce(key, { kind: "answer", key, choice: answer.choice, link: answer.link });
  }
  for (const task of homework()) {
    const win = winOf(task);
    if (win) sendOnce(`win.${task}`, { kind: "win", task, link: win.link });
    const exercise = /^exercise\/(.+)/.exec(task)?.[1];
    const pass = exercise && passOf(exercise);
    if (!pass) continue;
    if (pass.hints > 0) sendOnce(`hint.${exercise}`, { kind: "hint", task, hints: String(pass.hints) });
    sendOnce(`lock.${exercise}`, { kind: "lock", task, files: JSON.stringify(pass.files) });
  }
}
