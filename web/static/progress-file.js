import { answerAt, namesOf, passOf, read, recordPass, recordWin, VERSION, winOf, write } from "./progress.js";

/** @typedef {import("./progress.js").Answer} Answer */
/** @typedef {import("./progress.js").Pass} Pass */
/** @typedef {{format: string, version: number, finished: string[], answers: Record<string, Answer>, wins: Record<string, import("./progress.js").Win>, passes: Record<string, Pass>, reviewed: string[], resume: string | null}} Progress */
/** @typedef {"imported" | "tooBig" | "notJson" | "notProgress" | "tooNew" | "damaged" | "notStored"} Outcome */

const FORMAT = "locklab-progress";
const MAX_BYTES = 1 << 20;

/** @param {unknown} link */
const isLink = (link) => typeof link === "string" && link.startsWith("/lessons/");

/**
 * @param {unknown} names
 * @returns {names is string[]}
 */
const isNames = (names) => Array.isArray(names) && names.every((name) => typeof name === "string");

/** @param {Partial<Answer> | null} answer */
const isAnswer = (answer) =>
  typeof answer?.choice === "string" &&
  typeof answer.run === "string" &&
  typeof answer.at === "number" &&
  isLink(answer.link) &&
  [true, false, undefined].includes(answer.right);

/** @param {Partial<Pass> | null} pass */
const isPass = (pass) =>
  Array.isArray(pass?.files) &&
  pass.files.every((file) => typeof file?.name === "string" && typeof file.text === "string") &&
  typeof pass.at === "number" &&
  Number.isInteger(pass.hints);

/** @returns {Progress} */
export function collect() {
  const resume = read("resume");
  const answers = namesOf("first").map((question) => [question, answerAt(`first.${question}`)]);
  const passes = namesOf("passed").map((exercise) => [exercise, passOf(exercise)]);
  return {
    format: FORMAT,
    version: VERSION,
    finished: namesOf("finished"),
    answers: Object.fromEntries(answers.filter(([, answer]) => answer)),
    wins: Object.fromEntries(namesOf("won").map((challenge) => [challenge, winOf(challenge) ?? { link: "", steps: 0 }])),
    passes: Object.fromEntries(passes.filter(([, pass]) => pass)),
    reviewed: namesOf("reviewed"),
    resume: isLink(resume) ? String(resume) : null,
  };
}

/**
 * Adds a file's progress to the browser's. All of it is checked before any is kept.
 * @param {Blob} file
 * @returns {Promise<Outcome>}
 */
export async function merge(file) {
  if (file.size > MAX_BYTES) return "tooBig";
  /** @type {Partial<Progress> | null} */
  let progress;
  try {
    progress = JSON.parse(await file.text());
  } catch {
    return "notJson";
  }
  // A hand-in has the same work, and may be all that a student kept.
  if (progress?.format === "locklab-hand-in") progress = { finished: [], ...progress, format: FORMAT, resume: null };
  if (progress?.format !== FORMAT) return "notProgress";
  const { version, finished, answers, wins = {}, passes = {}, reviewed = [], resume } = progress;
  if (Number(version) > VERSION) return "tooNew";
  const whole =
    version === VERSION &&
    isNames(finished) &&
    isNames(reviewed) &&
    answers?.constructor === Object &&
    Object.values(answers).every(isAnswer) &&
    wins?.constructor === Object &&
    Object.values(wins).every((win) => isLink(win?.link) && Number.isInteger(win.steps) && win.steps >= 0) &&
    passes?.constructor === Object &&
    Object.values(passes).every(isPass) &&
    (resume === null || isLink(resume));
  if (!whole) return "damaged";

  const kept = finished.map((lesson) => write(`finished.${lesson}`, true));
  kept.push(...reviewed.map((question) => write(`reviewed.${question}`, true)));
  for (const [question, answer] of Object.entries(answers)) {
    // Whichever was given first stays the first answer.
    const mine = answerAt(`first.${question}`);
    if (!mine || answer.at < mine.at) kept.push(write(`first.${question}`, answer));
  }
  kept.push(...Object.entries(wins).map(([challenge, win]) => recordWin(challenge, win)));
  kept.push(...Object.entries(passes).map(([exercise, pass]) => recordPass(exercise, pass)));
  if (resume) kept.push(write("resume", resume));
  return kept.every(Boolean) ? "imported" : "notStored";
}
