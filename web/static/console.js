import { ticking } from "./clock.js";
import { all, field, on, one } from "./dom.js";
import { read, write } from "./progress.js";
import { send, sendOnce } from "./socket.js";

const KEPT_LINES = 50;

const input = field("#command");
const stored = read("console");
const lines = Array.isArray(stored) ? stored.map(String) : [];
let recalled = lines.length;

/** @returns {string[]} what the word being typed could become */
function completions() {
  const words = input.value.trimStart().split(/\s+/);
  const typed = words.at(-1) ?? "";
  const known = words.length > 1 ? all("#scene [data-key]").map((key) => key.dataset.key ?? "") : all("[data-command]").map((button) => button.dataset.command ?? "");
  return typed ? known.filter((word) => word.toLowerCase().startsWith(typed.toLowerCase())) : [];
}

function suggest() {
  const name = input.value.trim().split(/\s/)[0]?.toUpperCase() ?? "";
  const named = /\S\s/.test(input.value);
  one("#usage").textContent = "";
  for (const button of all("[data-command]")) {
    button.hidden = named || !button.dataset.command?.startsWith(name);
    if (named && button.dataset.command === name) one("#usage").textContent = button.dataset.usage ?? "";
  }
  one("#completions").hidden = !name;
}

/** @param {string} text */
function fill(text) {
  input.value = text;
  input.focus();
  suggest();
}

input.addEventListener("input", suggest);

// The field would turn a pasted script's line breaks into spaces, and its first comment would swallow the rest.
input.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text").trim() ?? "";
  if (!text.includes("\n") || !/\beval\s+"/i.test(input.value + text)) return;
  event.preventDefault();
  input.setRangeText(text.replace(/\r?\n/g, "\\n"), input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
  suggest();
});

input.addEventListener("keydown", (event) => {
  const word = completions()[0];
  if (event.isComposing) return;
  if (event.key === "Tab" && !event.shiftKey && word) {
    fill(input.value.replace(/\S*$/, () => `${word} `));
  } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    recalled = Math.min(Math.max(recalled + (event.key === "ArrowUp" ? -1 : 1), 0), lines.length);
    fill(lines[recalled] ?? "");
  } else if (event.key === "Escape") {
    input.blur();
  } else {
    return;
  }
  event.preventDefault();
});

on("click", "[data-command]", (button) => fill(`${button.dataset.command} `));

on("submit", "#console", async (_, event) => {
  event.preventDefault();
  const text = input.value;
  if (!text.trim()) return;
  if (lines.at(-1) !== text) lines.push(text);
  recalled = lines.length;
  write("console", lines.slice(-KEPT_LINES));
  // While the clock runs, a line is meant for whichever step is on show when it arrives.
  const sender = ticking() ? send : sendOnce;
  // A line that was refused stays, to be corrected.
  if ((await sender({ op: "move", name: "type", text })) && input.value === text) fill("");
});
