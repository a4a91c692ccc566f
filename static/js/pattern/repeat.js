// How a pattern lies on the page. The painter's worker uses this too.

/** @import {Box, Paint} from "../types.js" */
/** @import {Colourway, Field} from "./types.js" */
import { sizeOf } from "../lib/box.js";

/** The longer side of a motif's source, in the units of its picture. */
export const MOTIF_UNITS = 100;

/** Whether the pattern belongs to strokes on the page. @param {{area: string}} pattern */
export const isOnPage = ({ area }) => area === "fill" || area === "border";

/** The shifts that bring a repeat of `box` into `view`. @param {Field} field @param {Box} box @param {Box} view */
export function repeatsIn(field, box, view) {
  const { width, height } = sizeOf(field.box);
  /** @param {0 | 1} axis @param {number} period */
  function along(axis, period) {
    const [least, most] = [view[axis] - box[axis + 2], view[axis + 2] - box[axis]];
    if (field.area !== "tile") return least <= 0 && most >= 0 ? [0] : [];
    const first = Math.ceil(least / period);
    return Array.from(
      { length: Math.floor(most / period) - first + 1 },
      (_, i) => (first + i) * period,
    );
  }
  const down = along(1, height);
  return along(0, width).flatMap((x) => down.map((y) => ({ x, y })));
}

/** @param {Paint} paint @param {Colourway} colours @returns {Paint} */
export function recoloured(paint, { inks }) {
  return paint.map((path) => {
    const changed = ["fill", "stroke"].filter((name) => inks[path[name]]);
    return { ...path, ...Object.fromEntries(changed.map((name) => [name, inks[path[name]]])) };
  });
}
