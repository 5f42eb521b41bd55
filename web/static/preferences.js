import { all, on, one } from "./dom.js";
import { closeDrawers } from "./drawers.js";
import { remember } from "./host.js";
import { owner } from "./owner.js";

const root = document.documentElement;

const query = new URLSearchParams(location.search);
if (query.has("lang")) remember("lang", root.lang);
if (query.has("code")) remember("code", root.dataset.code ?? "");

/** What a socket or a request must name, since another tab may change the cookies. */
export const wording = { lang: root.lang, code: root.dataset.code ?? "" };

/** The choices that this page's address made, as the end of a query. */
export const chosenInAddress = Object.entries(wording).map(([name, value]) => (query.has(name) ? `&${name}=${value}` : "")).join("");

function showWhoseProgress() {
  for (const link of all("#owner")) Object.assign(link, { textContent: owner(), hidden: !owner() });
}

addEventListener("storage", showWhoseProgress);
showWhoseProgress();

for (const name of Object.keys(wording)) {
  on("click", `button[data-${name}]`, (button) => {
    const address = new URL(location.href);
    address.searchParams.set(name, button.dataset[name] ?? "");
    location.replace(address);
  });
}

on("click", "#theme", () => {
  const sheet = /** @type {HTMLLinkElement} */ (one("#dark"));
  const dark = matchMedia(sheet.media).matches;
  sheet.media = dark ? "not all" : "screen";
  remember("theme", dark ? "light" : "dark");
});

on("click", "[data-remembers]", (button) => {
  const name = button.dataset.remembers ?? "";
  const pressed = String(root.classList.toggle(name));
  button.setAttribute("aria-pressed", pressed);
  remember(name, pressed);
  if (button.hasAttribute("aria-controls")) closeDrawers(); // the menu might cover what was asked for
  dispatchEvent(new Event("resize"));
});
