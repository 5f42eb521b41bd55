// Sends the class what a student did away from it: before joining, or in progress that they imported.

import { bar } from "./bar.js";
import { homework, sendOnce, UNSET } from "./outbox.js";
import { answerAt, namesOf, passOf, winOf } from "./progress.js";

/**
 * A task goes at once, since it may be set when the student is away. It goes again when it is set, since the class keeps
 * none from after a race until then. It waits while its race is on, so that it does not arrive as if done in the race.
 * @param {string} id
 * @param {Record<string, string> & {task: string}} fields
 */
function sendTask(id, fields) {
  if (fields.task !== bar().racing) sendOnce(homework().includes(fields.task) ? id : UNSET + id, fields);
}

export function sendEarlierWork() {
  for (const key of namesOf("first")) {
    const answer = answerAt(`first.${key}`);
    if (answer) sendOnce(key, { kind: "answer", key, choice: answer.choice, link: answer.link });
  }
  for (const task of namesOf("won")) sendTask(`win.${task}`, { kind: "win", task, link: winOf(task)?.link ?? "" });
  for (const exercise of namesOf("passed")) {
    const [task, pass] = [`exercise/${exercise}`, passOf(exercise)];
    if (pass?.hints) sendOnce(`hint.${exercise}`, { kind: "hint", task, hints: String(pass.hints) });
    if (pass) sendTask(`lock.${exercise}`, { kind: "lock", task, files: JSON.stringify(pass.files) });
  }
}
