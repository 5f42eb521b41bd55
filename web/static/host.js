// What the pages ask of their server, apart from its socket. A recording has recorded-host.js in its place.

/** @param {string} address  a path, with any query */
export const hrefOf = (address) => address;

/** @param {string} address */
export function showAddress(address) {
  if (location.pathname + location.search !== address) history.replaceState(null, "", address);
}

/**
 * Cookies, so that the server can render the first paint with them.
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  // biome-ignore lint/suspicious/noDocumentCookie: cookieStore needs HTTPS, which a classroom's server lacks
  document.cookie = `locklab-${name}=${value}; path=/; max-age=31536000; samesite=lax`;
}

/**
 * @param {{key: string, link: string, lang: string, code: string}} question
 * @returns {Promise<string | undefined>} its HTML, which is "" if the course no longer has it, or nothing if it could not be fetched
 */
export async function fetchQuestion(question) {
  const response = await fetch(`/review/question?${new URLSearchParams(question)}`).catch(() => undefined);
  return response?.ok ? response.text() : undefined;
}
