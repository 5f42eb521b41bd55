import "./preferences.js";
import { on, one } from "./dom.js";
import { editor } from "./editor.js";
import { check } from "./submit.js";

on("click", "#check", ({ dataset }) => {
  let revealed = false;
  check(dataset.address ?? "", ({ elements }) => {
    // On a phone the report is below the code.
    if (elements && !revealed) one("#check-card").scrollIntoView({ block: "nearest" });
    revealed ||= elements !== undefined;
  });
});

on("click", "#report [data-line]", ({ dataset }) => editor.goTo({ file: dataset.file ?? "", line: Number(dataset.line), column: 0, message: "" }));
