// The selection's size, place and turn, typed in.

/** @import {App} from "../app.js" */
/** @import {Box} from "../types.js" */
import { centreOf, moveBy, scaleAbout, sizeOf, turnAbout } from "../lib/box.js";
import { findInput } from "../lib/dom.js";
import { bindNumber } from "../lib/fields.js";
import { effect, signal } from "../lib/signals.js";
import { FLAT_MM } from "../tools/transforming.js";

/** @param {App} app */
export function mountMeasures({ commands, selection }) {
  const proportional = signal(true);
  /** @returns {Box} */
  const box = () => selection.box.value ?? [0, 0, 0, 0];

  /** @param {string} id @param {() => number} read @param {(value: number) => DOMMatrix} matrixFor */
  const bind = (id, read, matrixFor) =>
    bindNumber(findInput(id), read, (value) => selection.transform(matrixFor(value)));

  for (const side of /** @type {const} */ (["width", "height"])) {
    const length = () => sizeOf(box())[side];
    bind(`#selection-${side}`, length, (wanted) => {
      const factor = wanted / length();
      const along = (/** @type {string} */ axis) =>
        axis === side || proportional.value ? factor : 1;
      return scaleAbout({ x: box()[0], y: box()[1] }, along("width"), along("height"));
    });
    effect(() => {
      findInput(`#selection-${side}`).disabled = length() < FLAT_MM;
    });
  }
  const [left, top] = [() => box()[0], () => box()[1]];
  bind("#selection-left", left, (x) => moveBy(x - left(), 0));
  bind("#selection-top", top, (y) => moveBy(0, y - top()));
  // Strokes keep no angle of their own, so this field returns to 0 whenever the box changes.
  const noTurn = () => box() && 0;
  bind("#selection-turn", noTurn, (degrees) => turnAbout(centreOf(box()), degrees));

  commands.add("Arrange", {
    proportional: {
      run() {
        proportional.value = !proportional.value;
      },
      pressed: () => proportional.value,
    },
  });
}
