// The boxes over the picture: showing them, and picking, drawing and adjusting them.

/** @import {Box, Point} from "../types.js" */
/** @import {Region} from "./regions.js" */
/** @import {Scan} from "./scan.js" */
import { around, clamp, distance } from "../lib/box.js";
import { find, findInput, instantiate } from "../lib/dom.js";
import { keyedList } from "../lib/keyed-list.js";
import { effect } from "../lib/signals.js";
import { areaOf } from "./regions.js";

const DRAG_PX = 6; // a shorter drag is a click
const KEY_STEP = 0.01; // of the picture's side
/** @type {Record<string, [axis: number, direction: number]>} */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [1, -1], ArrowDown: [1, 1] };

/** @param {Scan} scan @param {() => unknown} onDoubleClick */
export function showBoxes(scan, onDoubleClick) {
  const show = keyedList(
    find("#scan-boxes"),
    (/** @type {Region} */ { key }) => key,
    ({ key }) => createBox(scan, key, onDoubleClick),
  );
  effect(() => show(scan.regions.all.value));
  watchDrags(scan);
}

/** @param {Scan} scan @param {number} key @param {() => unknown} onDoubleClick */
function createBox(scan, key, onDoubleClick) {
  const { regions } = scan;
  const element = instantiate("scan-box");
  const [button, tick] = [find(".pick", element), findInput("input", element)];
  element.dataset.key = String(key);
  button.addEventListener("click", ({ shiftKey, ctrlKey, metaKey }) => {
    if (shiftKey || ctrlKey || metaKey) regions.toggle(key);
    else regions.pickOnly(key);
  });
  button.addEventListener("dblclick", onDoubleClick);
  button.addEventListener("keydown", (event) => nudge(scan, key, event));
  tick.addEventListener("change", () => regions.toggle(key));

  /** @param {Region} region */
  function update(region) {
    const [width, height] = scan.size.peek();
    const [left, top, right, bottom] = region.box;
    const shares = [top / height, 1 - right / width, 1 - bottom / height, left / width];
    element.style.inset = shares.map((share) => `${100 * share}%`).join(" ");
    // A smaller box lies on top, so that one inside another can be reached.
    element.style.zIndex = String(Math.round(width * height - areaOf(region)));
    const number = regions.all.peek().indexOf(region) + 1;
    button.ariaLabel = `Drawing ${number}`;
    button.ariaPressed = String(region.picked);
    tick.ariaLabel = `Include drawing ${number}`;
    tick.checked = region.picked;
  }
  return { element, update };
}

/** @param {Scan} scan @param {number} key */
const boxOf = (scan, key) => scan.regions.all.value.find((region) => region.key === key)?.box;

/** @param {Scan} scan @param {number} key @param {KeyboardEvent} event */
function nudge(scan, key, event) {
  const box = boxOf(scan, key);
  if (!box || !(event.key in ARROWS)) return;
  event.preventDefault();
  const [axis, direction] = ARROWS[event.key];
  const [side, extent] = [event.shiftKey ? axis : axis + 2, scan.size.value[axis]];
  const moved = clamp(box[side] + Math.round(direction * KEY_STEP * extent), 0, extent);
  const nudged = /** @type {Box} */ (box.with(side, moved));
  if (nudged[axis] < nudged[axis + 2]) scan.regions.resize(key, nudged);
}

/** A drag from a corner moves that corner; any other drag draws a new box. @param {Scan} scan */
function watchDrags(scan) {
  const sheet = find("#scan-sheet");
  /** @param {Point} client */
  function toPicture({ x, y }) {
    const [{ left, top, width, height }, size] = [sheet.getBoundingClientRect(), scan.size.value];
    return {
      x: Math.round(clamp((x - left) / width, 0, 1) * size[0]),
      y: Math.round(clamp((y - top) / height, 0, 1) * size[1]),
    };
  }

  sheet.addEventListener("pointerdown", (press) => {
    if (press.button || !press.isPrimary) return;
    let { key, anchor } = grabbed(scan, press.target) ?? { anchor: toPicture(press) };
    const listening = new AbortController();
    const { signal } = listening;
    /** @param {PointerEvent} move */
    function follow(move) {
      if (move.pointerId !== press.pointerId) return;
      if (!scan.dragging.value && distance(move, press) < DRAG_PX) return;
      sheet.setPointerCapture(move.pointerId); // which also keeps the drag from ending in a click
      scan.dragging.value = true;
      const box = around([anchor, toPicture(move)]);
      if (key === undefined) key = scan.regions.add(box);
      else scan.regions.resize(key, box);
    }
    function finish() {
      listening.abort();
      scan.dragging.value = false;
    }
    window.addEventListener("pointermove", follow, { signal });
    window.addEventListener("pointerup", finish, { signal });
    window.addEventListener("pointercancel", finish, { signal });
  });
}

/**
 * If a corner is pressed: its box, and the opposite corner.
 * @param {Scan} scan
 * @param {EventTarget | null} target
 * @returns {{key?: number, anchor: Point} | undefined}
 */
function grabbed(scan, target) {
  if (!(target instanceof HTMLElement && target.dataset.sides)) return;
  const key = Number(target.parentElement?.dataset.key);
  const [x, y] = target.dataset.sides.split(" ").map((side) => (Number(side) + 2) % 4);
  const box = boxOf(scan, key);
  return box && { key, anchor: { x: box[x], y: box[y] } };
}
