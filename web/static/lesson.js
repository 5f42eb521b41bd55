import "./code.js";
import "./console.js";
import "./controls.js";
import "./find.js";
import "./finish.js";
import "./moves.js";
import "./mystery.js";
import "./questions.js";
import "./repeats.js";
import "./share.js";
import "./shortcuts.js";
import "./signpost.js";
import "./wins.js";
import { copy } from "./copy.js";
import { all, field, on, one } from "./dom.js";
import { hrefOf, showAddress } from "./host.js";
import { mention, notices } from "./notice.js";
import { chosenInAddress } from "./preferences.js";
import { connect, following, state } from "./socket.js";

const query = new URLSearchParams(location.search);
const classRole = query.has("as") ? `&as=${encodeURIComponent(query.get("as") ?? "")}` : "";

const showLink = () => showAddress(state().link + chosenInAddress + classRole);

// The code panel is not sent again at each step, but a move, a knob or a side changes what Edit must open.
function pointToEditor() {
  const file = field("#tab-lua").checked ? "&file=lua" : "";
  for (const edit of all(".edit-link")) edit.setAttribute("href", state().link?.replace("?", "/edit?") + chosenInAddress + classRole + file);
}

for (const type of ["step", "change"]) document.addEventListener(type, pointToEditor);

addEventListener("popstate", () => location.reload());

on("click", "#share", async () => {
  if (await copy(field("#shared"), new URL(hrefOf(state().link ?? ""), location.href).href)) mention(notices.copied);
});

// The link on show would soon be another step's.
on("click", "#more", () => Object.assign(one("#shared"), { hidden: true }));

on("click", "[data-opens]", (button) => {
  const section = one(`#${button.dataset.opens}`);
  section.setAttribute("open", "");
  requestAnimationFrame(() => section.scrollIntoView({ block: "nearest" }));
});

// A follower's steps come from the class, and their address stays the class's.
if (!following) {
  document.addEventListener("step", showLink);
  // Browsers drop address changes that come too fast, as they do while scrubbing.
  setInterval(showLink, 1000);
  connect();
}
document.dispatchEvent(new Event("step"));
