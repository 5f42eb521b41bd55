// A lesson is finished when each of its parts has been seen to the end, and every question on the way answered.

import { all } from "./dom.js";
import { namesOf, read, write } from "./progress.js";
import { following, state } from "./socket.js";

/** @typedef {Record<string, string>} Questions  the link to each, by its key */

const NEW_CASE = "new-case";

/**
 * @param {string} lesson
 * @param {string} part
 * @returns {string[] | undefined} the links to its unanswered questions, if it has been seen
 */
function unanswered(lesson, part) {
  const questions = /** @type {Questions | null} */ (read(`seen.${lesson}.${part}`));
  return questions ? Object.entries(questions).flatMap(([key, link]) => (read(`first.${key}`) ? [] : [link])) : undefined;
}

function recordEnd() {
  const { lesson = "", parts = "", seen, asked = "{}" } = state();
  // A part that is done stays done when another scenario is looked at.
  if (seen && unanswered(lesson, seen)?.length !== 0) write(`seen.${lesson}.${seen}`, JSON.parse(asked));

  // Any scenario in which Buggy failed will do. The first one's parts have no suffix.
  const suffixes = new Set(["", ...namesOf(`seen.${lesson}`).flatMap((part) => /^buggy(\..+)/.exec(part)?.[1] ?? [])]);
  const sides = parts.split(" ").filter((part) => part !== NEW_CASE);
  const watched = [...suffixes].map((suffix) => sides.map((side) => unanswered(lesson, side + suffix))).filter((links) => links.every(Boolean));
  const [leftInSides] = watched.map((links) => links.flat()).sort((a, b) => a.length - b.length);
  const leftInCase = parts.includes(NEW_CASE) ? unanswered(lesson, NEW_CASE) : [];
  if (leftInSides?.length === 0 && leftInCase?.length === 0) write(`finished.${lesson}`, true);

  const finished = read(`finished.${lesson}`) !== null;
  const skipped = leftInSides?.[0] ?? leftInCase?.[0];
  for (const mark of all("#finished")) mark.hidden = !finished;
  for (const link of all("#skipped")) Object.assign(link, { hidden: finished || !skipped, href: skipped });
  for (const link of all("#unseen")) link.hidden = finished || leftInSides !== undefined;
  for (const note of all("#case-left")) note.hidden = finished || leftInCase !== undefined;
}

if (!following) document.addEventListener("step", recordEnd);
