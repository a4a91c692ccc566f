// The export dialog: what is exported, for which machine, and a preview that follows every change.

/** @import {App} from "../app.js" */
/** @import {Choice} from "./types.js" */
import { sizeOf } from "../lib/box.js";
import { findAs } from "../lib/dom.js";
import { Refusal } from "../lib/refusal.js";
import { counted, millimetres } from "../lib/words.js";
import { download, requestExport } from "./download.js";
import { ExportForm } from "./export-form.js";
import { PreviewPane } from "./preview.js";

const OPEN_EVENT = "choices";

const exportDialog = () => findAs("#export-dialog", HTMLDialogElement);

/** Opens the dialog, by default on the drawing's own choices. @param {App} app @param {Choice[]} [choices] */
export function openExport(app, choices = ownChoices(app)) {
  exportDialog().dispatchEvent(new CustomEvent(OPEN_EVENT, { detail: choices }));
}

/** @param {App} app @returns {Choice[]} */
function ownChoices({ drawing, selection, variations }) {
  /** @param {string} label @param {{key: string}[]} items @param {string} otherwise */
  const zip = (label, items, otherwise) => ({
    label,
    request: items.length ? { variations: items.map(({ key }) => key) } : undefined,
    details: items.length ? `${counted(items.length, "file")} in a zip` : otherwise,
  });
  const box = selection.box.value;
  const slots = [...variations.items.value].sort(([a], [b]) => a - b).map(([, item]) => item);
  return [
    { label: "The page", request: {}, details: millimetres(drawing.page.value) },
    {
      label: "The selection",
      request: box ? { ids: selection.ids.value } : undefined,
      details: box ? millimetres(sizeOf(box)) : "nothing is selected",
      chosen: Boolean(box),
    },
    zip("All variations", slots, "none yet"),
    zip("Favourites", drawing.favourites.value, "none starred"),
  ];
}

/** @param {App} app */
export function mountExport(app) {
  const dialog = exportDialog();
  const element = findAs("form", HTMLFormElement, dialog);
  const submit = findAs("[type=submit]", HTMLButtonElement, element);
  const form = new ExportForm(element, refresh);
  const pane = new PreviewPane(dialog);
  let [stale, asking] = [false, false];

  // One request at a time: a preview that is under way cannot be stopped, only outrun.
  async function refresh() {
    stale = true;
    if (asking) return;
    asking = true;
    dialog.ariaBusy = "true";
    while (stale && dialog.open) {
      stale = false;
      try {
        await preview();
      } catch (error) {
        if (!(error instanceof Refusal)) reportError(error);
        else if (!stale) pane.refuse(error.message);
      }
    }
    asking = false;
    dialog.ariaBusy = "false";
  }

  async function preview() {
    const { request, route, settings } = form.read();
    const response = await requestExport(app, { ...request, settings, preview: true }, route);
    const shown = await response.json();
    if (stale) return;
    pane.show(shown, settings);
    form.showColours(shown.job?.operations ?? {});
  }

  dialog.addEventListener(OPEN_EVENT, (event) => {
    form.offer(/** @type {CustomEvent} */ (event).detail);
    pane.clear();
    dialog.showModal();
    refresh();
  });
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { request, route, settings } = form.read();
    submit.disabled = true;
    try {
      await download(app, { ...request, settings }, route);
      dialog.close();
    } finally {
      submit.disabled = false;
    }
  });
  app.commands.add("Drawing", {
    export: { keys: ["Mod+E"], run: () => openExport(app) },
    "save-file": { keys: ["Mod+S"], run: () => download(app, {}, "file") },
  });
}
