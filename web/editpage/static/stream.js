// Posts work to the server, and reads the answer as it comes.

import { all } from "./dom.js";

/**
 * @typedef {object} Update  one line of an answer: see edit.Update in the server
 * @property {import("./drafts.js").SourceFile[]} [files]
 * @property {import("./editor.js").Problem[]} [problems]
 * @property {string} [error]
 * @property {string[]} [elements]
 * @property {string} [go]
 * @property {unknown} [result]
 * @property {boolean} [done]
 */

const SILENCE_MS = 30000;

/**
 * Passes on what this page's address says of its reader: a chosen language, and a role in a class.
 * @param {string} address
 */
export function forThisReader(address) {
  const settings = [...new URLSearchParams(location.search)].filter(([name]) => ["lang", "as"].includes(name) && !address.includes(`&${name}=`));
  // Another tab may sign another student in, whose marks this page must not change.
  const voter = all("#student")[0]?.dataset.voter;
  if (voter && address.includes("/judge?")) return `${address}&as=student&voter=${voter}`;
  return settings.length > 0 ? `${address}${address.includes("?") ? "&" : "?"}${new URLSearchParams(settings)}` : address;
}

/**
 * Posts JSON, and yields each line of the answer. It throws unless the answer is whole.
 * @param {string} address
 * @param {object} body
 * @param {AbortController} request
 * @returns {AsyncGenerator<Update>}
 */
export async function* post(address, body, request) {
  const url = new URL(forThisReader(address), location.href);
  url.searchParams.set("lang", document.documentElement.lang);
  const giveUpLater = () => setTimeout(() => request.abort(), SILENCE_MS);
  let watchdog = giveUpLater();
  try {
    const headers = { "Content-Type": "application/json", Accept: "text/plain" };
    const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body), signal: request.signal });
    // A proxy's error is a page of HTML, and counts as no connection.
    if (!response.ok && response.headers.get("Content-Type")?.startsWith("text/plain")) return yield { error: await response.text() };
    const reader = response.body?.getReader();
    const decoder = new TextDecoder();
    for (let unread = ""; ; ) {
      const chunk = await reader?.read();
      if (!chunk?.value) throw new Error("the answer was cut short");
      clearTimeout(watchdog);
      watchdog = giveUpLater();
      const lines = (unread + decoder.decode(chunk.value, { stream: true })).split("\n");
      unread = lines.pop() ?? "";
      for (const line of lines) {
        const update = JSON.parse(line);
        yield update;
        if (update.done) return;
      }
    }
  } finally {
    clearTimeout(watchdog);
  }
}
