// A small square to draw one example of a symbol in.

/** @import {Lines} from "./types.js" */
import { around, centreOf, sizeOf } from "../lib/box.js";
import { actionButton, findAs, onAction } from "../lib/dom.js";
import { paintInto } from "../lib/picture.js";
import { effect, signal } from "../lib/signals.js";

const SIDE = 100; // of its viewBox
const FITTED_SIDE = 70;

/** Once a pen is in use, a touch is its owner's palm. */
let penSeen = false;

export class Pad {
  lines = signal(/** @type {Lines} */ ([]));
  /** The pointer that is drawing. @type {PointerEvent | null} */
  #press = null;
  #svg;

  /** @param {HTMLElement} element */
  constructor(element) {
    const svg = findAs("svg.picture", SVGSVGElement, element);
    this.#svg = svg;
    svg.addEventListener("pointerdown", (event) => this.#start(event));
    svg.addEventListener("pointermove", (event) => this.#extend(event));
    svg.addEventListener("lostpointercapture", ({ pointerId }) => {
      if (pointerId === this.#press?.pointerId) this.#press = null;
    });
    onAction(element, "clear", () => this.clear());
    effect(() => {
      const lines = this.lines.value;
      actionButton(element, "clear").hidden = !lines.length;
      // The first point is repeated so that a dot shows.
      paintInto(
        svg,
        lines.map((line) => ({ d: `M${line[0]} ${line.join(" ")}` })),
      );
    });
  }

  clear() {
    this.lines.value = [];
    penSeen = false;
  }

  /** Shows ink of any size, fitted to the pad. @param {Lines} lines */
  show(lines) {
    const box = around(lines.flat().map(([x, y]) => ({ x, y })));
    const [{ width, height }, centre] = [sizeOf(box), centreOf(box)];
    const scale = FITTED_SIDE / (Math.max(width, height) || 1);
    this.lines.value = lines.map((line) =>
      line.map(([x, y]) => [SIDE / 2 + scale * (x - centre.x), SIDE / 2 + scale * (y - centre.y)]),
    );
  }

  /** @param {PointerEvent} event */
  #start(event) {
    // A palm that lands first gives way to the pen.
    const palm = this.#press?.pointerType === "touch" && event.pointerType === "pen";
    if (event.button || (this.#press && !palm) || (event.pointerType === "touch" && penSeen))
      return;
    penSeen ||= event.pointerType === "pen";
    this.#press = event;
    this.#svg.setPointerCapture(event.pointerId);
    this.lines.value = [...this.lines.value.slice(0, palm ? -1 : undefined), [this.#spot(event)]];
  }

  /** @param {PointerEvent} event */
  #extend(event) {
    if (event.pointerId !== this.#press?.pointerId) return;
    const samples = event.getCoalescedEvents?.() ?? [];
    const spots = (samples.length ? samples : [event]).map((sample) => this.#spot(sample));
    const lines = this.lines.value;
    this.lines.value = lines.with(-1, [...lines[lines.length - 1], ...spots]);
  }

  /** @param {PointerEvent} event @returns {[number, number]} */
  #spot({ clientX, clientY }) {
    const { left, top, width } = this.#svg.getBoundingClientRect();
    return [(SIDE * (clientX - left)) / width, (SIDE * (clientY - top)) / width];
  }
}
