// Dragging a card onto the page, by pointer events, since touch has no native drag and drop.

/** @import {App} from "../app.js" */
/** @import {Variation} from "../types.js" */
import { boxAt, distance, sizeOf } from "../lib/box.js";
import { find, findSvg, placeOn } from "../lib/dom.js";
import { showPicture } from "../lib/picture.js";
import { place } from "./actions.js";

const DRAG_PX = 8; // a press that moves less is a click
const CARRIED_PX = 120; // its size until it is over the page, where it shows at its true size

/**
 * @param {App} app
 * @param {HTMLElement} card
 * @param {() => Variation | undefined} shown
 * @param {() => void} click what a press that was no drag does
 */
export function dragToPage(app, card, shown, click) {
  let dragged = false;
  card.addEventListener("click", (event) => {
    // A click from the keyboard has no press before it.
    if (!dragged || event.detail === 0) click();
  });
  card.addEventListener("pointerdown", (press) => {
    const variation = shown();
    if (!variation || press.button !== 0) return;
    dragged = false;
    card.setPointerCapture(press.pointerId);
    const listening = new AbortController();
    const stop = () => {
      listening.abort();
      find("#carried").hidden = true;
    };
    const { signal } = listening;
    /** @param {PointerEvent} event */
    const move = (event) => {
      dragged ||= distance(event, press) > DRAG_PX;
      if (dragged) carry(app, variation, event);
    };
    /** @param {PointerEvent} event */
    const drop = (event) => {
      const at = dragged && pagePointOf(app, event);
      if (at) place(app, variation, at);
      stop();
    };
    card.addEventListener("pointermove", move, { signal });
    card.addEventListener("pointerup", drop, { signal });
    card.addEventListener("pointercancel", stop, { signal });
    window.addEventListener("keydown", ({ key }) => key === "Escape" && stop(), { signal });
  });
}

/** @param {App} app @param {Variation} variation @param {PointerEvent} event */
function carry(app, { box, paint }, event) {
  const carried = find("#carried");
  const { width, height } = sizeOf(box);
  const longest = Math.max(width, height);
  const overPage = pagePointOf(app, event) !== null;
  const scale = overPage ? app.camera.scale.value : CARRIED_PX / longest;
  if (carried.hidden || carried.hasAttribute("data-over-page") !== overPage) {
    showPicture(findSvg("svg", carried), paint, box, longest * scale);
  }
  carried.toggleAttribute("data-over-page", overPage);
  placeOn(carried, boxAt(event, { width: width * scale, height: height * scale }));
  carried.hidden = false;
}

/** Null when the pointer is not over the canvas. @param {App} app @param {PointerEvent} event */
function pagePointOf({ camera }, { x, y }) {
  const { left, top, right, bottom } = find("#canvas").getBoundingClientRect();
  if (x < left || x > right || y < top || y > bottom) return null;
  return camera.toPage({ x: x - left, y: y - top });
}
