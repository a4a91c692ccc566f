// Steadies a hand without making the ink lag. Each sample is averaged with its neighbours along
// the line, over a reach that shrinks to nothing at both ends, so the tip is always under the pen.

/** @import {Sample} from "./toolbox.js" */
import { distance } from "../lib/box.js";

export class SteadyLine {
  /** The steadied samples. @type {Sample[]} */
  samples = [];
  /** How many of them are far enough from the tip never to move again. */
  settled = 0;
  /** @type {(Sample & {along: number})[]} */
  #raw = [];
  #reach;

  /** @param {number} reach in the samples' units */
  constructor(reach) {
    this.#reach = reach;
  }

  /** @param {Sample[]} samples */
  extend(samples) {
    const raw = this.#raw;
    for (const sample of samples) {
      const last = raw.at(-1);
      const step = last ? distance(last, sample) : 0;
      if (!last || step) raw.push({ ...sample, along: (last?.along ?? 0) + step });
      // A pen that presses on the spot makes a fuller dot.
      else last.pressure = Math.max(last.pressure, sample.pressure);
    }
    const length = raw[raw.length - 1].along;
    for (let i = this.settled; i < raw.length; i++) {
      const { along } = raw[i];
      this.samples[i] = this.#average(i, Math.min(this.#reach, along, length - along));
      if (length - along > this.#reach) this.settled = i + 1;
    }
  }

  /** @param {number} index @param {number} reach @returns {Sample} */
  #average(index, reach) {
    const raw = this.#raw;
    if (!reach) return raw[index];
    const sum = { x: 0, y: 0, pressure: 0, weight: 0 };
    const weightOf = (/** @type {number} */ i) =>
      raw[i] ? 1 - Math.abs(raw[i].along - raw[index].along) / reach : 0;
    let first = index;
    while (weightOf(first - 1) > 0) first--;
    for (let i = first; weightOf(i) > 0; i++) {
      const weight = weightOf(i);
      sum.x += raw[i].x * weight;
      sum.y += raw[i].y * weight;
      sum.pressure += raw[i].pressure * weight;
      sum.weight += weight;
    }
    return { x: sum.x / sum.weight, y: sum.y / sum.weight, pressure: sum.pressure / sum.weight };
  }
}
