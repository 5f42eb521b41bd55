// Steps an embedded run in place. Following its links would fill the history of the page around the frame.
// It imports nothing that stores anything, and holds no socket for a reader who is only passing by.

import { all, field, on, one, patch } from "./dom.js";

const GIVE_UP_MS = 15000;

/**
 * The presses that are not answered yet. Each finds its address when its turn comes, so three presses make three steps.
 * @type {(() => string)[]}
 */
const queue = [];

/** @param {string} [message] */
const notify = (message = "") => Object.assign(one("#notice"), { textContent: message, hidden: !message });

/**
 * @param {string} address
 * @returns {Promise<boolean>} whether its step is now on show
 */
async function show(address) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), GIVE_UP_MS);
  const html = await fetch(address, { credentials: "omit", signal: giveUp.signal }).then((response) => response.text()).catch(() => "");
  const page = new DOMParser().parseFromString(html, "text/html");
  const step = page.getElementById("embedded");
  if (step) patch(step.outerHTML);
  notify(step ? "" : (page.getElementById("problem")?.textContent ?? one("#notice").dataset.offline));
  return step !== null;
}

/** @param {() => string} press */
async function go(press) {
  if (queue.push(press) > 1) return;
  while (queue[0] && (await show(queue[0]()))) queue.shift();
  queue.length = 0;
  const scrubber = field("#scrubber");
  if (!scrubber.matches(":active")) scrubber.value = scrubber.defaultValue;
}

on("click", "#back, #next", ({ id }, event) => {
  event.preventDefault();
  go(() => one(`#${id}`).getAttribute("href") ?? "");
});

on("input", "#scrubber", ({ value, dataset }) => {
  const address = new URL(dataset.at ?? "", location.href);
  address.searchParams.set("step", value);
  address.searchParams.delete("call");
  queue.splice(1);
  go(() => address.href);
});

document.addEventListener("keydown", (event) => {
  const id = { ArrowLeft: "#back", ArrowRight: "#next" }[event.key];
  if (!id || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  all(id)[0]?.click();
});
