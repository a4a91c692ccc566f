// A worker that paints the pattern, so that thousands of motifs never hold up the page.

/** @import {Picture} from "../types.js" */
/** @import {Job, Placement} from "./types.js" */
import { boxAt, sizeOf } from "../lib/box.js";
import { repeatsIn } from "./repeat.js";

const FADED = 0.14;
const THINNEST_PX = 0.7; // a finer line fades away

/** @type {Map<string, {radius: number, paths: [Path2D, Record<string, string>][]}>} */
const motifs = new Map();

self.onmessage = ({ data }) => {
  const { pictures = {}, keep, job } = data;
  for (const key in pictures) motifs.set(key, parsed(pictures[key]));
  for (const key of keep ? motifs.keys() : []) if (!keep.has(key)) motifs.delete(key);
  if (!job) return;
  const bitmap = paint(job);
  self.postMessage(bitmap, { transfer: [bitmap] });
};

/** @param {Picture} picture */
function parsed({ box, paint }) {
  /** @type {[Path2D, Record<string, string>][]} */
  const paths = paint.map((attributes) => [new Path2D(attributes.d), attributes]);
  return { radius: Math.hypot(Math.max(-box[0], box[2]), Math.max(-box[1], box[3])), paths };
}

/** @param {Job} job */
function paint(job) {
  const { box, width, height, field } = job;
  const canvas = new OffscreenCanvas(width, height);
  // Read frequently, so painted here: on the GPU it would share a queue with the page's frames.
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  context.scale(width / sizeOf(box).width, height / sizeOf(box).height);
  context.translate(-box[0], -box[1]);
  context.lineCap = context.lineJoin = "round";
  if (field.area !== "tile" && field.edge) context.clip(new Path2D(field.edge), "evenodd");
  if (field.edge && job.colours.background) {
    context.fillStyle = job.colours.background;
    context.fillRect(box[0] - 1, box[1] - 1, sizeOf(box).width + 2, sizeOf(box).height + 2);
  }
  for (const placement of job.fading) place(context, job, placement, FADED);
  for (const placement of job.placements) place(context, job, placement, 1);
  return canvas.transferToImageBitmap();
}

/**
 * @param {OffscreenCanvasRenderingContext2D} context
 * @param {Job} job
 * @param {Placement} placement
 * @param {number} opacity
 */
function place(context, { box, width, field, colours }, { key, matrix }, opacity) {
  const motif = motifs.get(key);
  if (!motif) return;
  const [a, b, c, d, x, y] = matrix;
  const scale = Math.hypot(a, b);
  const side = 2 * motif.radius * scale;
  const thinnest = (THINNEST_PX * sizeOf(box).width) / width / scale;
  for (const shift of repeatsIn(field, boxAt({ x, y }, { width: side, height: side }), box)) {
    context.save();
    context.transform(a, b, c, d, x + shift.x, y + shift.y);
    for (const [path, style] of motif.paths) {
      if (style.fill !== "none") {
        context.fillStyle = colours.inks[style.fill] ?? style.fill;
        context.globalAlpha = opacity * Number(style["fill-opacity"] ?? 1);
        context.fill(path, style["fill-rule"] === "evenodd" ? "evenodd" : "nonzero");
      }
      if (style.stroke) {
        context.strokeStyle = colours.inks[style.stroke] ?? style.stroke;
        context.globalAlpha = opacity * Number(style["stroke-opacity"] ?? 1);
        context.lineWidth = Math.max(Number(style["stroke-width"]), thinnest);
        context.stroke(path);
      }
    }
    context.restore();
  }
}
