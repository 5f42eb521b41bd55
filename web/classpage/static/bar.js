// The class's bar: it keeps up with the class over a socket, and sends its buttons' requests.

import { Channel } from "./channel.js";
import { all, one, patch } from "./dom.js";
import { submit } from "./forms.js";
import { wording } from "./preferences.js";

/** The server sends something every 3 s, however quiet the class. */
const HEARTBEAT_LATE_MS = 5000;
const SILENCE_MS = 15000;
const SLOW_MS = 1500;
const GIVE_UP_MS = 10000;
const REFUSAL_MS = 8000;

/** What the server says of the class. */
export const bar = () => one("#class").dataset;

const { place = "", as = "", socket: path = "", assignment = "" } = bar();
/** Another tab may change the cookies, so every request says whom this page shows. */
export const identity = { as, voter: all("#student")[0]?.dataset.voter ?? "" };

const channel = new Channel({
  path: () => `${path}?${new URLSearchParams({ place, assignment, ...identity, ...wording })}`,
  receive,
  lost: () => warn({ connection: bar().offline }),
  late: () => warn({ connection: bar().late }),
});

/** The causes for a notice. The first that has a message is shown, and each ends with its cause. */
const notices = { unsentVote: "", refusal: "", connection: "", slow: "" };
let refusalTimer = 0;
let lastPost = Promise.resolve(true);

/** @param {Partial<typeof notices>} changes */
function warn(changes) {
  const text = Object.values(Object.assign(notices, changes)).find(Boolean) ?? "";
  Object.assign(one("#class-notice"), { textContent: text, hidden: !text });
  document.body.classList.toggle("class-trouble", text !== "");
}

/**
 * Says for a while why a press did nothing.
 * @param {string} [refusal]
 */
export function refuse(refusal) {
  clearTimeout(refusalTimer);
  warn({ refusal });
  refusalTimer = setTimeout(() => warn({ refusal: "" }), REFUSAL_MS);
}

/** @param {import("./channel.js").Update} update */
function receive({ elements = [], page, problem }) {
  // A press that was lost with the connection is reported only until that is back.
  if (notices.connection && notices.refusal === bar().offline) warn({ refusal: "" });
  warn({ connection: problem?.message });
  if (problem?.temporary) return channel.retry();
  if (problem) {
    warn({ unsentVote: "" });
    return channel.close();
  }
  channel.expectWithin(SILENCE_MS, HEARTBEAT_LATE_MS);
  // Another lesson has other notes and code, which only a new page brings.
  if (page && page !== all("#state")[0]?.dataset.page) return location.reload();
  for (const html of elements) patch(html);
  // A lost vote outlasts the outage, or the student would think that it had counted.
  if (!("voting" in bar())) warn({ unsentVote: "" });
  if (page && elements.length > 0) document.dispatchEvent(new Event("step"));
  document.dispatchEvent(new Event("class"));
}

/** Asks to be brought up to date, and soon gives up on a socket that does not answer. */
function refresh() {
  if (!channel.open) return;
  channel.send("");
  channel.expectWithin(3000);
}

/**
 * Sends a form once the one before it is answered, so that a changed vote cannot overtake the first.
 * @param {string} address
 * @param {Record<string, string>} fields
 * @returns {Promise<boolean>} whether it was carried out
 */
export function post(address, fields) {
  lastPost = lastPost.then(async () => {
    const slow = setTimeout(() => warn({ slow: bar().sending }), SLOW_MS);
    const answer = await submit(address, { ...identity, ...fields }, GIVE_UP_MS);
    clearTimeout(slow);
    const unsentVote = !answer && "choice" in fields ? bar().unsent : "";
    warn({ unsentVote, slow: "" });
    refuse(answer?.text ?? bar().offline);
    refresh();
    return answer?.ok ?? false;
  });
  return lastPost;
}

// A phone that slept may hold a socket that looks open and is not.
document.addEventListener("visibilitychange", () => document.hidden || refresh());

channel.connect();
