// The boxes on a picture, and which of them are picked. Lengths are in the picture's pixels.

/** @import {Box} from "../types.js" */
import { overlap, union } from "../lib/box.js";
import { computed, signal } from "../lib/signals.js";

/**
 * @typedef {object} Region
 * @property {number} key
 * @property {Box} box
 * @property {number[]} figures those of the server's that it was made from
 * @property {boolean} picked
 */

/** @param {{box: Box}} region */
export const areaOf = ({ box }) => overlap(box, box);

export class Regions {
  all = signal(/** @type {Region[]} */ ([]));
  picked = computed(() => this.all.value.filter((region) => region.picked));
  /** Whether the user has changed the boxes, which a new split would undo. */
  edited = false;
  #keys = 0;

  /** Starts from a split. It picks what `earlier` covers, or else the largest box.
   * @param {Box[]} boxes @param {Box[]} earlier */
  reset(boxes, earlier) {
    const found = boxes.map((box, figure) => {
      const picked = earlier.some((old) => overlap(old, box) > areaOf({ box }) / 2);
      return { key: this.#keys++, box, figures: [figure], picked };
    });
    const largest = found.toSorted((a, b) => areaOf(b) - areaOf(a))[0];
    if (largest && !found.some(({ picked }) => picked)) largest.picked = true;
    this.all.value = found;
    this.edited = false;
  }

  /** @param {(region: Region) => boolean} chosen */
  pick(chosen) {
    this.all.value = this.all.value.map((region) => ({ ...region, picked: chosen(region) }));
  }

  /** @param {number} key */
  pickOnly(key) {
    this.pick((region) => region.key === key);
  }

  /** @param {number} key */
  toggle(key) {
    this.pick((region) => region.picked !== (region.key === key));
  }

  /** Adds a box, picked alone. @param {Box} box @param {number[]} [figures] */
  add(box, figures = []) {
    const others = this.all.value.map((region) => ({ ...region, picked: false }));
    this.#edit([...others, { key: this.#keys, box, figures, picked: true }]);
    return this.#keys++;
  }

  /** @param {number} key @param {Box} box */
  resize(key, box) {
    this.#edit(this.all.value.map((region) => (region.key === key ? { ...region, box } : region)));
  }

  removePicked() {
    this.#edit(this.all.value.filter(({ picked }) => !picked));
  }

  mergePicked() {
    const picked = this.picked.value;
    // A box that the user drew takes all the ink in it, and so must one that it is merged into.
    const found = picked.every(({ figures }) => figures.length);
    this.removePicked();
    this.add(
      union(picked.map(({ box }) => box)),
      found ? picked.flatMap(({ figures }) => figures) : [],
    );
  }

  /** @param {Region[]} regions */
  #edit(regions) {
    this.all.value = regions;
    this.edited = true;
  }
}
