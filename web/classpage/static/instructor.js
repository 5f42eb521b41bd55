import { bar, post } from "./bar.js";
import { takeClicker } from "./clicker.js";
import { all, field, on, one } from "./dom.js";
import { closeDrawers } from "./drawers.js";
import { confirmed, fieldsOf, showRefusal } from "./forms.js";

/** The bar hears of this tab's own step a moment after the tab does, which is no cause for a warning. */
const SETTLE_MS = 1000;

let warning = 0;

/** The step that this tab shows. The class's own page has none. */
const ownLink = () => all("#state")[0]?.dataset.link ?? "";

/** @param {Record<string, string>} fields */
const instruct = (fields) => post("/teach/class/do", fields);

/** @param {HTMLElement} button  one with data-instruct */
function press({ dataset }) {
  const { instruct: kind = "", value = "", from, poll = "", race = "", plan = "", move = "" } = dataset;
  return instruct({ kind, value: from ? field(from).value : value, poll, race, plan, move, link: ownLink() });
}

function showTab() {
  const value = all("[name=tab]:checked")[0]?.getAttribute("value") ?? "code";
  if (value !== (bar().tab || "code")) instruct({ kind: "tab-shown", value });
}

function showHere() {
  if (bar().place === "load") return void instruct({ kind: "load-shown" });
  instruct({ kind: "shown", value: ownLink() });
  showTab();
}

/** @param {HTMLFormElement} form  of a dialog */
async function send(form) {
  const typed = Object.fromEntries(fieldsOf(form));
  // A second press has the same id and the same poll, so it adds nothing.
  form.dataset.id ||= String(crypto.getRandomValues(new BigUint64Array(1)));
  const done = await post(form.dataset.posts ?? "", { ...typed, id: form.dataset.id, poll: bar().nextPoll ?? "", link: ownLink() });
  // The dialog may cover the bar's notice.
  showRefusal(form, done ? "" : one("#class-notice").textContent);
  if (!done) return;
  delete form.dataset.id;
  form.reset();
  closeDrawers();
}

/** Sets up an instructor's page. */
export function teach() {
  on("click", "[data-instruct]", (button) => confirmed(button) && press(button));
  document.addEventListener("class", () => {
    // The ranking keeps its room on the projector after the race ends.
    if (all("#end-race")[0]) document.body.classList.add("racing");
    document.body.classList.toggle("closed", all("#closed:not([hidden])").length > 0);
  });
  on("submit", "[data-posts]", (form, event) => {
    event.preventDefault();
    send(/** @type {HTMLFormElement} */ (/** @type {HTMLElement} */ (form)));
  });
  if (bar().place === "lesson") watchLesson();
  else if (bar().place !== "load") return;
  // Reloading a tab, or going Back to it, must not end a vote that another tab has open.
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (all("#vote-count")[0] && arrival?.type !== "navigate") return;
  // Opening a page shows it to the class. A tab opened in the background waits until it is looked at.
  if (document.hidden) document.addEventListener("visibilitychange", showHere, { once: true });
  else showHere();
}

function watchLesson() {
  takeClicker(press);
  on("change", "[name=tab]", showTab);
  on("click", "#show-here", showHere);
  on("click", "#vote-here", ({ dataset }) => instruct({ kind: "poll-opened", poll: dataset.poll ?? "", link: ownLink() }));
  for (const type of ["class", "step"]) document.addEventListener(type, warnIfElsewhere);
}

/** Says so when another tab or device has taken the class to another step. */
function warnIfElsewhere() {
  const { classList } = document.body;
  if (bar().shown !== ownLink() || "atLoad" in bar()) {
    warning ||= setTimeout(() => classList.add("elsewhere"), SETTLE_MS);
    return;
  }
  clearTimeout(warning);
  warning = 0;
  classList.remove("elsewhere");
}
