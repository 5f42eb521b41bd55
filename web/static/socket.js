import { Channel } from "./channel.js";
import { one, patch } from "./dom.js";
import { mention, notices, notify } from "./notice.js";
import { wording } from "./preferences.js";

/** @typedef {{op: string, name?: string, target?: string, text?: string, number?: number}} Request */

const RETRY_MS = 1000;
const SILENCE_MS = 15000;

/** What the server says of the step on show. */
export const state = () => one("#state").dataset;

/** Whether the page shows an instructor's steps, and has no run of its own. */
export const following = document.querySelector("#class[data-place=following]") !== null;

/** The first page has the scene in both its layouts, and updates have only the one that scene.css shows. */
const narrow = matchMedia("(max-width: 600px)");
const layout = () => (narrow.matches ? "narrow" : "wide");

const channel = new Channel({ path, receive, lost, late: () => notify(notices.late) });
/** Whether the server has answered everything that it was sent. */
let ready = false;
/**
 * Requests go one at a time. The first is the one being answered.
 * @type {{request: Request, aim?: string, done: (ok: boolean) => void}[]}
 */
const queue = [];
let asked = false;
let failing = false;

/**
 * @param {Request} request
 * @param {string} [aim]  the link that must still be on show when the request's turn comes
 * @returns {Promise<boolean>} whether it was carried out
 */
export function send(request, aim) {
  if (following) return Promise.resolve(false);
  // Clicks made while nothing answers would all land at once later.
  if (failing && queue.length > 0) return Promise.resolve(false);
  if (request.op === "seek" && queue.length > 1 && queue.at(-1)?.request.op === "seek") queue.pop()?.done(false);
  return new Promise((done) => {
    queue.push({ request, aim, done });
    pump();
  });
}

/**
 * Sends a request that is aimed at the step on show. It does nothing if it repeats one
 * that is on its way, or if an earlier request leads to another step.
 * @param {Request} request
 */
export function sendOnce(request) {
  const repeats = queue.some((earlier) => JSON.stringify(earlier.request) === JSON.stringify(request));
  return repeats ? Promise.resolve(false) : send(request, state().link);
}

function pump() {
  if (!ready) return;
  while (queue[0]?.aim && queue[0].aim !== state().link) {
    queue.shift()?.done(false);
    mention(notices.stale);
  }
  if (!queue[0]) return;
  ready = false;
  asked = true;
  channel.send(JSON.stringify(queue[0].request));
  channel.expectWithin(SILENCE_MS);
}

/** @param {import("./channel.js").Update} update */
function receive({ elements = [], problem }) {
  failing = problem?.temporary ?? false;
  if (asked && !failing) mention(problem?.message);
  else notify(problem?.message);
  // The run would not open.
  if (problem && !asked) return channel.retry();
  ready = true;
  if (problem?.temporary) {
    setTimeout(pump, RETRY_MS);
    return;
  }
  const focused = document.activeElement;
  for (const html of elements) patch(html);
  // An answered question takes its buttons away, and a keyboard would have to start from the top.
  if (!focused?.isConnected) one("#controls .main").focus({ preventScroll: true });
  if (asked) queue.shift()?.done(!problem);
  if (!problem) document.dispatchEvent(new Event("step"));
  pump();
}

function lost() {
  ready = asked = false;
  failing = true;
  for (const { done } of queue.splice(1)) done(false);
  notify(notices.offline);
}

/** The step on show is all that a new socket needs to carry on from. */
function path() {
  const { pathname, search } = new URL(state().link ?? "", location.href);
  // Another tab may change the cookies, so the page names its own role in a class.
  const role = document.getElementById("class")?.dataset.as ?? "none";
  return `${pathname}/live${search}&${new URLSearchParams({ as: role, layout: layout(), ...wording })}`;
}

export function connect() {
  channel.connect();
  narrow.addEventListener("change", () => send({ op: "layout", name: layout() }));
}
