// Another tab, a restart or another Wi-Fi may have changed whether phones are let in. The page must not say that they are out when they are in.

import { all } from "./dom.js";

async function refresh() {
  const shown = all("#phones")[0]?.dataset.state;
  if (shown === undefined || document.hidden) return;
  const response = await fetch("/teach/phones").catch(() => undefined);
  if (response?.ok && (await response.text()) !== shown) location.reload();
}

for (const type of ["pageshow", "focus", "online"]) addEventListener(type, refresh);
document.addEventListener("visibilitychange", refresh);
