import { watchFromAfar } from "./afar.js";
import { bar, post, refuse } from "./bar.js";
import { all, on, one } from "./dom.js";
import { sendEarlierWork } from "./earlier-work.js";
import { erase } from "./handover.js";
import { identify } from "./identify.js";
import { openOutbox, unsent } from "./outbox.js";
import { watchSkips } from "./skips.js";

/** Between the instructor's changes, a student may look at another tab. @type {string | undefined} */
let followedTab = "";

/** Sets up a student's page. */
export function attend() {
  const { place, calls, hiding } = bar();
  identify().then(reportWork);
  if (all("#homework")[0]) keepFresh();
  if (place === "following" || place === "load") for (const type of ["class", "step"]) document.addEventListener(type, follow);
  on("click", "[data-vote]", ({ dataset }) => post("/class/vote", { poll: dataset.poll ?? "", choice: dataset.vote ?? "" }));
  document.addEventListener("keydown", voteByKey, { capture: true });
  if (place === "lesson" || place === "aside") watchFromAfar();
  if (place !== "lesson") return;
  document.addEventListener("click", stayAtBallot, { capture: true });
  document.addEventListener("class", () => bar().hiding !== hiding && bar().calls === calls && location.reload());
}

/** Begins once the browser's progress is known to be this student's. */
function reportWork() {
  openOutbox();
  sendEarlierWork();
  const tasks = () => `${bar().homework} ${bar().racing}`;
  let known = tasks();
  document.addEventListener("class", () => {
    if (tasks() !== known) sendEarlierWork();
    known = tasks();
  });
  on("submit", "#sign-out", signOut);
  if (bar().place === "lesson") watchSkips();
}

/** Follows the instructor to and from the load lab, and from tab to tab of the code. */
function follow() {
  const { place, atLoad, tab } = bar();
  if ((place === "load") !== (atLoad !== undefined)) location.replace("/class");
  if (tab !== followedTab) all(`#tab-${tab}`)[0]?.click();
  followedTab = tab;
}

/** The list of homework is out of date once waiting work has gone, and after going Back to it. */
function keepFresh() {
  document.addEventListener("sent", () => location.reload());
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  addEventListener("pageshow", ({ persisted }) => (persisted || arrival?.type === "back_forward") && location.reload());
}

/**
 * @param {HTMLElement} form
 * @param {Event} event
 */
function signOut(form, event) {
  if (event.defaultPrevented) return;
  if (unsent().length === 0 || confirm(form.dataset.unsent)) erase();
  else event.preventDefault();
}

/**
 * While there is a ballot, and on a follower's page, a digit never answers the lesson's own question.
 * @param {KeyboardEvent} event
 */
function voteByKey(event) {
  const typing = event.target instanceof Element && event.target.matches("input:not([type=range], [type=radio]), select, textarea");
  if (!/^[1-9]$/.test(event.key) || typing || event.altKey || event.ctrlKey || event.metaKey) return;
  if (!("voting" in bar()) && bar().place !== "following") return;
  event.stopPropagation();
  if (!event.repeat) all(`[data-vote][aria-keyshortcuts="${event.key}"]`)[0]?.click();
}

/**
 * At the question that is being voted on, Skip and Play would put its answer under the ballot.
 * @param {MouseEvent} event
 */
function stayAtBallot(event) {
  const voted = all(".ballot")[0]?.dataset.key;
  if (!(event.target instanceof Element && event.target.closest("#next, #ahead, #play")) || !all(`.question[data-question="${voted}"]`)[0]) return;
  event.stopPropagation();
  refuse(one(".ballot").dataset.stay);
}
