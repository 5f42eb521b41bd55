// Stands in for channel.js in a recording. It answers a request by looking up where that led when it was recorded.

import { one } from "./dom.js";
import { screenAt } from "./library.js";
import { offerServer } from "./needs-server.js";

/** @typedef {import("./channel.js").Update} Update */

/** @type {{run: import("./library.js").Run, screen: import("./library.js").Screen}} */
let showing;
/** The button that would undo the last press, and the place that it would lead back to. @type {Record<string, string>} */
let undo = {};

/** @param {typeof showing} found  what the page opens with */
export function startAt(found) {
  showing = found;
}

/**
 * @param {string} message
 * @returns {Update}
 */
const refusal = (message) => ({ problem: { message, temporary: false } });

/**
 * @param {import("./socket.js").Request} request
 * @returns {Promise<Update>}
 */
async function answer({ op, name, target, text, number = 0 }) {
  if (op === "layout") return {}; // a recorded scene has them all
  const { run, screen } = showing;
  const button = [op, name, target, text?.trim().replace(/\s+/g, " ")].join(" ").trim();
  const refused = screen.refusals?.[button];
  if (refused) return refusal(refused);
  const lead = op === "seek" ? screen.scrubber[Math.min(number, screen.scrubber.length - 1)] : (undo[button] ?? screen.leads[button]);
  const next = lead && (await screenAt(run, lead));
  if (!next) {
    offerServer(lead);
    return refusal("");
  }
  showing = { run, screen: next };
  if (next.place !== screen.place) undo = { [screen.undoes?.[button] ?? ""]: screen.place };
  return { elements: next.elements.filter((html) => !screen.elements.includes(html)) };
}

export class Channel {
  #page;

  /** @param {{receive: (update: Update) => void}} page */
  constructor(page) {
    this.#page = page;
  }

  connect() {
    queueMicrotask(() => this.#page.receive({}));
  }

  /** @param {string} message */
  async send(message) {
    document.documentElement.setAttribute("aria-busy", "true");
    const update = await answer(JSON.parse(message)).catch(() => refusal(one("#recorded").dataset.missing ?? ""));
    document.documentElement.removeAttribute("aria-busy");
    this.#page.receive(update);
  }

  /** A file that does not come says so itself. */
  expectWithin() {}
}
