// The editor's files, draft and undo. Its text is a transparent textarea, over a list
// of highlighted lines that wrap exactly as the textarea's do.

import { all, on, one } from "./dom.js";
import { draftThatRan, fingerprint, putAside, readDraft, recall, writeDraft } from "./drafts.js";
import { highlight, syntaxOf } from "./syntax.js";
import { UndoHistory } from "./undo.js";

/** @typedef {import("./drafts.js").SourceFile} SourceFile */
/** @typedef {{file: string, line: number, column: number, message: string}} Problem  line is 0 if it is not known, and column counts bytes */

const root = one("#editor");
export const area = /** @type {HTMLTextAreaElement} */ (one("#source"));
const lines = one("#lines");

/** @type {SourceFile[]} */
const given = JSON.parse(root.dataset.files ?? "");
const givenName = root.dataset.draft ?? "";
export const draftName = ("own" in root.dataset && draftThatRan(givenName.replace(/[^/]*$/, ""), given)) || givenName;

const steps = new UndoHistory({ files: given, open: given[0].name, start: 0, end: 0 });
/** @type {Problem[]} */
let problems = [];
/** The HTML of each line on show. @type {string[]} */
let drawn = [];

export const editor = {
  /** Treat them as read-only: undo shares them. */
  get files() {
    return steps.now.files;
  },

  /** The file on show. */
  get file() {
    return this.files.find(({ name }) => name === steps.now.open) ?? this.files[0];
  },

  get problems() {
    return problems;
  },

  /**
   * Puts other files in the editor, as one step that can be undone.
   * @param {SourceFile[]} files
   * @param {string} [open]
   */
  replace(files, open = steps.now.open) {
    if (fingerprint(files) === fingerprint(this.files)) return;
    const caret = open === steps.now.open ? sameSpot(area.value, area.selectionStart, files.find(({ name }) => name === open)?.text ?? "") : 0;
    noteSelection();
    steps.record({ files, open, start: caret, end: caret });
    changed();
  },

  /**
   * Is replace, for files that are not made from the student's own. It asks first if that would lose
   * anything of theirs, since undo lasts only as long as the tab.
   * @param {SourceFile[]} files
   * @returns {boolean} whether the editor has them now
   */
  startFrom(files) {
    const harmless = "own" in root.dataset ? [files] : [files, given];
    const wouldLose = readDraft(draftName) && !harmless.map(fingerprint).includes(fingerprint(this.files));
    if (wouldLose && !confirm(root.dataset.replace)) return false;
    this.replace(files);
    this.showProblems([]);
    this.say("startedAgain");
    return true;
  },

  /**
   * Takes in what was done to the textarea.
   * @param {string} [kind]  as for UndoHistory.record
   */
  commit(kind) {
    const { name, text } = this.file;
    if (area.value === text) return;
    const files = this.files.map((file) => (file.name === name ? { name, text: area.value } : file));
    steps.record({ files, open: name, start: area.selectionStart, end: area.selectionEnd }, kind);
    changed();
    revealCaret();
  },

  /** @param {"undo" | "redo"} way */
  travel(way) {
    steps[way]();
    changed();
    revealCaret();
  },

  /** @param {string} name */
  open(name) {
    if (name === this.file.name) return;
    steps.now = { ...steps.now, open: name, start: 0, end: 0 };
    draw();
    one("#paper").scrollTop = 0;
  },

  /** Notes that these files are about to be run, so that Edit on that run finds this draft. */
  markRun() {
    writeDraft(draftName, this.files, [fingerprint(this.files)]);
  },

  /** @param {Problem[]} found */
  showProblems(found) {
    problems = found;
    one("#problems").replaceChildren(...found.map(problemItem));
    draw();
  },

  /** @param {Problem} problem */
  goTo({ file, line, column }) {
    if (!this.files.some(({ name }) => name === file)) return;
    this.open(file);
    const upTo = area.value.split("\n").slice(0, Math.max(line, 1));
    const last = upTo.pop() ?? "";
    const before = new TextDecoder().decode(new TextEncoder().encode(last).slice(0, Math.max(column - 1, 0)));
    const caret = [...upTo, before].join("\n").length;
    area.setSelectionRange(caret, caret);
    revealCaret("center");
  },

  /**
   * Writes the line under the editor.
   * @param {string} phrase  one of #editor-status's data attributes, or the words themselves
   * @param {{bad?: boolean, name?: string}} [options]  name fills the phrase's {name}
   */
  say(phrase, { bad = false, name = "" } = {}) {
    const status = one("#editor-status");
    const text = Object.hasOwn(status.dataset, phrase) ? status.dataset[phrase]?.replaceAll("{name}", name) : phrase;
    if (status.textContent !== text) status.textContent = text ?? "";
    status.classList.toggle("bad", bad);
  },
};

