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
 * @property {{tries: number, until: number, why: string}} [paused]  after the server could not judge or store it
 */

const RETRY_MS = 4000;
const LONGEST_PAUSE_MS = 60000;
/** A lock may stall the judge every time that it is tried. */
const LONGEST_LOCK_PAUSE_MS = 600000;

const kind = `outbox.${identity.voter}`;
/** Locks that this page's own Check is still judging. @type {Set<string>} */
const held = new Set();
let sending = false;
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
 * @param {string} id
 * @param {Queued} work
 * @returns {Promise<boolean>} whether the next piece can follow
 */
async function deliver(id, work) {
  if ("counts" in bar() && work.fields.kind !== "hint") say(bar().sending);
  const answer = await submit("/class/work", { ...identity, ...work.fields });
  const unchanged = queued(id)?.at === work.at;
  // 403 is a student who has been signed out, and may come back.
  if (answer && answer.status < 429 && answer.status !== 403) {
    say(answer.text);
    if (unchanged) remove(`${kind}.${id}`);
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
  if (unchanged) write(`${kind}.${id}`, { ...work, paused });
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
  const why = unsent().map((id) => queued(id)?.paused?.why).find(Boolean);
  if (why) say(why);
  if (unsent().length > 0) retry = setTimeout(flush, RETRY_MS);
}

/** @param {Work} work */
function take({ id, fields, hold }) {
  held[hold ? "add" : "delete"](id);
  const atQuestion = fields?.key !== undefined;
  if (atQuestion) noteSent(id, fields);
  lastQueued = Math.max(Date.now(), lastQueued + 1);
  if (!fields) remove(`${kind}.${id}`);
  // Of two answers that wait, or a skip and an answer, the first is the one that counts.
  else if (!atQuestion || !queued(id)) write(`${kind}.${id}`, { fields, at: lastQueued });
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
