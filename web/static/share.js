// The menu's ways out for the step on show: its run as a file, its picture, and its frame for another site.

import { copy } from "./copy.js";
import { field, on, one } from "./dom.js";
import { mention } from "./notice.js";
import { wording } from "./preferences.js";
import { state } from "./socket.js";

const FRAME_HEIGHT = 620;

const worded = () => `${state().link}&${new URLSearchParams(wording)}`;

document.addEventListener("step", () => {
  one("#save-run").setAttribute("href", worded().replace("?", "/save?"));
  one("#save-picture").setAttribute("href", worded().replace("?", "/picture?"));
});

on("click", "#embed", async ({ dataset }) => {
  const frame = Object.assign(document.createElement("iframe"), { title: document.title, width: "100%", height: FRAME_HEIGHT });
  frame.setAttribute("loading", "lazy");
  frame.setAttribute("src", `${location.origin}/embed${worded()}`);
  one("#embed-about").hidden = false;
  if (await copy(field("#shared"), frame.outerHTML)) mention(dataset.copied);
});

on("click", "#more, #share", () => Object.assign(one("#embed-about"), { hidden: true }));
