// Points, boxes and matrices: the little arithmetic that pointing and framing need.

/** @import {Box, Point, Size} from "../types.js" */

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Box} box @returns {Size} */
export const sizeOf = (box) => ({ width: box[2] - box[0], height: box[3] - box[1] });

/** @param {Box} box @returns {Point} */
export const centreOf = (box) => ({ x: (box[0] + box[2]) / 2, y: (box[1] + box[3]) / 2 });

/** @param {Point} centre @param {Size} size @returns {Box} */
export function boxAt({ x, y }, { width, height }) {
  return [x - width / 2, y - height / 2, x + width / 2, y + height / 2];
}

/** The box around one box or more. @param {Box[]} boxes @returns {Box} */
export function union(boxes) {
  return boxes.reduce((a, b) => [
    Math.min(a[0], b[0]),
    Math.min(a[1], b[1]),
    Math.max(a[2], b[2]),
    Math.max(a[3], b[3]),
  ]);
}

/** The box around one point or more. @param {Point[]} points */
export const around = (points) => union(points.map(({ x, y }) => [x, y, x, y]));

/** @param {Box} box @param {number} margin @returns {Box} */
export function grown([left, top, right, bottom], margin) {
  return [left - margin, top - margin, right + margin, bottom + margin];
}

/** @param {Box} outer @param {Box} inner */
export function contains(outer, inner) {
  return (
    outer[0] <= inner[0] && outer[1] <= inner[1] && outer[2] >= inner[2] && outer[3] >= inner[3]
  );
}

/** Inside out if the boxes do not meet. @param {Box} a @param {Box} b @returns {Box} */
export function intersection(a, b) {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

/** The area that two boxes share. @param {Box} a @param {Box} b */
export function overlap(a, b) {
  const { width, height } = sizeOf(intersection(a, b));
  return Math.max(width, 0) * Math.max(height, 0);
}

/** @param {Box} box @param {DOMMatrixReadOnly} matrix */
export function mapped([left, top, right, bottom], matrix) {
  const corners = [left, right].flatMap((x) => [top, bottom].map((y) => ({ x, y })));
  return around(corners.map((corner) => matrix.transformPoint(corner)));
}

/** @param {number} x @param {number} y */
export const moveBy = (x, y) => new DOMMatrix().translate(x, y);

/** @param {Point} origin @param {number} x @param {number} y */
export const scaleAbout = (origin, x, y) => new DOMMatrix().scale(x, y, 1, origin.x, origin.y);

/** @param {Point} origin @param {number} degrees */
export const turnAbout = ({ x, y }, degrees) => moveBy(x, y).rotate(degrees).translate(-x, -y);
