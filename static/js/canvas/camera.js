// Which part of the page is in view. "Screen" points are CSS pixels from the canvas's top left
// corner, and "page" points are millimetres.

/** @import {Box, Point, Size} from "../types.js" */
import { centreOf, clamp, mapped, sizeOf } from "../lib/box.js";
import { computed, signal } from "../lib/signals.js";

export const LIFE_SIZE = 96 / 25.4; // CSS pixels in a millimetre
const MIN_SCALE = LIFE_SIZE / 100;
const MAX_SCALE = LIFE_SIZE * 32;
const FIT_MARGIN_PX = 68; // clears the bars that float over the canvas

export class Camera {
  /** Where the page's corner is on screen, and the pixels in one of its millimetres. */
  view = signal({ x: 0, y: 0, scale: LIFE_SIZE });
  scale = computed(() => this.view.value.scale);
  /** @type {Size} */
  #viewport = { width: 0, height: 0 };
  /** What was last fitted. It stays fitted as the window changes, until the user pans or zooms.
   * @type {Box | null} */
  #fitted = null;

  /** The size of a screen pixel on the page. */
  get pixelMm() {
    return 1 / this.scale.value;
  }

  /** The part of the page that is in view. */
  get pageBox() {
    const { width, height } = this.#viewport;
    return mapped([0, 0, width, height], this.#matrix.inverse());
  }

  get #matrix() {
    const { x, y, scale } = this.view.value;
    return new DOMMatrix([scale, 0, 0, scale, x, y]);
  }

  get #middle() {
    return { x: this.#viewport.width / 2, y: this.#viewport.height / 2 };
  }

  /** @param {Point} screenPoint @returns {Point} */
  toPage(screenPoint) {
    const { x, y, scale } = this.view.value;
    return { x: (screenPoint.x - x) / scale, y: (screenPoint.y - y) / scale };
  }

  /** @param {Box} pageBox */
  toScreen(pageBox) {
    return mapped(pageBox, this.#matrix);
  }

  /** @param {Size} viewport */
  resize(viewport) {
    const before = this.#middle;
    this.#viewport = viewport;
    if (this.#fitted) this.fit(this.#fitted);
    else this.move(before, this.#middle);
  }

  /** Carries what is under one screen point to another, zooming by `factor` around it.
   * @param {Point} from @param {Point} to */
  move(from, to, factor = 1) {
    this.#fitted = null;
    this.#show(this.toPage(from), to, this.scale.value * factor);
  }

  /** @param {number} scale */
  zoomTo(scale) {
    this.move(this.#middle, this.#middle, scale / this.scale.value);
  }

  /** @param {Box} pageBox */
  fit(pageBox) {
    this.#fitted = pageBox;
    const { width, height } = sizeOf(pageBox);
    const margin = Math.min(FIT_MARGIN_PX, this.#viewport.height / 6);
    const room = (/** @type {number} */ pixels) => pixels - 2 * margin;
    const scale = Math.min(
      room(this.#viewport.width) / width,
      room(this.#viewport.height) / height,
    );
    this.#show(centreOf(pageBox), this.#middle, scale);
  }

  /** @param {Point} pagePoint @param {Point} screenPoint @param {number} wanted */
  #show(pagePoint, screenPoint, wanted) {
    const scale = clamp(wanted, MIN_SCALE, MAX_SCALE);
    const [x, y] = [screenPoint.x - pagePoint.x * scale, screenPoint.y - pagePoint.y * scale];
    this.view.value = { x, y, scale };
  }
}
