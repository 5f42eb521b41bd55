// Sends the editor's source to the server, and shows the answer as it comes.

import { all, patch } from "./dom.js";
import { fingerprint, putAside, recall } from "./drafts.js";
import { draftName, editor } from "./editor.js";
import "./keyboard.js";
import { forThisReader, post } from "./stream.js";
import { straighten, syntaxOf } from "./syntax.js";

/** @typedef {import("./drafts.js").SourceFile} SourceFile */
/** @typedef {import("./stream.js").Update} Update */

/** @typedef {{source: string, elements: Record<string, string>}} Result  the fingerprint of what was judged, and the HTML by id */

const RECHECK_MS = 700;
const resultKey = `result.${document.documentElement.lang}.${draftName}`;

/** The requests under way, by address. @type {Map<string, AbortController>} */
const underWay = new Map();
/** @type {Result} */
let result = { source: "", elements: {} };
let recheck = 0;
let checks = 0;
/** The source on show in place of the editor's, if there is one. @type {SourceFile[] | undefined} */
let substitute;

/**
 * Has another source sent in place of the editor's, from now on.
 * @param {SourceFile[] | undefined} files  undefined for the editor's again
 */
export function sendInstead(files) {
  substitute = files;
  editor.showProblems([]);
  markOutdated();
}

export const filesToSend = () => substitute ?? editor.files;

function addressLinks() {
  for (const link of all("a[href^='/lessons/'], a[href^='/exercises/']")) link.setAttribute("href", forThisReader(link.getAttribute("href") ?? ""));
}

/**
 * Sends a source and shows what comes back. A second request to one address takes the place of the first.
 * @param {string} address
 * @param {(update: Update, judged: SourceFile[]) => void} [receive]  judged is the source that the answer is about
 * @returns {Promise<boolean>} whether it ended with no problem and no error
 */
export async function submit(address, receive) {
  const files = substitute;
  if (!files) editor.replace(editor.files.map(({ name, text }) => ({ name, text: straighten("", text, syntaxOf(name)) })));
  let sent = files ?? editor.files;
  const request = new AbortController();
  underWay.get(address)?.abort();
  underWay.set(address, request);
  clearTimeout(recheck);
  document.body.classList.add("submitting");
  editor.showProblems([]);
  editor.say("working");
  let failure = "";
  try {
    for await (const update of post(address, sent, request)) {
      // What the student has typed meanwhile is worth more than the server's tidying.
      if (update.files && sent === editor.files) editor.replace(update.files);
      if (update.files) sent = fingerprint(update.files) === fingerprint(editor.files) ? editor.files : update.files;
      if (sent === editor.files && (update.go || update.elements)) editor.markRun();
      if (update.elements) showResult(update.elements, fingerprint(files ?? sent));
      if (update.problems) showProblems(files ? update.problems.map((problem) => quoting(problem, sent)) : update.problems);
      failure = update.error ?? failure;
      receive?.(update, sent);
      if (update.go) location.assign(forThisReader(update.go));
    }
  } catch {
    failure = "offline";
  }
  if (underWay.get(address) !== request) return false;
  underWay.delete(address);
  document.body.classList.toggle("submitting", underWay.size > 0);
  editor.say(failure, { bad: true });
  putAside(resultKey, result);
  return !failure && editor.problems.length === 0;
}

/**
 * Is submit for Check, during which the page shows that a search is going on.
 * @param {string} address
 * @param {(update: Update, judged: SourceFile[]) => void} receive
 */
export async function check(address, receive) {
  document.body.classList.toggle("checking", ++checks > 0);
  await submit(address, receive);
  document.body.classList.toggle("checking", --checks > 0);
}

/**
 * Puts a problem's function and line in place of its number, for a source that is shown with no numbers.
 * @param {import("./editor.js").Problem} problem
 * @param {SourceFile[]} files
 */
function quoting(problem, files) {
  const upTo = files.find(({ name }) => name === problem.file)?.text.split("\n").slice(0, problem.line) ?? [];
  const within = [...upTo.join("\n").matchAll(/^func (?:\(.*?\) )?(\w+)/gm)].pop()?.[1];
  const line = upTo.pop()?.trim() ?? "";
  return { ...problem, file: within ?? problem.file, line: 0, message: /\w/.test(line) ? `${problem.message}\n${line}` : problem.message };
}

/** @param {import("./editor.js").Problem[]} problems */
function showProblems(problems) {
  editor.showProblems(problems);
  if (!substitute) editor.goTo(problems[0]);
}

/**
 * @param {string[]} elements
 * @param {string} source
 */
function showResult(elements, source) {
  result = { source, elements: source === result.source ? result.elements : {} };
  for (const html of elements) {
    const id = /\bid="([^"]+)"/.exec(html)?.[1] ?? "";
    if (!all(`[id="${id}"]`)[0]) continue;
    patch(html);
    result.elements[id] = html;
  }
  addressLinks();
  markOutdated();
}

/** A verdict must not pass for one on code that has changed since. */
function markOutdated() {
  document.body.classList.toggle("outdated", result.source !== "" && result.source !== fingerprint(substitute ?? editor.files));
}

/** Compiles again without a word, so that an error goes away when it is mended. */
async function recheckProblems() {
  const sent = editor.files;
  /** @type {Update} */
  const answer = {};
  try {
    for await (const update of post("/editor/build", sent, new AbortController())) Object.assign(answer, update);
  } catch {
    return; // Run will say so, if the connection is still lost then
  }
  if (sent !== editor.files || underWay.size > 0 || answer.error) return;
  // The server may have added an import, which the text in the editor does not have yet.
  const length = (/** @type {SourceFile[]} */ files, /** @type {string} */ name) => files.find((file) => file.name === name)?.text.split("\n").length ?? 0;
  const shifted = (answer.problems ?? []).map((p) => ({ ...p, line: p.line && Math.max(1, p.line + length(sent, p.file) - length(answer.files ?? sent, p.file)) }));
  editor.showProblems(shifted);
}

document.addEventListener("edited", () => {
  markOutdated();
  clearTimeout(recheck);
  if (editor.problems.length > 0 && !substitute) recheck = setTimeout(recheckProblems, RECHECK_MS);
});

addressLinks();

// A student who has stepped through one failure comes back for the next.
const last = /** @type {Result | null} */ (recall(resultKey));
if (last) showResult(Object.values(last.elements), last.source);
