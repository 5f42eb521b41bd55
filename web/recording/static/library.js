// Reads the files that recording.go makes.

import { pathOf, split } from "./address.js";
import { one } from "./dom.js";
import { unpack } from "./unpack.js";

/** @typedef {{links: string[], name: string, sides: string[], first: string}} Run */
/** @typedef {{place: string, leads: Record<string, string>, undoes?: Record<string, string>, refusals?: Record<string, string>, scrubber: string[], again: string, elements: string[]}} Screen */

/** @type {{langs: string[], codes: string[], pages: Record<string, string> | null, lessons: Record<string, string>, java: string, home: string, server: string}} */
export const manifest = JSON.parse(one("#manifest").textContent ?? "");

/** The wording on show, which the player sets before it reads any page. */
export const reading = { lang: "", code: "" };

/**
 * A saved run has its files inside it.
 * @param {string} name
 * @returns {Promise<import("./unpack.js").Packed>}
 */
async function load(name) {
  const inside = document.getElementById(name);
  if (inside) {
    const zipped = new Blob([Uint8Array.from(atob(inside.textContent ?? ""), (byte) => byte.charCodeAt(0))]);
    return JSON.parse(await new Response(zipped.stream().pipeThrough(new DecompressionStream("gzip"))).text());
  }
  const script = Object.assign(document.createElement("script"), { src: `recording/${name}.js`, packed: { fresh: "", copies: "" } });
  await new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror }))).finally(() => script.remove());
  return script.packed;
}

/** @type {Map<string, string>} */
const texts = new Map();

/**
 * @param {string} name
 * @param {string} [base]  the name of the file that it was packed against
 * @returns {Promise<string>}
 */
async function textOf(name, base) {
  const text = texts.get(name) ?? unpack(...(await Promise.all([load(name), base ? textOf(base) : ""])));
  texts.set(name, text);
  return text;
}

/** @returns {Promise<string>} */
export const finishedJava = async () => JSON.parse(await textOf(manifest.java));

/** @param {string} text */
const recordsIn = (text) => text.split("\x1e").map((record) => record.split("\x1f"));

/** @param {string} name  of a page or a run */
export async function pageOf(name) {
  return recordsIn(await textOf(`${name}-${reading.lang}`)).find(([code = ""]) => JSON.parse(code) === reading.code)?.[1] ?? "";
}

/** @type {Map<string, Map<string, Screen>>} */
const sides = new Map();

/**
 * @param {Run} run
 * @param {string} place
 */
export async function screenAt(run, place) {
  const [side = ""] = place.split("/");
  if (!run.sides.includes(side)) return undefined;
  const page = `${run.name}-${reading.lang}`;
  const name = `${page}-${place === run.first ? "first" : side}`;
  if (!sides.has(name)) sides.set(name, screensIn(await textOf(name, page)));
  return sides.get(name)?.get(place);
}

/** @param {string} text */
function screensIn(text) {
  const [[first = ""] = [], ...records] = recordsIn(text);
  const scrubbers = JSON.parse(first);
  /** @type {Map<string, Screen>} */
  const screens = new Map();
  for (const [head = "", again, ...elements] of records) {
    const { place, code, scrubber, ...buttons } = JSON.parse(head);
    if (code === reading.code) screens.set(place, { ...buttons, place, scrubber: scrubbers[scrubber], again, elements });
  }
  return screens;
}

/**
 * @param {string} link
 * @param {Parameters<typeof split>[1]} [changes]  to make to its place
 * @returns {Promise<{run: Run, screen: Screen} | undefined>} nothing if the link is not recorded
 */
export async function find(link, changes) {
  const index = manifest.lessons[pathOf(link)];
  /** @type {Run[]} */
  const runs = index ? JSON.parse(await textOf(index)) : [];
  const wanted = split(link, changes);
  const run = runs.find(({ links }) => links.some((other) => split(other).run === wanted.run));
  // A link may name a mystery's guilty line on a side where no line is named.
  const screen = run && ((await screenAt(run, wanted.place)) ?? (await screenAt(run, split(link, { ...changes, accused: "" }).place)));
  return screen && { run, screen };
}