/** Undo should bring the caret back to where it was just before a change. */
export function noteSelection() {
  steps.now = { ...steps.now, start: area.selectionStart, end: area.selectionEnd };
}

/**
 * Finds a place again in a text that was reformatted, by counting what is not white space from the end.
 * @param {string} old
 * @param {number} at
 * @param {string} text
 */
function sameSpot(old, at, text) {
  if (at === 0) return 0;
  const marks = [...text.matchAll(/\S/g)];
  const ahead = marks[marks.length - 1 - old.slice(at).replace(/\s/g, "").length];
  return (ahead?.index ?? -1) + 1;
}

function changed() {
  draw();
  const kept = writeDraft(draftName, editor.files);
  editor.say(kept ? "saved" : "notStored", { bad: !kept });
  document.dispatchEvent(new Event("edited"));
}

function draw() {
  const { name, text } = editor.file;
  // Setting the value would end a composition, so it is set only when it is not the typist's.
  if (area.value !== text) {
    area.value = text;
    area.setSelectionRange(steps.now.start, steps.now.end);
  }
  const wanted = highlight(text, syntaxOf(name));
  while (lines.children.length > wanted.length) lines.lastElementChild?.remove();
  for (const [i, html] of wanted.entries()) {
    const line = lines.children[i] ?? lines.appendChild(document.createElement("li"));
    if (html !== drawn[i]) line.innerHTML = html;
    line.classList.toggle("wrong", problems.some((problem) => problem.file === name && problem.line === i + 1));
  }
  drawn = wanted;
  area.scrollTop = 0; // it scrolls when a line is added, just before the list makes room
  area.setAttribute("aria-label", name);
  one("#undo").setAttribute("aria-disabled", String(steps.past.length === 0));
  one("#redo").setAttribute("aria-disabled", String(steps.future.length === 0));
  one("#remove-file").hidden = !name.endsWith(".lua");
  drawTabs();
}

function drawTabs() {
  const tabs = all("#files button");
  for (const extra of tabs.slice(editor.files.length)) extra.remove();
  for (const [i, { name }] of editor.files.entries()) {
    const tab = tabs[i] ?? one("#files").appendChild(Object.assign(document.createElement("button"), { type: "button" }));
    tab.textContent = name;
    tab.setAttribute("aria-pressed", String(name === editor.file.name));
    tab.classList.toggle("wrong", problems.some(({ file }) => file === name));
  }
}

/** @param {ScrollLogicalPosition} [block] */
function revealCaret(block = "nearest") {
  lines.children[area.value.slice(0, area.selectionEnd).split("\n").length - 1]?.scrollIntoView({ block });
}

/** @param {Problem} problem */
function problemItem(problem) {
  const item = document.createElement("li");
  const button = item.appendChild(Object.assign(document.createElement("button"), { type: "button" }));
  const place = Object.assign(document.createElement("b"), { textContent: problem.line ? `${problem.file}:${problem.line}` : problem.file });
  button.append(place, " ", problem.message);
  button.addEventListener("click", () => {
    editor.goTo(problem);
    area.focus({ preventScroll: true });
  });
  return item;
}

/** Takes the stored draft, which another tab may have changed. Nothing is written, or two tabs would answer each other. */
function takeDraft() {
  const files = readDraft(draftName)?.files;
  if (!files || fingerprint(files) === fingerprint(editor.files)) return false;
  steps.record({ ...steps.now, files }, "stored");
  draw();
  document.dispatchEvent(new Event("edited"));
  return true;
}

on("click", "#files button", (tab) => editor.open(tab.textContent ?? ""));

// Two tabs on one draft show the same text, so neither can overwrite what the other wrote.
for (const type of ["storage", "pageshow"]) addEventListener(type, () => takeDraft() && editor.say("otherTab"));

addEventListener("pagehide", () => {
  noteSelection();
  putAside("undo", { draftName, past: steps.past, now: steps.now, future: steps.future });
});

function start() {
  const left = /** @type {({draftName: string} & UndoHistory) | null} */ (recall("undo"));
  if (left?.draftName === draftName) Object.assign(steps, { past: left.past, now: left.now, future: left.future });
  takeDraft();
  draw();
  if (new URLSearchParams(location.search).get("file") === "lua") editor.open(editor.files.find(({ name }) => name.endsWith(".lua"))?.name ?? editor.file.name);
  if (fingerprint(editor.files) !== fingerprint(given)) editor.say("restored");
  area.readOnly = false;
  if (area.selectionEnd > 0) revealCaret("center");
}

start();
