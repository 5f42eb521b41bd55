// Shows the pasted list as a table, and after each pick what would be saved. forms.js sends the saving.

import { on, patch } from "./dom.js";
import { fieldsOf, showRefusal, submit } from "./forms.js";

let latest = 0;

/** @param {HTMLInputElement} control */
async function showTable({ form }) {
  if (!form) return;
  const [fields, request] = [fieldsOf(form), ++latest];
  fields.delete("save");
  const answer = await submit(form.getAttribute("action") ?? "", fields);
  // An earlier answer would undo the picks that were made since.
  if (request !== latest) return;
  if (answer?.ok) patch(answer.text);
  showRefusal(form, answer?.ok ? "" : (answer?.text ?? form.dataset.offline));
}

on("click", "#read-roster", showTable);
on("change", "#draft :is(select, input)", showTable);
