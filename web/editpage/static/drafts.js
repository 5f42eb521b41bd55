// A draft is kept at every key press, with the rest of the browser's progress. docs/formats.md describes it.

import { outdated, pageOwner } from "./owner.js";
import { namesOf, read, write } from "./progress.js";

/** @typedef {{name: string, text: string}} SourceFile */
/** @typedef {{files: SourceFile[], ran: string[]}} Draft  ran has the fingerprints of the last sources that were sent from it */

const KEPT_FINGERPRINTS = 100;

/**
 * A short name for a source, whatever the order of its files. It is FNV-1a.
 * @param {SourceFile[]} files
 */
export function fingerprint(files) {
  const joined = files.map(({ name, text }) => `${name}\0${text}`).sort().join("\0");
  let hash = 0x811c9dc5;
  for (let i = 0; i < joined.length; i++) hash = Math.imul(hash ^ joined.charCodeAt(i), 0x01000193);
  return `${(hash >>> 0).toString(36)}-${joined.length}`;
}

/**
 * @param {string} name
 * @returns {Draft | undefined}
 */
export function readDraft(name) {
  const { files, ran } = /** @type {Partial<Draft>} */ (read(`draft.${name}`) ?? {});
  const whole = Array.isArray(files) && files.length > 0 && files.every((file) => typeof file?.name === "string" && typeof file.text === "string");
  return whole ? { files, ran: Array.isArray(ran) ? ran : [] } : undefined;
}

/**
 * @param {string} name
 * @param {SourceFile[]} files
 * @param {string[]} [justRan]
 * @returns {boolean} whether the browser kept it
 */
export function writeDraft(name, files, justRan = []) {
  const ran = [...new Set([...(readDraft(name)?.ran ?? []), ...justRan])].slice(-KEPT_FINGERPRINTS);
  return write(`draft.${name}`, { files, ran });
}

/**
 * Finds the draft that a source was sent from, so that Edit on a student's own run goes on
 * with that draft. Anyone else's source finds none, and so can overwrite none.
 * @param {string} place  what the draft's name begins with
 * @param {SourceFile[]} files
 */
export function draftThatRan(place, files) {
  const wanted = fingerprint(files);
  return namesOf("draft").find((name) => name.startsWith(place) && readDraft(name)?.ran.includes(wanted));
}

/**
 * Reads what this tab put aside when it left a page, for the same student.
 * @param {string} key
 * @returns {unknown}
 */
export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(`locklab.${key}.${pageOwner}`) ?? "null");
  } catch {
    return null; // storage is blocked
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function putAside(key, value) {
  if (outdated()) return;
  try {
    sessionStorage.setItem(`locklab.${key}.${pageOwner}`, JSON.stringify(value));
  } catch {
    // Only the undo history and the last result are lost. The draft is stored apart.
  }
}
