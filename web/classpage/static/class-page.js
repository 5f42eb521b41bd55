import "./forms.js";
import "./phones.js";
import "./preferences.js";
import "./times.js";

// A private or personal link has its pass in the fragment, which must not stay in the address bar.
function resume() {
  const form = document.forms.namedItem("resume");
  const pass = form?.querySelector("input");
  if (!form || !pass || !location.hash) return;
  pass.value = location.hash.slice(1);
  form.action += location.search;
  history.replaceState(null, "", location.pathname);
  const { teaching, question } = form.dataset;
  if (!teaching || pass.value.startsWith(`${teaching}.`) || confirm(question)) form.submit();
}

addEventListener("hashchange", resume);
resume();
