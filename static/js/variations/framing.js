// Which part of the page a picture shows.

/** @import {Box} from "../types.js" */
import { boxAt, centreOf, overlap, sizeOf, union } from "../lib/box.js";

const SNUG = 1.12;
const ROOMY = 1.3; // leaves a variation space to grow before its frame has to

/** A square with some air around a box. @param {Box} box */
export function frameAround(box, air = SNUG) {
  const { width, height } = sizeOf(box);
  const side = Math.max(width, height) * air;
  return boxAt(centreOf(box), { width: side, height: side });
}

/**
 * A variation is shown in its example's frame, so that it changes in place as a slider moves.
 * The frame gives way only as far as the variation outgrows it.
 * @param {Box} box
 * @param {Box[]} examples
 */
export function frameAmong(box, examples) {
  const area = (/** @type {Box} */ of) => overlap(of, of);
  const likeness = (/** @type {Box} */ example) =>
    overlap(box, example) / area(union([box, example]));
  const home = examples.toSorted((a, b) => likeness(b) - likeness(a))[0];
  if (!home || !overlap(box, home)) return frameAround(box);
  return union([frameAround(home, ROOMY), scaled(box, SNUG)]);
}

/** @param {Box} box @param {number} factor */
function scaled(box, factor) {
  const { width, height } = sizeOf(box);
  return boxAt(centreOf(box), { width: width * factor, height: height * factor });
}
