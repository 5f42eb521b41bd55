// Break it shows the moves of one thread or node at a time: the one that was last tapped.

import { all, on } from "./dom.js";
import { state } from "./socket.js";

let picked = "";

function show() {
  const tabs = all("[data-picks]");
  const name = (tabs.find((tab) => tab.dataset.picks === picked) ?? tabs[0])?.dataset.picks;
  for (const tab of tabs) tab.setAttribute("aria-pressed", String(tab.dataset.picks === name));
  for (const faults of all(".faults")) faults.hidden = faults.id !== `moves-${name}`;
  for (const card of all("[data-pick]")) card.classList.toggle("picked", card.dataset.pick === name);
}

on("click", "[data-picks], [data-pick]", ({ dataset }) => {
  if (!("breaking" in state())) return;
  // The stock has no moves but the console's, which are with the first node's.
  picked = dataset.picks ?? (dataset.pick === "stock" || dataset.pick === "you" ? "n1" : (dataset.pick ?? ""));
  show();
});

document.addEventListener("step", show);
