// The editor's own buttons: Run, Format, Start again, and adding or removing a script.
// The editor's markup loads this file, and through it the rest.

import { all, field, on, one } from "./dom.js";
import { area, editor } from "./editor.js";
import { submit } from "./submit.js";

on("click", "#run", ({ dataset }) => submit(dataset.address ?? ""));

on("click", "#format", async () => (await submit("/editor/format")) && editor.say("formatted"));

/**
 * @param {HTMLElement} button  one that controls a row below the tools
 * @param {boolean} open
 */
function expand(button, open) {
  button.setAttribute("aria-expanded", String(open));
  const row = one(`#${button.getAttribute("aria-controls")}`);
  row.hidden = !open;
  if (open) all("input, button", row)[0]?.focus();
}

function collapse() {
  for (const button of all("#editor [aria-expanded=true]")) expand(button, false);
}

on("click", "#editor [aria-expanded]", (button) => {
  const open = button.getAttribute("aria-expanded") === "false";
  collapse();
  expand(button, open);
});

on("keydown", "#origins, #new-script", (row, event) => {
  if (/** @type {KeyboardEvent} */ (event).key !== "Escape") return;
  collapse();
  one(`[aria-controls=${row.id}]`).focus();
});

on("click", "#origins [data-files]", ({ dataset }) => {
  if (!editor.startFrom(JSON.parse(dataset.files ?? ""))) return;
  collapse();
  one("#undo").focus();
});

/** @typedef {(text: string, stem: string) => {text: string, variable: string} | undefined} Declare  adds a script's variable to a lock */

/** @type {Declare} */
function declareInGo(text, stem) {
  const word = stem.replace(/[-_]+(.?)/g, (_, letter) => letter.toUpperCase());
  const declaration = `var (\n\t//go:embed ${stem}.lua\n\t${word}Lua    string\n\t${word}Script = redis.NewScript(${word}Lua)\n)\n`;
  return { text: `${text.trimEnd()}\n\n${declaration}`, variable: `${word}Script` };
}

/** @type {Declare} */
function declareInJava(text, stem) {
  const heading = /extends BaseLock\b[^{]*\{\n/;
  const variable = stem.toUpperCase().replaceAll("-", "_");
  const declaration = `  static final DefaultRedisScript<Long> ${variable} =\n      script("${stem}.lua");\n`;
  return heading.test(text) ? { text: text.replace(heading, `$&${declaration}`), variable } : undefined;
}

on("submit", "#new-script", (_, event) => {
  event.preventDefault();
  const input = field("#script-name");
  const stem = input.value.normalize("NFKC").trim().replace(/[.。]lua$/i, "");
  const name = `${stem}.lua`;
  if (!/^[a-z][\w-]{0,39}$/i.test(stem)) return editor.say("scriptName", { bad: true });
  if (editor.files.some((file) => file.name.toLowerCase() === name.toLowerCase())) return editor.say("scriptTwice", { bad: true, name });

  const [main, ...others] = editor.files;
  const declared = main.text.includes(name) ? undefined : (main.name.endsWith(".go") ? declareInGo : declareInJava)(main.text, stem);
  editor.replace([{ ...main, text: declared?.text ?? main.text }, ...others, { name, text: "" }], name);
  if (declared) editor.say("scriptAdded", { name: declared.variable });
  input.value = "";
  collapse();
  area.focus();
});

on("click", "#remove-file", ({ dataset }) => {
  const { name, text } = editor.file;
  if (text.trim() && !confirm(dataset.question?.replace("{name}", name))) return;
  editor.replace(editor.files.filter((file) => file.name !== name), editor.files[0].name);
  editor.say("removed", { name });
  one("#undo").focus();
});

// Any button on the page can have a shortcut with Ctrl, or ⌘, by naming it in aria-keyshortcuts.
document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.isComposing) return;
  const keys = `control+${event.shiftKey ? "shift+" : ""}${event.key.toLowerCase()}`;
  const button = all("[aria-keyshortcuts]").find((each) => each.getAttribute("aria-keyshortcuts")?.toLowerCase() === keys);
  if (!button) return;
  event.preventDefault();
  button.click();
});
