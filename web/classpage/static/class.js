import "./forms.js";
import "./repeats.js";
import { bar } from "./bar.js";
import { on } from "./dom.js";
import { teach } from "./instructor.js";
import { attend } from "./student.js";

// The next lesson or challenge opens in the same role as this page.
on("click", 'a[href^="/lessons/"], a[href^="/challenges/"], a[href^="/exercises/"]', (link) => {
  const address = link.getAttribute("href") ?? "";
  if (!/[?&]as=/.test(address)) link.setAttribute("href", `${address}${address.includes("?") ? "&" : "?"}as=${bar().as}`);
});

if (bar().as === "student") attend();
else teach();
