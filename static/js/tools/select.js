// The select tool: click or frame strokes, and drag them or their handles.

/** @import {App} from "../app.js" */
/** @import {Gesture, Pointer} from "./toolbox.js" */
import { strokeAt } from "../canvas/hit.js";
import { FRAME_GAP_PX } from "../canvas/selection-frame.js";
import { around, contains, distance, grown } from "../lib/box.js";
import { find, placeOn } from "../lib/dom.js";
import { Transforming } from "./transforming.js";

const REACH_PX = { fine: 5, touch: 12 };
const DRAG_PX = { fine: 3, touch: 12 }; // a press that moves less is a click

/** @param {Pointer} pointer */
const precisionOf = ({ type }) => (type === "touch" ? "touch" : "fine");

/** Whether a press has moved too far to be a click. @param {Pointer} start @param {Pointer} pointer */
export const isDrag = (start, pointer) =>
  distance(pointer.screen, start.screen) > DRAG_PX[precisionOf(pointer)];

/** @param {App} app */
export function addSelect(app) {
  const canvas = find("#canvas");
  app.tools.add("select", {
    keys: ["V"],
    press: (pointer) => new Pointing(app, pointer),
    hover(pointer) {
      const movable = isInFrame(app, pointer) || strokeUnder(app, pointer) !== undefined;
      canvas.toggleAttribute("data-movable", movable);
    },
  });
}

/** @param {App} app @param {Pointer} pointer */
export function strokeUnder({ camera, drawing }, pointer) {
  const reach = REACH_PX[precisionOf(pointer)];
  return strokeAt(drawing.editable.value, pointer.page, reach, camera.scale.value);
}

/** @param {App} app @param {Pointer} pointer */
export function isInFrame({ camera, selection }, { screen }) {
  const box = selection.box.value;
  return box !== null && contains(grown(camera.toScreen(box), FRAME_GAP_PX), around([screen]));
}

/** A press that is a click until it moves, and then hands over to the drag that it begins. */
class Pointing {
  /** @type {Gesture | null} */
  #drag = null;
  #app;
  #start;
  /** What a click here selects. With Mod, it reaches a single stroke inside a group. */
  #hit;

  /** @param {App} app @param {Pointer} start */
  constructor(app, start) {
    this.#app = app;
    this.#start = start;
    const stroke = strokeUnder(app, start);
    if (!stroke) this.#hit = /** @type {string[]} */ ([]);
    else this.#hit = start.mod ? [stroke.id] : app.selection.withGroups([stroke]);
  }

  /** @param {Pointer} pointer */
  move(pointer) {
    if (isDrag(this.#start, pointer)) this.#drag ??= this.#beginDrag();
    this.#drag?.move(pointer);
  }

  finish() {
    if (this.#drag) this.#drag.finish();
    else if (!this.#start.handle) this.#click();
  }

  cancel() {
    this.#drag?.cancel();
  }

  #click() {
    const { selection } = this.#app;
    if (!this.#start.shift) return selection.set(this.#hit);
    const ids = new Set(selection.ids.value);
    const had = this.#hit.every((id) => ids.has(id));
    for (const id of this.#hit) had ? ids.delete(id) : ids.add(id);
    selection.set(ids);
  }

  #beginDrag() {
    const [app, start] = [this.#app, this.#start];
    const selected = new Set(app.selection.ids.value);
    const onOther = this.#hit.length > 0 && !this.#hit.some((id) => selected.has(id));
    if (onOther && !start.handle) this.#click();
    const onSelection = start.handle || this.#hit.length || (isInFrame(app, start) && !start.shift);
    const box = app.selection.box.value;
    return box && onSelection ? new Transforming(app, start, box) : framing(app, start);
  }
}

/** Selects what lies wholly inside a dragged frame. @param {App} app @param {Pointer} start @returns {Gesture} */
function framing({ camera, drawing, selection }, start) {
  const marquee = find("#marquee");
  const before = selection.ids.value;
  const finish = () => {
    marquee.hidden = true;
  };
  return {
    move({ page, mod }) {
      const frame = around([start.page, page]);
      placeOn(marquee, camera.toScreen(frame));
      marquee.hidden = false;
      const inside = drawing.editable.value.filter((stroke) => contains(frame, stroke.box));
      const ids = mod ? inside.map((stroke) => stroke.id) : selection.withGroups(inside);
      selection.set(start.shift ? [...before, ...ids] : ids);
    },
    finish,
    cancel() {
      finish();
      selection.set(before);
    },
  };
}
