// Files that come in by the Import button, by a drop or by a paste.

/** @import {App} from "../app.js" */
/** @import {Box, Point, Size} from "../types.js" */
import { takeUp } from "../actions/edit.js";
import { freeSpot } from "../actions/free-spot.js";
import { boxAt, centreOf, contains, grown, sizeOf, union } from "../lib/box.js";
import { find, findInput } from "../lib/dom.js";
import { isTaken } from "../lib/keys.js";
import { Refusal } from "../lib/refusal.js";
import { withProgress } from "../panels/progress.js";
import { goToDrawing } from "../sync/session.js";
import { post } from "./download.js";

const MAX_MEGABYTES = 32;
const SMALLEST_PAGE_MM = 50; // a smaller file is an icon, and its page would leave no room to draw
const SMALLEST_PX = 80; // a drawing that shows smaller than this is zoomed in on

/** @typedef {(file: File, at?: Point) => unknown} Receiver */
/** @typedef {{upload: string, box: Box, page: Size, leftOut: string[]}} Upload */

/** @type {Receiver | undefined} */
let receivePicture;

/** Names what is done with photos and scans. @param {Receiver} receiver */
export function acceptPictures(receiver) {
  receivePicture = receiver;
}

/** @param {File} file */
const isPicture = ({ name, type }) =>
  /^image\/(?!svg)|^application\/pdf$/.test(type) || /\.tiff?$/i.test(name);

/** @param {App} app */
export function mountImport(app) {
  const chooser = findInput("#import-chooser");
  chooser.addEventListener("change", () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = ""; // or the same file could not be chosen twice
    importFiles(app, files);
  });
  app.commands.add("Drawing", { import: { keys: ["Mod+I"], run: () => chooser.click() } });

  document.addEventListener("paste", (event) => {
    const files = isTaken(event) || !event.clipboardData ? [] : pasted(event.clipboardData);
    if (!files.length) return;
    event.preventDefault();
    importFiles(app, files);
  });
  watchDrops(app);
}

/** Editors put a picture beside the markup, and the markup is the better. @param {DataTransfer} clipboard */
function pasted(clipboard) {
  const markup = clipboard.getData("image/svg+xml") || clipboard.getData("text/plain");
  if (/^\s*</.test(markup) && /<(\w+:)?svg[\s>]/.test(markup)) {
    // The text has been decoded already, whatever encoding its declaration names.
    return [new File([markup.replace(/^\s*<\?xml[^>]*>/, "")], "")];
  }
  const files = [...clipboard.files];
  return files.every(isPicture) ? files : files.filter((file) => !isPicture(file));
}

/** @param {App} app */
function watchDrops(app) {
  const hint = find("#drop-hint");
  /** @param {DragEvent} event */
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");

  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    hint.hidden = false;
  });
  document.addEventListener("dragleave", ({ relatedTarget }) => {
    if (!relatedTarget) hint.hidden = true;
  });
  document.addEventListener("drop", (event) => {
    hint.hidden = true;
    if (!hasFiles(event) || event.defaultPrevented) return;
    event.preventDefault();
    document.querySelector(":modal")?.closest("dialog")?.close();
    const { left, top } = find("#canvas").getBoundingClientRect();
    const onDesk = event.target instanceof Node && find(".desk").contains(event.target);
    const at = app.camera.toPage({ x: event.clientX - left, y: event.clientY - top });
    importFiles(app, [...(event.dataTransfer?.files ?? [])], onDesk ? at : undefined);
  });
}

/** One bad file does not stop the rest. @param {App} app @param {File[]} files @param {Point} [at] */
async function importFiles(app, files, at) {
  for (const [index, file] of files.entries()) {
    const receive = (isPicture(file) && receivePicture) || importFile.bind(null, app);
    try {
      await receive(file, index ? undefined : at);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      app.notify(aboutFile(file, error.message));
    }
  }
}

/** @param {File} file @param {string} message */
const aboutFile = ({ name }, message) => (name ? `${name}: ${message}` : message);

/** @param {App} app @param {File} file @param {Point} [at] */
async function importFile(app, file, at) {
  if (file.size > MAX_MEGABYTES * 1e6) {
    throw new Refusal(`This file is over ${MAX_MEGABYTES} MB, which is the limit.`);
  }
  const body = await file.arrayBuffer().catch(() => {
    throw new Refusal("This could not be read. Is it a folder?");
  });
  await withProgress("Importing…", async ({ signal }) => {
    const path = `uploads?${new URLSearchParams({ name: file.name })}`;
    const read = await post(path, { body, signal })
      .then((response) => response.json())
      .catch((error) => {
        if (!signal.aborted) throw error;
      });
    if (signal.aborted) return;
    if (read.drawing) return goToDrawing(read.drawing);
    await place(app, read, at);
    if (read.leftOut.length) app.notify(aboutFile(file, read.leftOut.join(" ")));
  });
}

/** An empty drawing takes the file's page and layers. @param {App} app @param {Upload} upload @param {Point} [at] */
async function place(app, { upload, box, page }, at) {
  const { camera, drawing, outbox } = app;
  await outbox.drained();
  if (!drawing.strokes.value.size && Math.max(page.width, page.height) >= SMALLEST_PAGE_MM) {
    await drawing.add("import", { upload });
    return camera.fit(union([drawing.pageBox.value, box]));
  }
  const size = sizeOf(box);
  const centre = at ?? centreOf(freeSpot(app, boxAt(centreOf(camera.pageBox), size)));
  const { ids } = await drawing.add("import", { upload, at: [centre.x, centre.y] });
  takeUp(app, ids);

  const [landed, length] = [boxAt(centre, size), Math.max(size.width, size.height)];
  if (!contains(camera.pageBox, landed)) camera.fit(union([drawing.pageBox.value, landed]));
  else if (length * camera.scale.value < SMALLEST_PX) camera.fit(grown(landed, 2 * length + 1));
}
