import "./preferences.js";
import { Channel } from "./channel.js";
import { on, one, patch } from "./dom.js";
import { submit } from "./forms.js";

const refusal = one("#refusal");
const { offline = "", busy } = refusal.dataset;

const channel = new Channel({ path: () => "/load/live", receive, lost: () => warn(offline) });
let failing = false;
/** Counts the updates with no load running. The end of a load may overtake the answer that the lab is busy. */
let rests = 0;
/** Whether the refusal on show holds only while the load runs. */
let aboutTheLoad = false;

/** @param {string} message */
function warn(message) {
  failing = true;
  refusal.textContent = message;
}

/** @param {import("./channel.js").Update} update */
function receive({ elements = [], problem }) {
  if (problem) {
    warn(problem.message);
    return channel.retry();
  }
  for (const html of elements) patch(html);
  const resting = one("#start").matches("[aria-disabled=false]");
  if (resting) rests++;
  if (failing || (resting && aboutTheLoad)) refusal.textContent = "";
  failing = false;
}

on("submit", "form", async (form, event) => {
  event.preventDefault();
  const button = /** @type {HTMLButtonElement} */ (/** @type {SubmitEvent} */ (event).submitter);
  if (button.matches("[aria-disabled=true]")) return;
  const path = button.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const fields = [...new FormData(button.form ?? undefined, button)].map(([name, value]) => [name, String(value)]);
  const restsBefore = rests;
  const answer = await submit(path, new URLSearchParams(fields));
  aboutTheLoad = answer?.text === busy || form.id === "shops";
  if (!answer) warn(offline);
  else refusal.textContent = aboutTheLoad && rests > restsBefore ? "" : answer.text;
  // On a phone, what happens next is below the form.
  (refusal.textContent ? refusal : one("#charts")).scrollIntoView({ block: "nearest" });
});

channel.connect();
