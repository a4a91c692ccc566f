// The eraser, for whole strokes or the parts under it. The server erases as the trail arrives.

/** @import {App} from "../app.js" */
/** @import {Point} from "../types.js" */
/** @import {Pointer} from "./toolbox.js" */
import { around, distance, grown } from "../lib/box.js";
import { find, findInput, placeOn } from "../lib/dom.js";
import { bindSlider } from "../lib/fields.js";
import { newId } from "../lib/random.js";
import { Refusal } from "../lib/refusal.js";
import { preference } from "../lib/signals.js";

// A finger that has moved less may be the first of a two-finger tap, and must erase nothing yet.
const TOUCH_SLOP_PX = 12;

/** @param {App} app */
export function addEraser(app) {
  const whole = preference("eraseWhole", true);
  const radiusPx = preference("eraserRadius", 10);
  const ring = find("#eraser-ring");
  const hover = (/** @type {Pointer} */ { screen }) =>
    placeOn(ring, grown(around([screen]), radiusPx.value));

  app.tools.add("eraser", {
    keys: ["E"],
    enter: () => app.selection.set([]),
    hover,
    press(pointer) {
      // Offline, nothing would show of what is erased until it was too late to stop.
      if (!app.connection.online.value) return void app.notify(Refusal.offline().message);
      const settings = { radius: radiusPx.value * app.camera.pixelMm, whole: whole.value };
      return new Erasing(app, pointer, settings, hover);
    },
  });

  const mode = (/** @type {boolean} */ value) => ({
    run: () => {
      whole.value = value;
    },
    pressed: () => whole.value === value,
  });
  app.commands.add("Tools", { "erase-whole": mode(true), "erase-parts": mode(false) });
  bindSlider(
    findInput("#eraser-size"),
    () => radiusPx.value,
    (value) => {
      radiusPx.value = value;
    },
  );
}

class Erasing {
  /** What has not been sent yet. @type {Point[]} */
  #trail = [];
  /** The last point sent, where the next stretch starts. @type {Point[]} */
  #joint = [];
  #waiting = false;
  /** Where a finger landed, while it has not moved far. @type {Point | null} */
  #landed;
  #drawing;
  #fields;
  #showRing;

  /**
   * @param {App} app
   * @param {Pointer} pointer
   * @param {{radius: number, whole: boolean}} settings
   * @param {(pointer: Pointer) => void} showRing
   */
  constructor({ drawing }, pointer, settings, showRing) {
    this.#drawing = drawing;
    this.#fields = { ...settings, gesture: newId() };
    this.#showRing = showRing;
    this.#landed = pointer.type === "touch" ? pointer.screen : null;
    this.move(pointer);
  }

  /** @param {Pointer} pointer */
  move(pointer) {
    this.#showRing(pointer);
    this.#trail.push(...pointer.samples);
    if (this.#landed && distance(this.#landed, pointer.screen) < TOUCH_SLOP_PX) return;
    this.#landed = null;
    if (!this.#waiting) this.#send();
  }

  finish() {
    this.#send();
  }

  cancel() {
    this.#trail = [];
  }

  /** What gathers while the server is busy goes as one stretch, so the eraser never falls behind. */
  async #send() {
    if (!this.#trail.length) return;
    const trail = [...this.#joint, ...this.#trail.splice(0)];
    this.#joint = trail.slice(-1);
    this.#waiting = true;
    await this.#drawing.edit("erase", {
      ...this.#fields,
      points: trail.flatMap(({ x, y }) => [x, y]),
    });
    this.#waiting = false;
    await this.#send();
  }
}
