import { togglePlay } from "./controls.js";
import { all, field, one } from "./dom.js";
import { send, state } from "./socket.js";

/** @param {string} selector */
const press = (selector) => () => all(selector)[0]?.click();

function focusConsole() {
  if (!one("#command").offsetParent && !document.documentElement.matches(".console")) one('[data-remembers="console"]').click();
  one("#command").focus();
}

/** PageUp and PageDown are what a presenter's clicker sends. @type {Record<string, () => void>} */
const shortcuts = {
  arrowright: press("#next"),
  pagedown: () => press("end" in state() ? "#watch, #onward" : "#controls .main")(),
  arrowleft: press("#back"),
  pageup: press("#back"),
  home: () => send({ op: "seek", number: 0 }),
  end: () => send({ op: "seek", number: Number(field("#scrubber").max) }),
  " ": togglePlay,
  r: press("#reset"),
  f: () => press(state().side === "fixed" ? "#switches .buggy" : "#switches .fixed")(),
  c: press("#switches .compare"),
  b: () => "challenging" in state() || press("#switches [data-op=mode][aria-pressed=false]")(),
  "/": focusConsole,
};

/** How far each key scrolls the notes, in their own heights. @type {Record<string, number>} */
const scrolls = { pageup: -0.8, pagedown: 0.8, arrowup: -0.1, arrowdown: 0.1, home: -1000, end: 1000 };

/**
 * Reports whether a key is the start of a console line, typed without first clicking the field.
 * @param {string} key  in lower case
 */
function beginsCommand(key) {
  if (!/^[a-z]$/.test(key)) return false;
  return "console" in state() || (!shortcuts[key] && all(`[data-command^="${key}" i]`).length > 0);
}

document.addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  const key = event.key.toLowerCase();
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  // The notes cover the run, so no key may change it.
  const notes = all("#notes[open]")[0];
  if (notes) {
    if (!scrolls[key]) return;
    event.preventDefault();
    return notes.scrollBy(0, notes.clientHeight * scrolls[key]);
  }
  if (!key.startsWith("page") && target.matches("input:not([type=range], [type=radio]), select, textarea")) return;
  if (key.startsWith("arrow") && target.matches("[type=radio]")) return;
  if (key === " " && target.matches("button, summary, [type=radio]")) return;
  // The letter itself then goes into the field.
  if (beginsCommand(key)) return focusConsole();
  const shortcut = /^[1-9]$/.test(key) ? press(`.question [aria-keyshortcuts="${key}"]`) : shortcuts[key];
  if (shortcut) {
    event.preventDefault();
    shortcut();
  }
});
