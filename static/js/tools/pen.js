// The pen. Ink shows at once, streams to other windows, and goes to be fitted when the pen lifts.

/** @import {App} from "../app.js" */
/** @import {Ink} from "../types.js" */
/** @import {Pointer, Sample} from "./toolbox.js" */
import { distance } from "../lib/box.js";
import { find, findInput } from "../lib/dom.js";
import { bindSlider } from "../lib/fields.js";
import { newId } from "../lib/random.js";
import { batch, effect, preference } from "../lib/signals.js";
import { percent } from "../lib/words.js";
import { SteadyLine } from "./steady-line.js";

const MAX_STEADYING_PX = 40;
const RULER_STEP = Math.PI / 4;
const RULER_PULL = (3 * Math.PI) / 180; // a straight line this near to a step is meant to be on it

/** @param {App} app */
export function addPen(app) {
  const steadying = preference("steadying", 0.1);
  bindSlider(
    findInput("#steadying"),
    () => steadying.value,
    (value) => {
      steadying.value = value;
    },
  );
  effect(() => {
    find("#steadying-value").textContent = percent(steadying.value);
  });

  app.tools.add("pen", {
    keys: ["P", "B", "D"],
    enter: () => app.selection.set([]),
    press(pointer) {
      const layer = app.drawing.activeLayer.value;
      if (layer) return new Inking(app, pointer, layer.id, steadying.value);
      app.notify("Every layer is hidden or locked. Show or unlock one in Layers to draw.");
      return undefined;
    },
  });
}

class Inking {
  #id = newId();
  #streamed = 0;
  /** The far end of a straight stretch, while Shift is held. @type {Sample | null} */
  #ruled = null;
  #app;
  #layer;
  #line;
  #pressed;
  #pixelMm;

  /** @param {App} app @param {Pointer} pointer @param {string} layer @param {number} steadying */
  constructor(app, pointer, layer, steadying) {
    this.#app = app;
    this.#layer = layer;
    this.#pixelMm = app.camera.pixelMm;
    this.#pressed = pointer.type === "pen";
    this.#line = new SteadyLine(steadying * MAX_STEADYING_PX * this.#pixelMm);
    this.#line.extend(pointer.samples);
    this.#show();
  }

  /** @param {Pointer} pointer */
  move({ samples, shift }) {
    if (shift) {
      this.#ruled = ruled(
        this.#line.samples[this.#line.samples.length - 1],
        samples[samples.length - 1],
      );
    } else {
      this.#line.extend(this.#ruled ? [this.#ruled, ...samples] : samples);
      this.#ruled = null;
    }
    this.#show();
  }

  finish() {
    const { drawing, wetInk } = this.#app;
    batch(() => {
      drawing.edit("draw", {
        id: this.#id,
        gesture: this.#id, // so that its mirrored copies can join its undo step
        layer: this.#layer,
        pixel: this.#pixelMm,
        ...wetInk.value,
      });
      wetInk.value = null;
    });
  }

  cancel() {
    this.#stream([], true);
    this.#app.wetInk.value = null;
  }

  #show() {
    const { samples, settled } = this.#line;
    this.#app.wetInk.value = this.#ink(this.#ruled ? [...samples, this.#ruled] : samples);
    if (settled > this.#streamed) this.#stream(samples.slice(this.#streamed, settled));
    this.#streamed = settled;
  }

  /** @param {Sample[]} samples */
  #stream(samples, end = false) {
    this.#app.connection.tell("ink", {
      id: this.#id,
      layer: this.#layer,
      end,
      ...this.#ink(samples),
    });
  }

  /** @param {Sample[]} samples @returns {Ink} */
  #ink(samples) {
    return {
      points: samples.flatMap(({ x, y }) => [rounded(x), rounded(y)]),
      pressure: this.#pressed ? samples.map((sample) => rounded(sample.pressure)) : undefined,
      style: this.#app.style.value,
    };
  }
}

/** To a micrometre, which keeps messages and the outbox small. @param {number} value */
const rounded = (value) => Math.round(value * 1000) / 1000;

/** The end of a straight line toward the pen. @param {Sample} from @param {Sample} to @returns {Sample} */
function ruled(from, to) {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const step = Math.round(angle / RULER_STEP) * RULER_STEP;
  if (Math.abs(angle - step) > RULER_PULL) return to;
  const length = distance(from, to);
  return { ...to, x: from.x + length * Math.cos(step), y: from.y + length * Math.sin(step) };
}
