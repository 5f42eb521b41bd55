// Keeps the lines that matter in view, in the code and in the log.

import { all, field, on, one } from "./dom.js";
import { state } from "./socket.js";

/** A project's many files cannot share the height, so those with no line to show fold down to their headings. */
function fold() {
  const files = all("#sources .source.code");
  const busy = files.filter((file) => file.querySelector(".ran, .gutter, .focus"));
  for (const file of files) file.classList.toggle("folded", files.length > 2 && !(busy.length ? busy : files.slice(0, 1)).includes(file));
}

// A folded file is open while it has the focus.
on("click", "#sources h3.code", (heading) => /** @type {HTMLElement} */ (heading.nextElementSibling).focus());

/** Scrolls each panel, and never the page, to what matters in it. */
function reveal() {
  fold();
  for (const log of all(".log")) log.scrollTop = log.scrollHeight;
  for (const source of all("#sources .source")) {
    const opening = all("li", source).filter((line) => /^func (\(.*\) Lock|[A-Z]\w*\(ctx)/.test(line.textContent ?? ""));
    const marked = all("li", source).filter((line) => line.matches(".ran") || line.querySelector(".gutter"));
    // All the threads if they fit, or else the one that matters most.
    const lines = [marked, all(".focus", source), source.scrollTop ? [] : opening.slice(0, 1)].find((some) => fit(source, some));
    if (lines) scrollTo(source, lines);
  }
}

/** @param {HTMLElement[]} lines */
function extent(lines) {
  return { top: lines[0]?.offsetTop ?? 0, bottom: Math.max(...lines.map((line) => line.offsetTop + line.offsetHeight)) };
}

/**
 * @param {HTMLElement} source
 * @param {HTMLElement[]} lines
 */
function fit(source, lines) {
  const { top, bottom } = extent(lines);
  return lines.length > 0 && bottom - top <= source.clientHeight;
}

/**
 * Centres lines, unless they are well in view already.
 * @param {HTMLElement} source
 * @param {HTMLElement[]} lines
 */
function scrollTo(source, lines) {
  const { top, bottom } = extent(lines);
  const spare = source.clientHeight - (bottom - top);
  const above = top - source.scrollTop;
  if (above < spare * 0.1 || above > spare * 0.75 || source.scrollTop === 0) source.scrollTop = top - spare * 0.3;
}

/** @param {string} name */
function showTab(name) {
  field(`#tab-${name}`).checked = true;
  one(".code-card").dataset.tab = name;
  reveal();
}

/** The tab to go back to, while an open script has the Lua on show. */
let tabBeforeScript = "";

document.addEventListener("step", () => {
  const inScript = "script" in state() && all("#sources .lua .here").length > 0;
  if (inScript && !tabBeforeScript) {
    tabBeforeScript = one(".code-card").dataset.tab ?? "";
    showTab("lua");
  } else if (!inScript && tabBeforeScript) {
    showTab(tabBeforeScript);
    tabBeforeScript = "";
  }
  reveal();
});
on("change", "[name=tab]", (tab) => showTab(tab.value));
// Every diff begins with the package's name and comment, which are not the fix.
on("change", "#tab-diff", () => {
  const fix = all("#diff :is(.insert, .delete)").find((line) => /^\s*(?!\/\/|package |")\S/.test(all("code", line)[0]?.textContent ?? ""));
  if (fix) scrollTo(one("#diff"), [fix]);
});
addEventListener("resize", reveal);
// The reply to an answer appears after the step, and takes its room from the panels.
new ResizeObserver(reveal).observe(one(".story-card"));
