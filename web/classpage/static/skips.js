// Stepping past a homework question gives up its mark, since the next steps show the answer. The page says so first.

import { bar } from "./bar.js";
import { all, one } from "./dom.js";
import { firstSent, homework, sendOnce } from "./outbox.js";

/** The step on show: its run, and the questions of that run which it is past. */
function place() {
  const { run, breaking, rightChoices = "{}" } = one("#state").dataset;
  return { run: breaking === undefined ? run : undefined, past: Object.keys(JSON.parse(rightChoices)) };
}

function warn() {
  const { lesson } = one("#state").dataset;
  document.body.classList.toggle("homework-lesson", homework().some((key) => key.startsWith(`${lesson}/`)));
  for (const question of all("#story .question")) {
    const key = question.dataset.question ?? "";
    const textContent = firstSent(key) === "skip" ? bar().skipped : !firstSent(key) && bar().atStake;
    if (!textContent || !homework().includes(key) || all(".at-stake", question)[0]) continue;
    question.append(Object.assign(document.createElement("p"), { className: "at-stake muted", textContent }));
  }
}

export function watchSkips() {
  let before = place();
  document.addEventListener("step", () => {
    const now = place();
    // Landing past a question, by a link, a knob or a change of side, is no choice to skip it.
    const skipped = now.run && now.run === before.run ? now.past.filter((key) => !before.past.includes(key)) : [];
    for (const key of skipped) if (homework().includes(key)) sendOnce(key, { kind: "skip", key });
    before = now;
    warn();
  });
  document.addEventListener("class", warn);
  warn();
}
