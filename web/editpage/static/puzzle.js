// Writing a lock by taps: given lines are put in order, and fill the gaps of a source.

import { all, on, one } from "./dom.js";
import { editor } from "./editor.js";
import { read, write } from "./progress.js";
import { sendInstead } from "./submit.js";
import { highlight, syntaxOf } from "./syntax.js";

/** @typedef {import("./drafts.js").SourceFile} SourceFile */

const exercise = one("#task").dataset.exercise ?? "";
const puzzle = one("#puzzle");
/** @type {SourceFile[]} */
const frame = JSON.parse(puzzle.dataset.frame ?? "");

class Gap {
  /** The lines that have been placed. @type {string[]} */
  lines = [];
  /** The index of the line that the buttons move, and that a new one goes after. */
  chosen = -1;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.file = root.dataset.file ?? "";
    this.key = `lines.${exercise}.${this.file}.${root.dataset.func}`;
    this.syntax = syntaxOf(this.file);
    this.pool = /** @type {HTMLButtonElement[]} */ (all(".pool button", root));
    for (const button of this.pool) button.innerHTML = highlight(button.value, this.syntax)[0];
  }

  load() {
    const stored = read(this.key);
    this.lines = Array.isArray(stored) ? stored.filter((line) => this.pool.some(({ value }) => value === line)) : [];
    this.chosen = this.lines.length - 1;
    this.draw();
  }

  /** How deep each line is in the blocks that the lines before it open. */
  depths() {
    let depth = this.root.dataset.func ? 1 : 0;
    return this.lines.map((line) => {
      if (this.syntax.closes.test(line.split(" ")[0])) depth = Math.max(depth - 1, 0);
      return this.syntax.opens.test(line) ? depth++ : depth;
    });
  }

  code() {
    const margin = this.file.endsWith(".java") ? 1 : 0; // a method is within a class
    return this.depths().map((depth, i) => this.syntax.indent.repeat(margin + depth) + this.lines[i]).join("\n");
  }

  draw() {
    const items = this.depths().map((depth, i) => {
      const item = document.createElement("li");
      const button = item.appendChild(Object.assign(document.createElement("button"), { type: "button", value: String(i) }));
      button.innerHTML = highlight(this.lines[i], this.syntax)[0];
      button.style.setProperty("--depth", String(depth));
      button.setAttribute("aria-pressed", String(i === this.chosen));
      return item;
    });
    all(".placed", this.root)[0].replaceChildren(...items);
    const [answer] = all(".answer", this.root);
    answer.scrollTop = (items[this.chosen]?.offsetTop ?? 0) - answer.clientHeight / 2;
    // A used line keeps its place, or the second tap of a double tap would land on another.
    const used = [...this.lines];
    for (const button of this.pool) {
      const at = used.indexOf(button.value);
      button.setAttribute("aria-disabled", String(at >= 0));
      if (at >= 0) used.splice(at, 1);
    }
    const possible = [this.chosen > 0, this.chosen < this.lines.length - 1, this.chosen >= 0];
    for (const [i, button] of all(".moves button", this.root).entries()) button.setAttribute("aria-disabled", String(!possible[i]));
  }
}

const gaps = all(".gap").map((root) => new Gap(root));

/** @param {HTMLElement} element */
const gapOf = (element) => /** @type {Gap} */ (gaps.find(({ root }) => root.contains(element)));

const source = () => frame.map(({ name, text }) => ({ name, text: gaps.reduce((filled, gap) => filled.replace(gap.root.dataset.mark ?? "", () => gap.code()), text) }));

/**
 * Changes a gap's lines, and keeps the button that was tapped under the finger.
 * @param {HTMLElement} button
 * @param {(gap: Gap) => void} change
 */
function tap(button, change) {
  if (button.getAttribute("aria-disabled") === "true") return;
  const [gap, before] = [gapOf(button), button.getBoundingClientRect().top];
  change(gap);
  gap.draw();
  for (const scroller of [puzzle, window]) scroller.scrollBy(0, button.getBoundingClientRect().top - before);
  const kept = write(gap.key, gap.lines);
  editor.say(kept ? "saved" : "notStored", { bad: !kept });
  sendInstead(source());
}

on("click", ".pool button", (button) => tap(button, (gap) => gap.lines.splice(++gap.chosen, 0, button.value)));

on("click", ".moves button", (button) => {
  tap(button, (gap) => {
    const [line] = gap.lines.splice(gap.chosen, 1);
    gap.chosen += button.value === "down" ? 1 : -1;
    if (button.value !== "remove") gap.lines.splice(gap.chosen, 0, line);
    else if (gap.lines.length > 0) gap.chosen = Math.max(gap.chosen, 0);
  });
});

on("click", ".placed button", (button) => {
  const gap = gapOf(button);
  gap.chosen = Number(button.value);
  gap.draw();
  all(".placed button", gap.root)[gap.chosen].focus();
});

/** @param {unknown} way  "lines" or "typing" */
function show(way) {
  puzzle.hidden = !document.body.classList.toggle("ordering", way === "lines");
  for (const button of all("#ways button")) button.setAttribute("aria-pressed", String(button.getAttribute("value") === way));
  sendInstead(puzzle.hidden ? undefined : source());
}

/** @param {string} way */
function choose(way) {
  write(`way.${exercise}`, way);
  editor.say("");
  show(way);
}

on("click", "#ways button", ({ value }) => choose(value));

on("click", "#to-editor", () => {
  if (!editor.startFrom(source())) return;
  write(`way.${exercise}`, "typing");
  show("typing");
});

addEventListener("storage", ({ key }) => {
  for (const gap of gaps) if (key === null || key.endsWith(gap.key)) gap.load();
  if (!puzzle.hidden) sendInstead(source());
});

for (const gap of gaps) gap.load();
show(read(`way.${exercise}`) ?? (matchMedia("(max-width: 600px), (pointer: coarse)").matches ? "lines" : "typing"));
if (!puzzle.hidden) editor.say("");
