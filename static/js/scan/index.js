// Starting from paper: the dialog in which a picture's drawings are picked, traced and placed.

/** @import {App} from "../app.js" */
/** @import {Box, Point} from "../types.js" */
import { takeUp } from "../actions/edit.js";
import { freeSpot } from "../actions/free-spot.js";
import { post } from "../files/download.js";
import { acceptPictures } from "../files/import.js";
import { boxAt, centreOf, clamp, contains, sizeOf } from "../lib/box.js";
import { actionButton, find, findAs, findInput, findSvg, onAction } from "../lib/dom.js";
import { bindSlider } from "../lib/fields.js";
import { showPicture } from "../lib/picture.js";
import { effect, signal } from "../lib/signals.js";
import { counted } from "../lib/words.js";
import { withProgress } from "../panels/progress.js";
import { frameAround } from "../variations/framing.js";
import { showBoxes } from "./boxes.js";
import { Scan } from "./scan.js";

const PREVIEW_PX = 400;
const PAGE_SHARE = 0.9; // a larger drawing is shrunk to this much of the page
const BLANK = "No drawing was found. If it is faint, raise the sensitivity.";

/** @param {App} app */
export function mountScan(app) {
  const dialog = findAs("#scan-dialog", HTMLDialogElement);
  const scan = new Scan(app.connection);
  const placing = signal(false);
  /** @type {Point | undefined} */
  let dropPoint;

  acceptPictures(async (file, at) => {
    const opened = await withProgress("Looking for drawings…", async (watch) => {
      const response = await post("scans", { body: file });
      return scan.open((await response.json()).scan, watch);
    });
    if (!opened) return;
    dropPoint = at;
    find(".subtitle", dialog).textContent = file.name;
    dialog.showModal();
    await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
    scan.close();
  });

  /** @param {boolean} vary */
  async function finish(vary) {
    if (placing.value) return;
    placing.value = true;
    try {
      const result = await scan.result();
      if (!result || !dialog.open) return;
      await place(app, result, vary, dropPoint);
      dialog.close();
    } finally {
      placing.value = false;
    }
  }
  onAction(dialog, "place", () => finish(false));
  onAction(dialog, "vary", () => finish(true));
  effect(() => {
    const nothing = !scan.regions.picked.value.length || scan.traced.value?.strokes === 0;
    for (const name of ["place", "vary"]) actionButton(dialog, name).disabled = nothing;
  });

  showBoxes(scan, () => finish(true));
  showSheet(dialog, scan);
  showTrace(scan);
  addBoxButtons(dialog, scan);
}

/** @param {HTMLElement} dialog @param {Scan} scan */
function showSheet(dialog, scan) {
  for (const [id, source] of Object.entries({ picture: scan.picture, ink: scan.ink })) {
    const image = findAs(`#scan-${id}`, HTMLImageElement);
    effect(() => {
      image.hidden = !source.value;
      if (source.value) image.src = source.value;
    });
  }
  effect(() => {
    const [page, pages] = [scan.split.value?.page ?? 0, scan.pages.value];
    const [width, height] = scan.size.value;
    find("#scan-sheet").style.setProperty("--aspect", String(width / height));
    find("#scan-pages").hidden = pages === 1;
    find("#scan-page").textContent = `Page ${page + 1} of ${pages}`;
    actionButton(dialog, "previous").disabled = page === 0;
    actionButton(dialog, "next").disabled = page === pages - 1;
  });
  onAction(dialog, "previous", () => scan.turnPage(-1));
  onAction(dialog, "next", () => scan.turnPage(1));
}

/** @param {Scan} scan */
function showTrace(scan) {
  const [preview, slider] = [find("#scan-preview"), findInput("#scan-sensitivity")];
  bindSlider(
    slider,
    () => scan.sensitivity.value,
    (value) => {
      scan.sensitivity.value = value;
    },
  );
  slider.addEventListener("change", () => scan.settle());
  effect(() => {
    const { paint, box } = scan.traced.value ?? {};
    showPicture(findSvg("svg", preview), paint ?? [], frameAround(box ?? [0, 0, 1, 1]), PREVIEW_PX);
  });
  effect(() => {
    preview.ariaBusy = String(scan.busy.value);
    find("#scan-status").textContent = scan.trouble.value || describe(scan);
    find(".scan-sensitivity .value").textContent = String(scan.sensitivity.value);
  });
}

/** @param {Scan} scan */
function describe({ regions, traced }) {
  const [found, picked] = [regions.all.value.length, regions.picked.value.length];
  if (!found) return regions.edited ? "Drag a box around a drawing." : BLANK;
  if (!picked) return "Pick a drawing.";
  if (traced.value?.strokes === 0) return "There is no ink here. Try a higher sensitivity.";
  const what = found === 1 ? "1 drawing" : `${picked} of ${found} drawings`;
  return traced.value ? `${what}, in ${counted(traced.value.strokes, "stroke")}` : what;
}

/** @param {HTMLElement} dialog @param {Scan} scan */
function addBoxButtons(dialog, { regions, size }) {
  /** What had the focus may now be disabled or gone, and keys would then miss the dialog.
   * @param {() => unknown} change */
  const keepingFocus = (change) => () => {
    change();
    const [picked] = regions.picked.value;
    (picked
      ? find(`.scan-box[data-key="${picked.key}"] .pick`)
      : actionButton(dialog, "add")
    ).focus();
  };
  const changes = {
    add() {
      const [width, height] = size.value;
      const middle = [width / 4, height / 4, width * 0.75, height * 0.75].map(Math.round);
      regions.add(/** @type {Box} */ (middle));
    },
    merge: () => regions.mergePicked(),
    remove: () => regions.removePicked(),
    all: () => regions.pick(() => true),
  };
  for (const [name, change] of Object.entries(changes))
    onAction(dialog, name, keepingFocus(change));
  dialog.addEventListener("keydown", ({ key }) => {
    if (["Delete", "Backspace"].includes(key) && regions.picked.value.length)
      keepingFocus(changes.remove)();
  });
  effect(() => {
    const picked = regions.picked.value.length;
    actionButton(dialog, "merge").disabled = picked < 2;
    actionButton(dialog, "remove").disabled = !picked;
    actionButton(dialog, "all").disabled = picked === regions.all.value.length;
  });
}

/**
 * Puts the traced strokes on the page, at their size on the paper if they fit.
 * @param {App} app
 * @param {{trace: object, box: Box}} result
 * @param {boolean} vary
 * @param {Point} [dropPoint]
 */
async function place(app, { trace, box }, vary, dropPoint) {
  const { camera, connection, drawing, outbox } = app;
  const page = drawing.pageBox.value;
  const [room, traced] = [sizeOf(page), sizeOf(box)];
  const scale = Math.min(
    1,
    PAGE_SHARE * Math.min(room.width / traced.width, room.height / traced.height),
  );
  const size = { width: traced.width * scale, height: traced.height * scale };
  const { x, y } = dropPoint ?? centreOf(freeSpot(app, boxAt(centreOf(page), size)));
  const at = {
    x: clamp(x, size.width / 2, room.width - size.width / 2),
    y: clamp(y, size.height / 2, room.height - size.height / 2),
  };
  await outbox.drained();
  const message = { trace, scale, vary, at: [at.x, at.y], layer: drawing.activeLayer.value?.id };
  const placed = await connection.errand("placeTrace", message);
  if (vary) app.sideTab.value = "variations";
  else if (placed) takeUp(app, placed.ids);
  if (!contains(camera.pageBox, boxAt(at, size))) camera.fit(page);
}
