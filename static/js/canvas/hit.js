// Finding the stroke under a pointer, by asking the browser about the paint that it shows.

/** @import {Paint, Point, Stroke} from "../types.js" */
import { around, contains, grown } from "../lib/box.js";

/**
 * The topmost stroke within `reachPx` of a page point.
 * @param {readonly Stroke[]} strokes back to front
 * @param {Point} point
 * @param {number} reachPx
 * @param {number} scale pixels in a millimetre
 */
export function strokeAt(strokes, point, reachPx, scale) {
  const [touches, reach, spot] = [paintAt(point, reachPx, scale), reachPx / scale, around([point])];
  return strokes.findLast(
    ({ box, style, paint }) => contains(grown(box, style.width + reach), spot) && touches(paint),
  );
}

/** A test of whether paint lies within reach of a point.
 * @param {Point} point @param {number} reachPx @param {number} scale @returns {(paint: Paint) => boolean} */
export function paintAt(point, reachPx, scale) {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  if (!context) return () => false;
  // The tests flatten curves to the pixel, so they must be made at the size on screen.
  context.setTransform(scale, 0, 0, scale, -point.x * scale, -point.y * scale);
  context.lineCap = context.lineJoin = "round";
  const reach = reachPx / scale;

  return (paint) =>
    paint.some((attributes) => {
      const path = new Path2D(attributes.d);
      const rule = attributes["fill-rule"] === "evenodd" ? "evenodd" : "nonzero";
      context.lineWidth = Number(attributes["stroke-width"] ?? 0) + 2 * reach;
      if (context.isPointInStroke(path, 0, 0)) return true;
      return attributes.fill !== "none" && context.isPointInPath(path, 0, 0, rule);
    });
}
