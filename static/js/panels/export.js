// The export dialog. Each named field of its form goes into the request, beside what is exported.

/** @import {App} from "../app.js" */
import { sizeOf } from "../lib/box.js";
import { find, findAs, findInput } from "../lib/dom.js";
import { counted, millimetres } from "../lib/words.js";
import { download } from "../sync/download.js";

/** What can be exported just now; a scope with no request cannot. @param {App} app */
function scopesOf({ drawing, selection, variations }) {
  /** @param {{key: string}[]} items @param {string} otherwise */
  const zip = (items, otherwise) =>
    items.length
      ? {
          request: { variations: items.map(({ key }) => key) },
          details: `${counted(items.length, "file")} in a zip`,
        }
      : { details: otherwise };
  const box = selection.box.value;
  const slots = [...variations.items.value].sort(([a], [b]) => a - b);

  /** @type {Record<string, {request?: object, details: string}>} */
  const scopes = {
    selection: box
      ? { request: { ids: selection.ids.value }, details: millimetres(sizeOf(box)) }
      : { details: "Nothing is selected" },
    page: { request: {}, details: millimetres(drawing.page.value) },
    variations: zip(
      slots.map(([, item]) => item),
      "None yet",
    ),
    favourites: zip(drawing.favourites.value, "None starred"),
  };
  return scopes;
}

/** @param {App} app */
export function mountExport(app) {
  const dialog = findAs("#export-dialog", HTMLDialogElement);
  const form = findAs("form", HTMLFormElement, dialog);
  const submit = findAs("[type=submit]", HTMLButtonElement, form);
  /** @param {string} scope */
  const choiceOf = (scope) => findInput(`[name=scope][value=${scope}]`, form);

  function open() {
    for (const [scope, { request, details }] of Object.entries(scopesOf(app))) {
      choiceOf(scope).disabled = !request;
      find(`[data-details=${scope}]`, form).textContent = details;
    }
    choiceOf(app.selection.any.value ? "selection" : "page").checked = true;
    dialog.showModal();
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { scope, ...options } = Object.fromEntries(new FormData(form));
    submit.disabled = true;
    try {
      await download(app, { ...scopesOf(app)[String(scope)].request, ...options });
      dialog.close();
    } finally {
      submit.disabled = false;
    }
  });
  app.commands.add("Drawing", { export: { keys: ["Mod+E", "Mod+S"], run: open } });
}
