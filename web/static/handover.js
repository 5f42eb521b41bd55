// On a shared computer, each earlier student's records are set aside, so that changing hands loses nothing.

import { ASIDE, asides, entriesUnder, noteOwner, owner, pageOwner } from "./owner.js";
import { namesOf, PREFIX, read, write } from "./progress.js";

/** The records that a student would miss, as opposed to where they were and what they prefer. */
const WORK = ["first", "won", "passed", "draft", "lines", "hints", "finished", "outbox"];

export const hasProgress = () => entriesUnder(PREFIX).length > 0;

export const hasWork = () => WORK.some((kind) => namesOf(kind).length > 0);

/**
 * @param {string} label
 * @returns {[string, string][]}
 */
const entriesAside = (label) => JSON.parse(localStorage.getItem(ASIDE + label) ?? "[]");

/**
 * @param {string} [label]  of progress that was set aside. With none, it is the present progress
 * @returns {string[]} the ids, one for each class, of the student whose it is
 */
export function studentsOf(label) {
  if (label === undefined) return namesOf("student");
  const start = `${PREFIX}student.`;
  return entriesAside(label).flatMap(([key]) => (key.startsWith(start) ? [key.slice(start.length)] : []));
}

/** Removes the present progress for good. */
export function erase() {
  for (const [key] of entriesUnder(PREFIX)) localStorage.removeItem(key);
  if (pageOwner) sessionStorage.clear();
}

/**
 * Says whose the present progress is.
 * @param {string} name  "" leaves it as it is
 * @param {string} [student]  their id in a class
 */
export function claim(name, student) {
  if (!read("id")) write("id", String(crypto.getRandomValues(new Uint32Array(2))));
  if (name) write("owner", name.trim());
  if (student) write(`student.${student}`, true);
  noteOwner();
}

/**
 * Sets the present progress aside, and takes up what was set aside before, or none. The page must then be left.
 * @param {string} [label]
 * @returns {boolean} whether it did
 */
export function switchTo(label) {
  const present = entriesUnder(PREFIX);
  // The time tells two students of one name apart.
  let own = [owner(), new Date().toLocaleString()].filter(Boolean).join(" · ");
  while (asides().includes(own)) own += "′";
  try {
    if (hasWork()) localStorage.setItem(ASIDE + own, JSON.stringify(present));
    for (const [key] of present) localStorage.removeItem(key);
    if (label === undefined) return true;
    for (const [key, value] of entriesAside(label)) localStorage.setItem(key, value);
    localStorage.removeItem(ASIDE + label);
    return true;
  } catch {
    return false;
  }
}
