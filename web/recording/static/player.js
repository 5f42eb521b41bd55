// Does for a recording what the server does for a page: finds it, in the reader's wording, and starts its script.

import { addressIn, pathOf } from "./address.js";
import { all, one, patch } from "./dom.js";
import { find, finishedJava, manifest, pageOf, reading } from "./library.js";
import { offerServer, watchLinks } from "./needs-server.js";
import { startAt } from "./recorded-channel.js";
import { remembered } from "./recorded-host.js";

const root = document.documentElement;

/** Each page's script, by the class of its body. @type {Record<string, () => Promise<object>>} */
const scripts = {
  home: () => import("./home.js"),
  lesson: () => import("./lesson.js"),
  matrix: () => import("./matrix.js"),
  review: () => import("./review.js"),
  "take-home": () => import("./take-home.js"),
};

/** @param {string} name */
const assetURL = (name) => one("#player").getAttribute("src")?.replace("player.js", name) ?? "";

/**
 * @param {string} name
 * @param {string[]} recorded  the choices that there are
 * @param {readonly string[]} [others]  to fall back on
 */
function choose(name, recorded, others = []) {
  const wishes = [new URLSearchParams(location.search).get(name), remembered(name), ...others].map((wish) => wish?.toLowerCase().split("-")[0]);
  return wishes.find((wish) => wish && recorded.includes(wish)) ?? recorded[0] ?? "";
}

/**
 * @param {string} address
 * @returns {Promise<{html: string, found?: Awaited<ReturnType<typeof find>>} | undefined>}
 */
async function open(address) {
  const found = await find(address);
  const name = found?.run.name ?? manifest.pages?.[pathOf(address)];
  return name ? { html: await pageOf(name), found } : undefined;
}

/** @param {Document} page */
async function loadOwnStyles(page) {
  const name = `${page.body.className}.css`;
  if (!page.querySelector(`link[href$="/${name}"]`)) return;
  const sheet = Object.assign(document.createElement("link"), { rel: "stylesheet", href: assetURL(name) });
  await new Promise((onload, onerror) => document.head.append(Object.assign(sheet, { onload, onerror })));
}

/**
 * A link to a file on the disk cannot name its download, and a Java file must have its class's name.
 * @param {Document} page
 */
async function offerJava(page) {
  for (const link of all("#download-java", page)) {
    Object.assign(link, { href: `data:text/x-java;charset=utf-8,${encodeURIComponent(await finishedJava())}`, download: "RedisLock.java" });
  }
}

function applyPreferences() {
  const theme = remembered("theme");
  if (theme) one("#dark").setAttribute("media", theme === "dark" ? "screen" : "not all");
  for (const button of all("[data-remembers]")) {
    const name = button.dataset.remembers ?? "";
    button.setAttribute("aria-pressed", String(root.classList.toggle(name, remembered(name) === "true")));
  }
  for (const button of all("button[data-lang]")) button.hidden = !manifest.langs.includes(button.dataset.lang ?? "");
  for (const button of all("button[data-code]")) button.hidden = !manifest.codes.includes(button.dataset.code ?? "");
}

/** @param {Document} page */
function show(page) {
  Object.assign(root, { lang: page.documentElement.lang }).dataset.code = page.documentElement.dataset.code;
  document.title = page.title;
  document.body.replaceWith(page.body);
  document.body.append(/** @type {HTMLTemplateElement} */ (one(`#words-${reading.lang}`)).content);
  one(".brand").after(one("#recording"));
  one("#recording").prepend(one(".brand"));
  for (const link of all("#save-run")) link.hidden = !manifest.pages;
  applyPreferences();
  watchLinks();
}

async function start() {
  Object.assign(reading, { lang: choose("lang", manifest.langs, navigator.languages), code: choose("code", manifest.codes) });
  const address = addressIn(location.search) || manifest.home;
  const asked = await open(address);
  // Behind the offer of a server goes the nearest thing that there is.
  const { html = "", found } = asked ?? (await open(pathOf(address))) ?? (await open(manifest.home)) ?? {};
  const page = new DOMParser().parseFromString(html, "text/html");
  await Promise.all([loadOwnStyles(page), offerJava(page)]);
  show(page);
  if (found) {
    for (const element of found.screen.elements) patch(element);
    startAt(found);
  }
  // The browser looked for the anchor while the page was still empty.
  if (location.hash && !found) location.replace(location.hash);
  await scripts[document.body.className]?.();
  if (!asked) offerServer(address);
  root.removeAttribute("aria-busy");
}

addEventListener("DOMContentLoaded", () => start().catch((error) => {
  for (const note of all("#stalled")) note.classList.add("failed");
  reportError(error);
}));
