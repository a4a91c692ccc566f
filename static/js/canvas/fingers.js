// Touches that no tool is using: they pan and pinch, and tap to undo (two) or redo (three).

/** @import {App} from "../app.js" */
/** @import {Point} from "../types.js" */
import { around, centreOf, distance } from "../lib/box.js";
import { find } from "../lib/dom.js";

const TAP_MS = 350;
const TAP_SLOP_PX = 12;
/** @type {Record<number, string>} */
const TAP_COMMANDS = { 2: "undo", 3: "redo" };

export class Fingers {
  /** @type {Map<number, {landed: Point, now: Point}>} */
  #down = new Map();
  /** While the touches may still turn out to be a tap. @type {{at: number, fingers: number} | null} */
  #tap = null;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  get count() {
    return this.#down.size;
  }

  /** @param {PointerEvent} event @param {Point} screenPoint */
  land({ pointerId, timeStamp, isPrimary }, screenPoint) {
    // A first finger means no others are down, even if one's lifting was never reported.
    if (isPrimary) this.forget();
    if (!this.count) this.#tap = { at: timeStamp, fingers: 0 };
    this.#down.set(pointerId, { landed: screenPoint, now: screenPoint });
    if (this.#tap) this.#tap.fingers = Math.max(this.#tap.fingers, this.count);
  }

  /** @param {number} id @param {Point} screenPoint @param {boolean} steers whether the view follows */
  move(id, screenPoint, steers) {
    const finger = this.#down.get(id);
    if (!finger) return;
    const before = this.#grip();
    finger.now = screenPoint;
    if (distance(finger.landed, screenPoint) > TAP_SLOP_PX) this.#tap = null;
    if (!steers || this.#tap) return;
    const after = this.#grip();
    const zoom = before.spread && after.spread ? after.spread / before.spread : 1;
    this.#app.camera.move(before.centre, after.centre, zoom);
  }

  /** @param {PointerEvent} event */
  lift({ pointerId, timeStamp, type }) {
    if (!this.#down.delete(pointerId)) return;
    if (type === "pointercancel") this.#tap = null;
    if (this.count || !this.#tap || timeStamp - this.#tap.at > TAP_MS) return;
    const command = TAP_COMMANDS[this.#tap.fingers];
    if (command) find(`[data-command="${command}"]`).click();
  }

  forget() {
    this.#down.clear();
  }

  #grip() {
    const points = Array.from(this.#down.values(), (finger) => finger.now);
    const centre = centreOf(around(points));
    return { centre, spread: Math.max(...points.map((point) => distance(point, centre))) };
  }
}
