// Dragging the selection: by its body to move, by a handle to scale or turn.

/** @import {App} from "../app.js" */
/** @import {Box, Point} from "../types.js" */
/** @import {Pointer} from "./toolbox.js" */
import { centreOf, moveBy, scaleAbout, sizeOf, turnAbout } from "../lib/box.js";
import { batch } from "../lib/signals.js";

const TURN_STEP_DEGREES = 15;
const MIN_FACTOR = 0.01; // a stroke scaled to nothing could never be scaled back
export const FLAT_MM = 0.01; // a selection thinner than this has no size to scale

export class Transforming {
  #app;
  #start;
  #box;

  /** @param {App} app @param {Pointer} start @param {Box} box */
  constructor(app, start, box) {
    this.#app = app;
    this.#start = start;
    this.#box = box;
  }

  /** @param {Pointer} pointer */
  move(pointer) {
    const { page: from, handle } = this.#start;
    const { drag } = this.#app.selection;
    if (!handle) drag.value = { matrix: moving(from, pointer), copy: pointer.alt };
    else if (handle === "turn") drag.value = { matrix: turning(this.#box, from, pointer) };
    else drag.value = { matrix: scaling(this.#box, handle, from, pointer) };
  }

  finish() {
    const { selection } = this.#app;
    const drag = selection.drag.value;
    batch(() => {
      if (drag) selection.transform(drag.matrix, { copy: drag.copy });
      this.cancel();
    });
  }

  cancel() {
    this.#app.selection.drag.value = null;
  }
}

/** Shift keeps to one axis. @param {Point} from @param {Pointer} pointer */
function moving(from, { page, shift }) {
  const [x, y] = [page.x - from.x, page.y - from.y];
  if (!shift) return moveBy(x, y);
  return Math.abs(x) > Math.abs(y) ? moveBy(x, 0) : moveBy(0, y);
}

/** Shift turns in steps. @param {Box} box @param {Point} from @param {Pointer} pointer */
function turning(box, from, { page, shift }) {
  const centre = centreOf(box);
  const bearing = (/** @type {Point} */ { x, y }) =>
    (Math.atan2(y - centre.y, x - centre.x) * 180) / Math.PI;
  const degrees = bearing(page) - bearing(from);
  const stepped = Math.round(degrees / TURN_STEP_DEGREES) * TURN_STEP_DEGREES;
  return turnAbout(centre, shift ? stepped : degrees);
}

/**
 * A corner keeps the proportions unless Shift is held. Alt scales around the centre.
 * @param {Box} box
 * @param {string} handle a compass point, such as "ne"
 * @param {Point} from
 * @param {Pointer} pointer
 */
function scaling(box, handle, from, { page, shift, alt }) {
  const { width, height } = sizeOf(box);
  const side = (/** @type {string} */ plus, /** @type {string} */ minus) =>
    Number(handle.includes(plus)) - Number(handle.includes(minus));
  const centre = centreOf(box);
  const toHandle = { x: (side("e", "w") * width) / 2, y: (side("s", "n") * height) / 2 };
  const origin = alt ? centre : { x: centre.x - toHandle.x, y: centre.y - toHandle.y };
  const arm = { x: centre.x + toHandle.x - origin.x, y: centre.y + toHandle.y - origin.y };
  const pull = { x: page.x - from.x, y: page.y - from.y };

  if (handle.length === 2 && !shift) {
    const length = Math.hypot(arm.x, arm.y);
    const factor = stretch(length, (pull.x * arm.x + pull.y * arm.y) / length);
    return scaleAbout(origin, factor, factor);
  }
  return scaleAbout(origin, stretch(arm.x, pull.x), stretch(arm.y, pull.y));
}

/** The factor that lengthens `arm` by `pull`. @param {number} arm @param {number} pull */
function stretch(arm, pull) {
  if (Math.abs(arm) < FLAT_MM) return 1;
  const factor = 1 + pull / arm;
  return Math.abs(factor) < MIN_FACTOR ? MIN_FACTOR : factor;
}
