// Whose progress the browser holds, as every page needs to know it. handover.js changes that.

import { hrefOf } from "./host.js";
import { read } from "./progress.js";

export const ASIDE = "locklab.aside.";

/** @returns {string} the name that labels the progress, or "". Two students may share one */
export const owner = () => String(read("owner") ?? "");

/** @param {string} prefix */
export function entriesUnder(prefix) {
  try {
    return Object.entries(localStorage).filter(([key]) => key.startsWith(prefix));
  } catch {
    return []; // storage is blocked
  }
}

/** @returns {string[]} the labels of the progress that has been set aside */
export const asides = () => entriesUnder(ASIDE).map(([key]) => key.slice(ASIDE.length)).sort();

const asidesAtLoad = String(asides());

/** The id of the progress that this page shows, or "" while that is nobody's. */
export let pageOwner = "";

/** Whether the browser has changed hands since this page loaded, so that it shows somebody else's work. */
export const outdated = () => String(asides()) !== asidesAtLoad || (pageOwner !== "" && read("id") !== pageOwner);

export function noteOwner() {
  pageOwner ||= String(read("id") ?? "");
}

noteOwner();
for (const type of ["storage", "pageshow"]) addEventListener(type, () => (outdated() ? location.replace(hrefOf("/")) : noteOwner()));
