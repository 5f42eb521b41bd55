// Points a recorded page's links into the recording, and says how to get what is not in it.

import { addressIn, hrefOf, pathOf } from "./address.js";
import { all, on, one } from "./dom.js";
import { closeDrawers } from "./drawers.js";
import { manifest, reading } from "./library.js";

const LOCAL_SERVER = "http://127.0.0.1:8080";

/** The controls that lead only to something that is computed afresh. */
const LIVE_CONTROLS = "[data-needs-server], [data-toggles=knobs], [data-toggles=find], #real-time, form[action] button";

const addressOnShow = () => document.getElementById("state")?.dataset.link ?? (addressIn(location.search) || "/");

/** @param {string} address */
function pointToServer(address) {
  const there = new URL((manifest.server || LOCAL_SERVER) + address);
  there.search += `${there.search ? "&" : ""}${new URLSearchParams(reading)}`;
  one("#on-server").setAttribute("href", there.href);
}

/** @param {string} [address]  of what was asked for, if that is not the screen on show */
export function offerServer(address = addressOnShow()) {
  const dialog = /** @type {HTMLDialogElement} */ (one("#needs-server"));
  pointToServer(address);
  closeDrawers();
  dialog.classList.add("refused");
  dialog.show();
}

on("click", "#recorded", () => {
  pointToServer(addressOnShow());
  one("#needs-server").classList.remove("refused");
});

/** @param {string} address */
const isRecorded = (address) => Boolean(manifest.pages && (manifest.pages[pathOf(address)] ?? manifest.lessons[pathOf(address)]));

/** @param {MouseEvent} event */
function catchLiveControl(event) {
  const control = event.target instanceof Element && event.target.closest(`a[href^="?at="], ${LIVE_CONTROLS}`);
  if (!control) return;
  const address = control instanceof HTMLAnchorElement ? addressIn(control.search) + control.hash : "";
  if (isRecorded(address)) return;
  event.preventDefault();
  event.stopPropagation();
  offerServer(address || undefined);
}

function pointLinks() {
  for (const link of all('a[href^="/"]:not([href^="//"])')) link.setAttribute("href", hrefOf(link.getAttribute("href") ?? ""));
}

/** Call it once the page is in the document. */
export function watchLinks() {
  pointLinks();
  new MutationObserver(pointLinks).observe(document.body, { subtree: true, childList: true, attributeFilter: ["href"] });
  addEventListener("click", catchLiveControl, true);
}
