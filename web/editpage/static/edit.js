import "./preferences.js";
import { on, one } from "./dom.js";
import { editor } from "./editor.js";
import { check } from "./submit.js";

// On a phone the report is below the code.
const revealReport = () => one("#check-card").scrollIntoView({ block: "nearest" });

on("click", "#check", async ({ dataset }) => {
  let revealed = false;
  await check(dataset.address ?? "", ({ elements }) => {
    if (elements && !revealed) revealReport();
    revealed ||= elements !== undefined;
  });
  // The findings take more room than the progress did. Someone who has gone back to typing stays there.
  if (revealed && document.activeElement !== one("#source")) revealReport();
});

on("click", "#report [data-line]", ({ dataset }) => editor.goTo({ file: dataset.file ?? "", line: Number(dataset.line), column: 0, message: "" }));
