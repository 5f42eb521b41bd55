// A student's work on its way to the class. Each piece is kept in the browser until the server
// has answered for it, so it outlasts a lost connection and a closed tab. Sending one twice does no harm.

import { bar, identity } from "./bar.js";
import { all, one } from "./dom.js";
import { submit } from "./forms.js";
import { namesOf, read, remove, write } from "./progress.js";

/** @typedef {{id: string, fields?: Record<string, string>, hold?: boolean}} Work  with no fields, it takes that piece back */
/** @typedef {{fields: Record<string, string>, at: number}} Queued */

const RETRY_MS = 4000;

const kind = `outbox.${identity.voter}`;
/** Locks that this page's own Check is still judging. @type {Set<string>} */
const held = new Set();
let sending = false;
let retry = 0;

/** @param {string} id */
const queued = (id) => /** @type {Queued | null} */ (read(`${kind}.${id}`));

/** In order, since a hint must reach the class before the win that it led to. */
export const unsent = () => namesOf(kind).sort((a, b) => Number(queued(a)?.at) - Number(queued(b)?.at));

/** @param {string} [text] */
function say(text = "") {
  one("#stored").textContent = text;
}

/**
 * @param {Record<string, string>} fields
 * @returns {Promise<{text?: string, final: boolean}>}
 */
async function deliver(fields) {
  const answer = await submit("/class/work", { ...identity, ...fields });
  if (answer && answer.status < 429) return { text: answer.text, final: answer.status !== 403 };
  return { text: bar().queued, final: false };
}

async function flush() {
  const id = unsent().find((waiting) => !held.has(waiting));
  const work = id && queued(id);
  if (sending || !work) return;
  sending = true;
  clearTimeout(retry);
  if (work.fields.kind !== "hint") say(bar().sending);
  const { text, final } = await deliver(work.fields);
  sending = false;
  say(text);
  if (!final) {
    retry = setTimeout(flush, RETRY_MS);
    return;
  }
  if (queued(id)?.at === work.at) remove(`${kind}.${id}`);
  if (unsent().length === 0) document.dispatchEvent(new Event("sent"));
  flush();
}

/** @param {Work} work */
function take({ id, fields, hold }) {
  if (!("counts" in bar()) && fields?.kind !== "hint") return;
  held[hold ? "add" : "delete"](id);
  if (!fields) remove(`${kind}.${id}`);
  // Of two answers that wait, the first is the one that counts.
  else if (fields.kind !== "answer" || !queued(id)) write(`${kind}.${id}`, { fields, at: Date.now() });
  flush();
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
