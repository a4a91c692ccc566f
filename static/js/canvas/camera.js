// Which part of the page is in view. "Screen" points are CSS pixels from the canvas's top left
// corner, and "page" points are millimetres.

/** @import {Box, Point, Size} from "../types.js" */
import { centreOf, clamp, mapped, sizeOf } from "../lib/box.js";
import { computed, signal } from "../lib/signals.js";

export const LIFE_SIZE = 96 / 25.4; // CSS pixels in a millimetre
const MIN_SCALE = LIFE_SIZE / 100;
const MAX_SCALE = LIFE_SIZE * 32;
const FIT_MARGIN_PX = 74; // clears the bars that float over the canvas

export class Camera {
  #exact = signal({ x: 0, y: 0, scale: LIFE_SIZE });
  /** Where the page's corner is on screen, and the pixels in one of its millimetres. */
  view = computed(() => {
    const { x, y, scale } = this.#exact.value;
    return { x: onPixel(x), y: onPixel(y), scale };
  });
  scale = computed(() => this.view.value.scale);
  /** What "Fit everything" shows in place of the page, while a pattern hides it. @type {Box | null} */
  subject = null;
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
    return under(screenPoint, this.view.value);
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
    this.#show(under(from, this.#exact.value), to, this.scale.value * factor);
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
    this.#exact.value = { x, y, scale };
  }
}

/** @param {Point} screenPoint @param {Point & {scale: number}} view @returns {Point} */
function under(screenPoint, { x, y, scale }) {
  return { x: (screenPoint.x - x) / scale, y: (screenPoint.y - y) / scale };
}

/** A page that lies between device pixels is blurred. @param {number} pixels */
const onPixel = (pixels) => Math.round(pixels * devicePixelRatio) / devicePixelRatio;
