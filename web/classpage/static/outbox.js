// A student's work on its way to the class. Each piece is kept in the browser until the server has
// judged it, so it outlasts a lost connection, a full disk and a closed tab. Sending one twice does no harm.

import { bar, identity } from "./bar.js";
import { all, one } from "./dom.js";
import { submit } from "./forms.js";
import { namesOf, read, remove, write } from "./progress.js";

/** @typedef {{id: string, fields?: Record<string, string>, hold?: boolean}} Work  with no fields, it takes that piece back */

/**
 * @typedef {object} Queued
 * @property {Record<string, string>} fields
 * @property {number} at
 * @property {string} [receipt]  the server's word for when it first saw this
 * @property {{tries: number, until: number, why: string}} [paused]  after the server could not judge or store it
 */

const RETRY_MS = 4000;
const LONGEST_PAUSE_MS = 60000;
/** A lock may stall the judge every time that it is tried. */
const LONGEST_LOCK_PAUSE_MS = 600000;

/** Begins the id of earlier work that is no homework yet. What becomes of that is not announced. */
export const UNSET = "unset.";

const kind = `outbox.${identity.voter}`;
/** Locks that this page's own Check is still judging. @type {Set<string>} */
const held = new Set();
let sending = false;
let gettingReceipts = false;
let retry = 0;
let lastQueued = 0;

/** @param {string} id */
const queued = (id) => /** @type {Queued | null} */ (read(`${kind}.${id}`));

/** In order, since a hint must reach the class before the win that it led to. */
export const unsent = () => namesOf(kind).sort((a, b) => Number(queued(a)?.at) - Number(queued(b)?.at));

/**
 * @param {string} id
 * @returns {unknown} the kind of the first work with this id that the class has been sent, or will be. It is null if there is none
 */
export const firstSent = (id) => read(`sent.${identity.voter}.${id}`);

/**
 * @param {string} id
 * @param {Record<string, string>} fields
 */
const noteSent = (id, fields) => firstSent(id) ?? write(`sent.${identity.voter}.${id}`, fields.kind);

/** @returns {string[]} the keys of the questions that are homework, and the tasks */
export const homework = () => bar().homework?.split(" ") ?? [];

/** @param {string} [text] */
function say(text = "") {
  one("#stored").textContent = text;
}

/**
 * Changes a piece of work, unless it has gone or been replaced meanwhile.
 * @param {string} id
 * @param {Queued} work
 * @param {Partial<Queued>} changes
 */
function amend(id, work, changes) {
  if (queued(id)?.at === work.at) write(`${kind}.${id}`, { ...queued(id), ...changes });
}

/** Has the server vouch for the time of all that waits, so that none of it is late for the server's own trouble. */
async function getReceipts() {
  if (gettingReceipts) return;
  gettingReceipts = true;
  for (;;) {
    const id = unsent().find((waiting) => !queued(waiting)?.receipt);
    const work = id && queued(id);
    if (!work) break;
    const answer = await submit("/class/receipt", { ...identity, ...work.fields });
    if (!answer?.ok || !answer.text) break;
    amend(id, work, { receipt: answer.text });
  }
  gettingReceipts = false;
}

/**
 * @param {string} id
 * @param {Queued} work
 * @returns {Promise<boolean>} whether the next piece can follow
 */
async function deliver(id, work) {
  if ("counts" in bar() && work.fields.kind !== "hint") say(bar().sending);
  const answer = await submit("/class/work", { ...identity, ...work.fields, receipt: work.receipt ?? "" });
  // 403 is a student who has been signed out, and may come back.
  if (answer && answer.status < 429 && answer.status !== 403) {
    say(id.startsWith(UNSET) ? "" : answer.text);
    if (queued(id)?.at === work.at) remove(`${kind}.${id}`);
    if (unsent().length === 0) document.dispatchEvent(new Event("sent"));
    return true;
  }
  const why = answer ? `${bar().kept} ${answer.text}` : (bar().queued ?? "");
  say(why);
  if (!answer || answer.status < 500 || work.fields.kind === "hint") return false;
  // The trouble may be with this piece alone, which must not hold up the rest.
  const longest = work.fields.kind === "lock" ? LONGEST_LOCK_PAUSE_MS : LONGEST_PAUSE_MS;
  const tries = work.paused?.tries ?? 0;
  const paused = { tries: tries + 1, until: Date.now() + Math.min(RETRY_MS * 2 ** tries, longest), why };
  amend(id, work, { paused });
  return true;
}

async function flush() {
  if (sending) return;
  sending = true;
  clearTimeout(retry);
  for (;;) {
    const id = unsent().find((waiting) => !held.has(waiting) && (queued(waiting)?.paused?.until ?? 0) <= Date.now());
    const work = id && queued(id);
    if (!work || !(await deliver(id, work))) break;
  }
  sending = false;
  getReceipts();
  const why = unsent().map((id) => queued(id)?.paused?.why).find(Boolean);
  if (why) say(why);
  if (unsent().length > 0) retry = setTimeout(flush, RETRY_MS);
}

/** @param {Work} work */
function take({ id, fields, hold }) {
  held[hold ? "add" : "delete"](id);
  if (fields?.key !== undefined) noteSent(id, fields);
  lastQueued = Math.max(Date.now(), lastQueued + 1);
  // What waits already keeps its place and its receipt: of two answers, or a skip and an answer, the first counts.
  // Only a count of hints is replaced.
  const waiting = fields?.kind === "hint" ? null : queued(id);
  if (fields) write(`${kind}.${id}`, { fields, at: lastQueued, ...waiting, paused: undefined });
  else remove(`${kind}.${id}`);
  // Judging a lock takes a while, and so may whatever is on its way now.
  if (sending || fields?.kind === "lock") getReceipts();
  flush();
}

/**
 * Queues a piece of work, unless that has been done before.
 * @param {string} id
 * @param {Record<string, string>} fields
 */
export function sendOnce(id, fields) {
  if (firstSent(id)) return;
  take({ id, fields });
  noteSent(id, fields);
}

const linkOnShow = () => all("#state")[0]?.dataset.link;

export function openOutbox() {
  document.addEventListener("work", (event) => take(/** @type {CustomEvent<Work>} */ (event).detail));
  addEventListener("online", flush);
  // "Stored" must not be read as being about the next question.
  let shown = linkOnShow();
  document.addEventListener("step", () => {
    if (linkOnShow() !== shown && all("#story .question")[0] && unsent().length === 0) say();
    shown = linkOnShow();
  });
  flush();
}
