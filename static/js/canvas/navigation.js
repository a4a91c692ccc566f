// Panning and zooming with any tool in hand.

/** @import {Camera} from "./camera.js" */
import { clamp } from "../lib/box.js";
import { isTaken } from "../lib/keys.js";
import { signal } from "../lib/signals.js";

const LINE_PX = 16;
const ZOOM_PER_PX = 0.01;
const MAX_ZOOM_PX = 20; // a wheel's notch reports 100 or more, where a trackpad's pinch reports 2

/** The wheel pans; with Mod, which is also how a trackpad reports a pinch, it zooms.
 * @param {HTMLElement} canvas @param {Camera} camera */
export function followWheel(canvas, camera) {
  /** @param {WheelEvent} event */
  function turn(event) {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PX;
    const [x, y] = [event.deltaX * unit, event.deltaY * unit];
    if (event.ctrlKey || event.metaKey) {
      const { left, top } = canvas.getBoundingClientRect();
      const at = { x: event.clientX - left, y: event.clientY - top };
      camera.move(at, at, Math.exp(-clamp(y, -MAX_ZOOM_PX, MAX_ZOOM_PX) * ZOOM_PER_PX));
    } else {
      camera.move(event.shiftKey && !x ? { x: y, y: 0 } : { x, y }, { x: 0, y: 0 });
    }
  }
  canvas.addEventListener("wheel", turn, { passive: false });
}

/** A signal that is true while the space bar is held for panning. */
export function followSpaceBar() {
  const held = signal(false);
  // Space still presses a button that was reached with Tab, but not one that was last clicked.
  let tabbing = false;
  const letGo = () => {
    held.value = false;
  };

  window.addEventListener("pointerdown", () => {
    tabbing = false;
  });
  window.addEventListener("keydown", (event) => {
    tabbing ||= event.key === "Tab";
    if (event.code !== "Space" || isTaken(event)) return;
    if (tabbing && event.target !== document.body) return;
    event.preventDefault();
    held.value = true;
  });
  window.addEventListener("keyup", (event) => {
    if (event.code !== "Space" || !held.value) return;
    event.preventDefault();
    letGo();
  });
  window.addEventListener("blur", letGo);
  return held;
}
