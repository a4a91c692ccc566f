// Turns pointer events on the canvas into one gesture at a time for the tool in hand.

/** @import {App} from "../app.js" */
/** @import {Gesture, Pointer} from "../tools/toolbox.js" */
import { distance } from "../lib/box.js";
import { find } from "../lib/dom.js";
import { effect, preference } from "../lib/signals.js";
import { openContextMenu } from "./context-menu.js";
import { Fingers } from "./fingers.js";
import { followSpaceBar, followWheel } from "./navigation.js";

const [MAIN_BUTTON, MIDDLE_BUTTON, MENU_BUTTON, ERASER_END] = [0, 1, 2, 5];
const CLICK_SLOP_PX = 10;
const PALM_MS = 300; // a touch this soon after the pen lifts is the hand that holds it

/** @param {App} app */
export function routePointers(app) {
  const canvas = find("#canvas");
  const router = new Router(app, canvas);
  canvas.addEventListener("pointerdown", (event) => router.press(event));
  canvas.addEventListener("pointermove", (event) => router.move(event));
  canvas.addEventListener("pointerup", (event) => router.release(event));
  canvas.addEventListener("pointercancel", (event) => router.release(event));
  window.addEventListener("pagehide", () => router.finish());
  // Capturing, because a key in mid-gesture is not a command: Delete would pull the strokes from
  // under a drag, and Escape here means only "not this gesture".
  window.addEventListener("keydown", (event) => router.key(event), { capture: true });

  // iPadOS takes a quick second stroke for a double tap, and a held pen for a callout.
  for (const type of ["touchstart", "contextmenu"]) {
    canvas.addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
  followWheel(canvas, app.camera);
  passDragsThrough(find("#welcome"), router);
}

/** A stroke that happens to begin on a sample is still a stroke. @param {HTMLElement} cover @param {Router} router */
function passDragsThrough(cover, router) {
  /** @type {PointerEvent | null} */
  let press = null;
  cover.addEventListener("pointerdown", (event) => {
    press = event;
  });
  window.addEventListener("pointerup", () => {
    press = null;
  });
  window.addEventListener("pointermove", (event) => {
    if (press?.pointerId !== event.pointerId || distance(press, event) < CLICK_SLOP_PX) return;
    router.press(press);
    router.move(event);
    press = null;
  });
}

class Router {
  /** Null until a pen is seen; from then on fingers pan, unless the user says otherwise. */
  #fingersDraw = preference("fingersDraw", /** @type {boolean | null} */ (null));
  /** @type {{id: number, gesture: Gesture, pointer: Pointer} | null} */
  #active = null;
  #penLiftedAt = -Infinity;
  #spaceHeld = followSpaceBar();
  #app;
  #canvas;
  #fingers;

  /** @param {App} app @param {HTMLElement} canvas */
  constructor(app, canvas) {
    this.#app = app;
    this.#canvas = canvas;
    this.#fingers = new Fingers(app);
    app.commands.add("Tools", {
      "fingers-draw": {
        run: () => {
          this.#fingersDraw.value = !this.#fingersDraw.value;
        },
        pressed: () => Boolean(this.#fingersDraw.value),
      },
    });
    effect(() => {
      find("#finger-switch").hidden = this.#fingersDraw.value === null;
      canvas.dataset.tool = this.#spaceHeld.value ? "hand" : app.tools.name.value;
    });
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (!this.#app.drawing.id.value) return;
    // Commits a half-typed field first, and gives the keys back to the canvas.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const pointer = this.#read(event);
    if (pointer.type === "pen") this.#yieldToPen();
    if (pointer.type === "touch" && !this.#touchIsForTool(event, pointer)) return;
    const name = this.#toolFor(event.button);
    if (!name || this.#active) return;

    const gesture = this.#app.tools.press(name, pointer);
    if (!gesture) return;
    this.#active = { id: event.pointerId, gesture, pointer };
    this.#canvas.setPointerCapture(event.pointerId);
    this.#canvas.dataset.gesture = name;
  }

  /** @param {PointerEvent} event */
  move(event) {
    const pointer = this.#read(event);
    const active = this.#active?.id === event.pointerId ? this.#active : null;
    this.#fingers.move(event.pointerId, pointer.screen, !this.#active);
    if (active) {
      active.pointer = pointer;
      active.gesture.move(pointer);
    } else if (!this.#active && pointer.type !== "touch") this.#app.tools.hover(pointer);
  }

  /** @param {PointerEvent} event */
  release(event) {
    if (event.pointerType === "pen") this.#penLiftedAt = event.timeStamp;
    if (this.#active?.id === event.pointerId) this.finish();
    // On release, because the release after a press would dismiss the menu again.
    else if (event.button === MENU_BUTTON) openContextMenu(this.#app, this.#read(event), event);
    this.#fingers.lift(event);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (!this.#active || event.code === "Space") return;
    event.preventDefault();
    if (event.key === "Escape") this.#end()?.cancel();
  }

  finish() {
    this.#end()?.finish();
  }

  #end() {
    const gesture = this.#active?.gesture;
    this.#active = null;
    delete this.#canvas.dataset.gesture;
    return gesture;
  }

  /** Whatever touched the glass just before the pen was the palm. */
  #yieldToPen() {
    this.#fingersDraw.value ??= false;
    if (this.#active?.pointer.type === "touch") this.#end()?.cancel();
    this.#fingers.forget();
  }

  /** @param {PointerEvent} event @param {Pointer} pointer */
  #touchIsForTool(event, pointer) {
    const penInUse = this.#active?.pointer.type === "pen";
    if (penInUse || event.timeStamp - this.#penLiftedAt < PALM_MS) return false;
    this.#fingers.land(event, pointer.screen);
    if (this.#fingers.count === 1) return this.#fingersDraw.value !== false;
    if (this.#active?.pointer.type === "touch") this.#end()?.cancel();
    return false;
  }

  /** @param {number} button */
  #toolFor(button) {
    if (button === ERASER_END) return "eraser";
    if (button === MIDDLE_BUTTON || this.#spaceHeld.value) return "hand";
    return button === MAIN_BUTTON ? this.#app.tools.name.value : null;
  }

  /** @param {PointerEvent} event @returns {Pointer} */
  #read(event) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    const onScreen = (/** @type {PointerEvent} */ e) => ({
      x: e.clientX - left,
      y: e.clientY - top,
    });
    const { camera } = this.#app;
    // Plain-HTTP pages have no coalesced events, and without them a fast stroke turns angular.
    const coalesced = event.getCoalescedEvents?.() ?? [];
    return {
      type: event.pointerType,
      screen: onScreen(event),
      page: camera.toPage(onScreen(event)),
      samples: (coalesced.length ? coalesced : [event]).map((sample) => ({
        ...camera.toPage(onScreen(sample)),
        pressure: sample.pressure,
      })),
      shift: event.shiftKey,
      alt: event.altKey,
      mod: event.ctrlKey || event.metaKey,
      handle: event.target instanceof HTMLElement ? event.target.dataset.handle : undefined,
    };
  }
}
