// The instructor's clicker. It never ends a vote. While a plan is being taught, it plays a
// step's run to its end, and then opens the plan's next step. Otherwise shortcuts.js has its keys.

import { bar, refuse } from "./bar.js";
import { all, field, one } from "./dom.js";

/** How many moves the plan had made when this page opened. */
const openedAt = bar().planMoves;
/** The same when the clicker last asked for one, and when this page last set out after one. */
let askedAt = "";
let followedAt = openedAt;

/** @param {string} [link] */
function split(link = "") {
  const [run, step] = link.split("&step=");
  return { run, step: Number(step) };
}

/** Whether the plan's next page is on its way. A press on this one would skip a step, or pull the class back. */
const leaving = () => bar().planMoves === askedAt || (bar().planMoves !== openedAt && "planOpens" in bar());

/**
 * Steps only where the vote stays open: in its run, and up to its question.
 * @param {boolean} forward
 */
function stepWithinVote(forward) {
  const [here, vote] = [split(one("#state").dataset.link), split(bar().voteAt)];
  const to = here.step + (forward ? 1 : -1);
  if (here.run !== vote.run || to < 0 || to > vote.step) return refuse(bar().voteHolds);
  // Back would also forget a console line, which makes another run.
  field("#scrubber").valueAsNumber = to;
  field("#scrubber").dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * Returns the plan's button that a key stands for here, if it stands for one.
 * @param {boolean} forward
 */
function planButton(forward) {
  const { link, end, unsolved } = one("#state").dataset;
  const here = split(link);
  if (!forward) return here.step === 0 || link === bar().planAt ? all("#plan-back")[0] : undefined;
  // A mystery waits for its accusation.
  if (unsolved !== undefined && all(".line-up")[0]) return undefined;
  const on = all("#plan-on")[0];
  const next = split(on?.dataset.link);
  return end !== undefined || (next.run === here.run && next.step > here.step) ? on : undefined;
}

/** @param {(button: HTMLElement) => Promise<boolean>} press */
export function takeClicker(press) {
  /** @param {KeyboardEvent} event */
  async function click(event) {
    const forward = event.key === "PageDown";
    if ((!forward && event.key !== "PageUp") || event.altKey || event.ctrlKey || event.metaKey || all("#notes[open]")[0]) return;
    const [button, waits] = [planButton(forward), leaving() || all(".class-dialog[open]")[0]];
    if (!button && !waits && !bar().voteAt) return;
    event.preventDefault();
    event.stopPropagation();
    if (waits) return;
    if (bar().voteAt) return stepWithinVote(forward);
    if (!button || event.repeat) return;
    askedAt = bar().planMoves ?? "";
    if (!(await press(button))) askedAt = "";
  }
  document.addEventListener("keydown", click, { capture: true });
  // The plan may be moved from this page or from the instructor's second device.
  document.addEventListener("class", () => {
    const { planMoves, planOpens, as } = bar();
    if (planMoves === followedAt || !planOpens || document.hidden) return;
    followedAt = planMoves;
    location.assign(`${planOpens}&as=${as}`);
  });
}
