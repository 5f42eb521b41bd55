import { all, field, on } from "./dom.js";
import { send, sendOnce, state } from "./socket.js";

const STEP_MS = 1600;

let timer = 0;
const playing = () => document.body.matches(".playing");

function pause() {
  document.body.classList.remove("playing");
  clearTimeout(timer);
}

async function playStep() {
  const moved = await send({ op: "next" });
  clearTimeout(timer);
  // A question waits for its answer.
  if (!moved || "end" in state() || document.querySelector(".question")) pause();
  if (playing()) timer = setTimeout(playStep, STEP_MS / Number(field("#speed").value));
}

export function togglePlay() {
  if (playing()) return pause();
  document.body.classList.add("playing");
  if ("end" in state()) send({ op: "seek", number: 0 });
  playStep();
}

on("click", "#play", togglePlay);

on("click", "[data-leads-on]", () => all("#watch, #onward")[0]?.click());

on("click", "[data-op]", async (button) => {
  const { op = "", name, number, target } = button.dataset;
  if (op !== "side") pause();
  if (op === "watch") scrollTo(0, 0);
  // Reset throws the student's moves away, so the browser's Back button keeps them.
  if (op === "reset" && "breaking" in state()) history.pushState(null, "", location.href);
  const text = button.dataset.text ?? (op === "move" || op === "pass" ? field("#span").value : "");
  const thenPlay = "play" in button.dataset;
  // A button in a panel means something only at the step that the panel shows.
  const sender = button.matches("main :not([data-repeatable])") ? sendOnce : send;
  if ((await sender({ op, name, target, number: Number(number ?? 0), text })) && thenPlay) togglePlay();
});

on("input", "#scrubber", (scrubber) => {
  pause();
  send({ op: "seek", number: scrubber.valueAsNumber });
});

on("change", "#scrubber", async (scrubber) => {
  if (await send({ op: "seek", number: scrubber.valueAsNumber })) scrubber.value = scrubber.defaultValue;
});

on("change", "[data-knob]", async (knob) => {
  const turned = await send({ op: "knob", name: knob.dataset.knob, target: knob.dataset.target, text: knob.value });
  knob.setAttribute("aria-invalid", String(!turned));
});

// A value that was refused must not pass for the run's.
document.addEventListener("step", () => {
  for (const knob of /** @type {HTMLInputElement[]} */ (all("[data-knob][inputmode]:not(:focus)"))) {
    knob.value = knob.defaultValue;
    knob.removeAttribute("aria-invalid");
  }
});
