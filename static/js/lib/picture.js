// Showing the server's paint in SVG.

/** @import {Box, Paint} from "../types.js" */
import { sizeOf } from "./box.js";
import { createSvg } from "./dom.js";

/**
 * Makes `parent`'s children the given paths. Elements are reused, so a repaint never flickers.
 * @param {Element} parent
 * @param {Paint} paint
 */
export function paintInto(parent, paint) {
  let path = parent.firstElementChild;
  for (const attributes of paint) {
    path ??= parent.appendChild(createSvg("path"));
    for (const name of path.getAttributeNames()) {
      if (!(name in attributes)) path.removeAttribute(name);
    }
    for (const name in attributes) path.setAttribute(name, attributes[name]);
    path = path.nextElementSibling;
  }
  while (path) {
    const spare = path;
    path = path.nextElementSibling;
    spare.remove();
  }
}

/**
 * Fits `frame` into a picture about `pixels` wide, thickening lines that would fade away there.
 * @param {Element} svg
 * @param {Paint} paint
 * @param {Box} frame
 * @param {number} pixels
 */
export function showPicture(svg, paint, frame, pixels) {
  const { width, height } = sizeOf(frame);
  const pixelMm = Math.max(width, height) / pixels;
  svg.setAttribute("viewBox", `${frame[0]} ${frame[1]} ${width} ${height}`);
  paintInto(
    svg,
    paint.map((path) => legible(path, pixelMm)),
  );
}

/** @param {Paint[number]} path @param {number} pixelMm */
function legible(path, pixelMm) {
  if (path.stroke) {
    return { ...path, "stroke-width": String(Math.max(Number(path["stroke-width"]), pixelMm)) };
  }
  // A line drawn with pressure comes as a filled outline, which an edge of its own colour widens.
  if (path["fill-opacity"]) return path;
  return { ...path, stroke: path.fill, "stroke-width": String(pixelMm / 2) };
}
