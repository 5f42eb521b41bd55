// Every form of a class is sent from here, so that a refusal or a lost connection leaves what was typed.

import { all, on } from "./dom.js";

/** Long enough for a lock to be judged while a whole class is checking theirs. */
const GIVE_UP_MS = 60000;

/**
 * @param {string} address
 * @param {Record<string, string> | URLSearchParams} fields
 * @param {number} [giveUpMs]
 * @returns {Promise<{ok: boolean, status: number, text: string} | undefined>} undefined if our server did not answer
 */
export async function submit(address, fields, giveUpMs = GIVE_UP_MS) {
  const url = new URL(address, location.href);
  url.searchParams.set("lang", document.documentElement.lang);
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), giveUpMs);
  try {
    const response = await fetch(url, { method: "POST", body: new URLSearchParams(fields), headers: { Accept: "text/plain" }, signal: giveUp.signal });
    // A proxy or a campus login answers with a page.
    if (response.headers.get("Content-Type")?.startsWith("text/html")) return undefined;
    return { ok: response.ok, status: response.status, text: await response.text() };
  } catch {
    return undefined;
  }
}

/**
 * Asks the question that a form or a button has in data-confirm, if it has one.
 * @param {HTMLElement} element
 */
export const confirmed = ({ dataset }) => !dataset.confirm || confirm(dataset.confirm);

/** @param {HTMLElement} form */
export function fieldsOf(form) {
  const fields = new URLSearchParams([...new FormData(/** @type {HTMLFormElement} */ (form))].map(([name, value]) => [name, String(value)]));
  // Only the browser knows the time zone that a deadline was typed in.
  if (fields.has("due")) fields.set("due", String(new Date(fields.get("due") ?? "").getTime()));
  return fields;
}

/**
 * @param {HTMLElement} form
 * @param {string | null} [textContent]  none takes the refusal away
 */
export function showRefusal(form, textContent) {
  for (const alert of all("[role=alert]", form)) Object.assign(alert, { textContent, hidden: !textContent });
}

on("submit", "form", (form, event) => confirmed(form) || event.preventDefault());

on("submit", "form[data-in-place]", async (form, event) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  const answer = await submit(form.getAttribute("action") ?? "", fieldsOf(form));
  if (!answer?.ok) return showRefusal(form, answer?.text ?? form.dataset.offline);
  const next = all("[data-opens-page]", form)[0]?.dataset.opensPage;
  history.replaceState(null, "", `#${form.closest("details[id^=steps]")?.id ?? ""}`);
  if (next) location.assign(next);
  else location.reload();
});

on("change", "[data-fills]", async ({ files, form, dataset }) => {
  const box = /** @type {HTMLTextAreaElement} */ (form?.elements.namedItem(dataset.fills ?? ""));
  box.value = (await files?.[0]?.text()) ?? "";
});

// A plan's steps stay unfolded while they are being changed.
if (location.hash.startsWith("#steps-")) document.getElementById(location.hash.slice(1))?.setAttribute("open", "");
