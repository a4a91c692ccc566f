// Shows the pattern on the canvas, a tile repeating without end, and small in the panel.

/** @import {App} from "../app.js" */
/** @import {Box} from "../types.js" */
/** @import {Studio} from "./index.js" */
/** @import {Print} from "./prints.js" */
/** @import {Field} from "./types.js" */
import { grown, sizeOf } from "../lib/box.js";
import { find, findAs } from "../lib/dom.js";
import { computed, effect, untracked } from "../lib/signals.js";
import { isOnPage } from "./repeat.js";

const REPEAT_IN_VIEW = 0.14; // of a tile's size, on each side of it
const PAPER = "#ffffff";
const TILE_EDGE = "#0d9c84";
const PREVIEW_PX = 2 * 320;

/** @param {App} app @param {Studio} studio */
export function showPattern({ camera, drawing }, { arrangement, prints, shown, watched }) {
  const [desk, canvas] = [find(".desk"), findAs("#pattern-view", HTMLCanvasElement)];
  /** What the camera looks at, where that is not the page. */
  const subject = computed(() => {
    const field = arrangement.field.value;
    return shown.value && field && !isOnPage(field) ? framed(field).join() : "";
  });
  effect(() => {
    const box = subject.value ? /** @type {Box} */ (subject.value.split(",").map(Number)) : null;
    desk.toggleAttribute("data-pattern-alone", Boolean(box));
    untracked(() => {
      if (box || camera.subject) camera.fit(box ?? drawing.pageBox.value);
      camera.subject = box;
    });
  });

  effect(() => {
    canvas.hidden = !shown.value;
    if (canvas.hidden) return;
    const [view, whole, detail] = [camera.pageBox, prints.whole.value, prints.detail.value];
    const frame = requestAnimationFrame(() => {
      const { width, height } = canvas.getBoundingClientRect();
      resize(canvas, width * devicePixelRatio, height * devicePixelRatio);
      compose(canvas, view, whole, detail);
      canvas.dataset.motifs = String(whole?.job.placements.length ?? 0);
      canvas.dataset.stamp = whole?.job.stamp ?? "";
    });
    return () => cancelAnimationFrame(frame);
  });

  const preview = findAs("#pattern-preview canvas", HTMLCanvasElement);
  effect(() => {
    const whole = prints.whole.value;
    find("#pattern-preview").hidden = shown.value || !whole?.job.placements.length;
    if (shown.value || !watched.value || !whole) return;
    const [left, top, right, bottom] = whole.job.box;
    const side = Math.max(right - left, 2 * (bottom - top));
    const [x, y] = [(left + right - side) / 2, (top + bottom - side / 2) / 2];
    resize(preview, PREVIEW_PX, PREVIEW_PX / 2);
    compose(preview, [x, y, x + side, y + side / 2], whole, null);
  });
}

/** @param {Field} field */
function framed({ area, box }) {
  const { width, height } = sizeOf(box);
  return area === "tile" ? grown(box, REPEAT_IN_VIEW * Math.min(width, height)) : box;
}

/** @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
function resize(canvas, width, height) {
  if (canvas.width !== Math.round(width)) canvas.width = Math.round(width);
  if (canvas.height !== Math.round(height)) canvas.height = Math.round(height);
}

/** @param {HTMLCanvasElement} canvas @param {Box} view @param {Print | null} whole @param {Print | null} detail */
function compose(canvas, view, whole, detail) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.reset();
  if (!whole) return;
  const { field } = whole.job;
  const scale = canvas.width / sizeOf(view).width;
  /** @param {Box} box @returns {[number, number, number, number]} */
  const inPixels = (box) => [
    Math.round((box[0] - view[0]) * scale),
    Math.round((box[1] - view[1]) * scale),
    sizeOf(box).width * scale,
    sizeOf(box).height * scale,
  ];
  /** A print that is all but its own size is copied pixel for pixel, which is sharp and quick.
   * @param {Print} print @param {Box} cover */
  function lay({ bitmap, job }, cover) {
    const [x, y, width, height] = inPixels(job.box);
    const exact = Math.abs(width - bitmap.width) <= 0.5 && Math.abs(height - bitmap.height) <= 0.5;
    const stretch = exact ? [1, 1] : [width / bitmap.width, height / bitmap.height];
    const fill = /** @type {CanvasPattern} */ (context.createPattern(bitmap, "repeat"));
    fill.setTransform(new DOMMatrix([stretch[0], 0, 0, stretch[1], x, y]));
    context.fillStyle = PAPER;
    if (isOnPage(field)) context.clearRect(...inPixels(cover));
    else context.fillRect(...inPixels(cover));
    context.fillStyle = fill;
    context.fillRect(...inPixels(cover));
  }
  lay(whole, field.area === "tile" ? view : field.box);
  if (detail?.job.field === field) lay(detail, detail.job.box);
  if (field.area === "tile") markCorners(context, inPixels(field.box));
}

/** Crop marks show one repeat without drawing a seam through the pattern.
 * @param {CanvasRenderingContext2D} context @param {number[]} rectangle */
function markCorners(context, [x, y, width, height]) {
  const arm = Math.min(18 * devicePixelRatio, width / 4, height / 4);
  for (const across of [0, 1]) {
    for (const down of [0, 1]) {
      const [cornerX, cornerY] = [x + across * width, y + down * height];
      context.moveTo(cornerX + (across ? -arm : arm), cornerY);
      context.lineTo(cornerX, cornerY);
      context.lineTo(cornerX, cornerY + (down ? -arm : arm));
    }
  }
  context.lineCap = context.lineJoin = "round";
  for (const [colour, pixels] of Object.entries({ [PAPER]: 5, [TILE_EDGE]: 2 })) {
    context.strokeStyle = colour;
    context.lineWidth = pixels * devicePixelRatio;
    context.stroke();
  }
}
