// The page Check my lock.

import "./preferences.js";
import { all, field, on, one, patch } from "./dom.js";
import { putAside, recall } from "./drafts.js";
import { post } from "./stream.js";
import { straighten, syntaxOf } from "./syntax.js";

/** @typedef {{name: string, saved: string}} Upload  a file's bytes, in base64 */
/** @typedef {{pasted: string, files: Upload[], wishes: Record<string, string>}} Form */
/** @typedef {{form: Form, judged: string, lang: string, html: string[]}} Kept  judged is the form that the HTML is about, as JSON */

/** More than this could not be sent, and so is not read. */
const MOST_BYTES = 48 << 10;
const words = one("#upload").dataset;
const pasted = field("#pasted");
const wishFields = /** @type {HTMLInputElement[]} */ (all("#wishes input"));

/** @type {Upload[]} */
let files = [];
let judged = "";
/** @type {AbortController | undefined} */
let underWay;

/** @returns {Form} */
const form = () => ({ pasted: pasted.value, files, wishes: Object.fromEntries(wishFields.map(({ name, value }) => [name, value.trim()])) });

/** Keeps the page for whoever opens a bug's run and comes back. A report must not pass for one on code that has changed since. */
function changed() {
  document.body.classList.toggle("outdated", judged !== "" && judged !== JSON.stringify(form()));
  putAside("check", { form: form(), judged, lang: document.documentElement.lang, html: judged ? [one("#called").outerHTML, one("#report").outerHTML] : [] });
}

/** @param {string} [text] */
function refuse(text = "") {
  one("#refusal").textContent = text;
  if (text) one("#refusal").scrollIntoView({ block: "nearest" });
}

function showFiles() {
  const items = files.map(({ name }) => {
    const item = document.createElement("li");
    const button = item.appendChild(document.createElement("button"));
    Object.assign(button, { type: "button", textContent: `${name} ✕`, value: name });
    button.setAttribute("aria-label", `${words.remove} ${name}`);
    return item;
  });
  one("#files").replaceChildren(...items);
}

/** @param {File[]} chosen  one with the name of an earlier file takes its place */
async function add(chosen) {
  refuse();
  for (const file of chosen) {
    if (!/\.(go|java|lua)$/.test(file.name)) refuse(`${file.name}: ${words.notCode}`);
    else if (file.size > MOST_BYTES) refuse(`${file.name}: ${words.tooMuch}`);
    else {
      const saved = btoa(String.fromCharCode(...new Uint8Array(await file.arrayBuffer())));
      files = [...files.filter(({ name }) => name !== file.name), { name: file.name, saved }];
    }
  }
  showFiles();
  changed();
}

/** @param {import("./stream.js").Update} update */
const refusalIn = ({ error, problems = [] }) =>
  error ?? problems.map(({ file, line, message }) => (file ? `${file}${line ? `:${line}` : ""}: ${message}` : message)).join("\n");

/**
 * Undoes what a chat or a blog does to code: a Markdown fence around it, and spaces and punctuation that only look like ASCII.
 * @param {string} text
 */
function asCode(text) {
  const fenced = [...text.matchAll(/^ *```(?:go|golang|java)?\s*\n([\s\S]*?)^ *```/gim)].map((block) => block[1]);
  // Go's strings and comments take in Java's. A blog's spaces are in its strings too, where Lua would refuse them.
  return straighten("", (fenced.length > 0 ? fenced.join("\n") : text).replaceAll("\u00a0", " "), syntaxOf(".go"));
}

/** A function that was chosen in other code is no choice in this. */
function dropStaleWishes() {
  for (const input of wishFields) {
    const name = input.value.trim().split(".").at(-1) ?? "";
    if (input.name !== "stock" && files.length === 0 && !pasted.value.toLowerCase().includes(name.toLowerCase())) input.value = "";
  }
}

async function check() {
  // Text with no brace is no code, and is left as it was typed.
  if (pasted.value.includes("{")) pasted.value = asCode(pasted.value);
  const sent = form();
  if (!sent.pasted.trim() && files.length === 0) return refuse(words.empty);
  underWay?.abort();
  const request = new AbortController();
  underWay = request;
  judged = "";
  for (const id of ["called", "report"]) patch(`<div id="${id}"></div>`);
  refuse();
  changed();
  document.body.classList.add("checking");
  let refusal = "";
  try {
    for await (const update of post("/check", sent, request)) {
      // The server has added the package or the imports that a piece of code lacked.
      const completed = update.files?.[0]?.text;
      if (completed !== undefined && pasted.value === sent.pasted) pasted.value = sent.pasted = completed;
      const first = update.elements && !one("#report").firstChild;
      update.elements?.forEach(patch);
      if (first) one("#result").scrollIntoView({ block: "center" });
      refusal = refusalIn(update);
    }
  } catch {
    refusal = words.offline ?? "";
  }
  if (underWay !== request) return;
  document.body.classList.remove("checking");
  if (refusal.includes("--")) one("#wishes").setAttribute("open", "");
  if (refusal) refuse(refusal);
  else judged = JSON.stringify(sent);
  all("#summary")[0]?.scrollIntoView({ block: "nearest" });
  changed();
}

on("submit", "#upload", (_, event) => {
  event.preventDefault();
  check();
});
on("input", "#pasted", dropStaleWishes);
on("input", "#pasted, #wishes input", changed);
on("click", "#choose", () => one("#chosen").click());
on("change", "#chosen", (input) => {
  add([...(input.files ?? [])]);
  input.value = ""; // so that the same file can be chosen again, once it is mended
});
on("click", "#files button", ({ value }) => {
  files = files.filter(({ name }) => name !== value);
  showFiles();
  changed();
});
on("click", "#change", () => {
  one("#wishes").setAttribute("open", "");
  one("#wish-lock").focus();
});
on("click", "[data-lock]", ({ dataset }) => {
  for (const input of wishFields) input.value = input.name === "lock" ? (dataset.lock ?? "") : "";
  one("#wishes").setAttribute("open", "");
  check();
});
on("click", "#report [data-line]", ({ dataset }) => {
  const shown = all("#called details").find((each) => each.dataset.name === dataset.file);
  const line = shown && all("li", shown)[Number(dataset.line) - 1];
  for (const old of all(".blamed")) old.classList.remove("blamed");
  shown?.setAttribute("open", "");
  line?.classList.add("blamed");
  line?.scrollIntoView({ block: "center" });
});

for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") add([...event.dataTransfer.files]);
  });
}

const kept = /** @type {Kept | null} */ (recall("check"));
if (kept) {
  files = kept.form.files;
  pasted.value ||= kept.form.pasted;
  for (const input of wishFields) input.value = kept.form.wishes[input.name] ?? "";
  one("#wishes").toggleAttribute("open", wishFields.some(({ value }) => value));
  if (kept.lang === document.documentElement.lang) {
    judged = kept.judged;
    kept.html.forEach(patch);
  }
  showFiles();
  changed();
  // The report is in the other language.
  if (!judged && kept.judged === JSON.stringify(form())) check();
}
