// Stands in for host.js in a recording.

import { hrefOf } from "./address.js";
import { find, screenAt } from "./library.js";

export { hrefOf };

/** @param {string} address */
export function showAddress(address) {
  try {
    if (location.search !== hrefOf(address)) history.replaceState(null, "", hrefOf(address));
  } catch {
    // A preview, or a phone's file viewer, shows the file at an address that cannot be changed.
  }
}

/**
 * A page that is opened from a file has no cookies.
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`locklab-${name}`, value);
  } catch {
    // Storage is blocked.
  }
}

/** @param {string} name */
export function remembered(name) {
  try {
    return localStorage.getItem(`locklab-${name}`);
  } catch {
    return null; // storage is blocked
  }
}

/**
 * It looks all through the link's run, since a link from a server may have a pause that is not recorded.
 * @param {{key: string, link: string}} question
 */
export async function fetchQuestion({ key, link }) {
  try {
    const start = await find(link, { pause: "0", call: "0", step: "0" });
    for (const place of start?.screen.scrubber ?? []) {
      const screen = start && (await screenAt(start.run, place));
      if (screen?.again.includes(`data-question="${key}"`)) return screen.again;
    }
    return "";
  } catch {
    return undefined;
  }
}
