// A recording is one page, so what is the path on a server is here a part of the query:
// /lessons/token?v=1&step=3 is index.html?at=/lessons/token&v=1&step=3.

/** The fields of a link that say which screen of its run is meant, in the order of placeOf in address.go, with their defaults. */
const PLACE = { side: "buggy", mode: "guided", against: "", accused: "", pause: "0", call: "0", step: "0" };

/** @param {string} address  as on a server */
export const hrefOf = (address) => `?at=${address.replace("?", "&")}`;

/**
 * @param {string} search  the query of a recording's address
 * @returns {string} the address as on a server, or "" if there is none
 */
export function addressIn(search) {
  const query = new URLSearchParams(search);
  const path = query.get("at");
  for (const name of ["at", "lang", "code"]) query.delete(name);
  return path?.startsWith("/") ? `${path}?${query}`.replace(/\?$/, "") : "";
}

/** @param {string} address */
export const pathOf = (address) => address.replace(/[?#].*/, "");

/**
 * Splits a link into what names its run, and its place in that run.
 * @param {string} link
 * @param {Partial<typeof PLACE>} [changes]  to make to the place
 */
export function split(link, changes = {}) {
  const query = new URLSearchParams(link.slice(pathOf(link).length).replace(/#.*/, ""));
  const place = Object.values({ ...Object.fromEntries(Object.entries(PLACE).map(([name, usual]) => [name, query.get(name) ?? usual])), ...changes });
  // A full link ends with its step, and a short one names only a scenario. Chat apps add fields of their own.
  const fields = [...query];
  const own = query.has("v") ? fields.slice(0, fields.findIndex(([name]) => name === "step")) : fields.filter(([name]) => name === "scenario" || name === "yours");
  return { run: `${pathOf(link)}?${new URLSearchParams(own.filter(([name]) => !(name in PLACE)))}`, place: place.join("/") };
}
