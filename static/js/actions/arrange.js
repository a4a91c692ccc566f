// Turning, flipping, nudging, grouping and stacking the selection.

/** @import {App} from "../app.js" */
/** @import {Point} from "../types.js" */
import { centreOf, moveBy, scaleAbout, turnAbout } from "../lib/box.js";
import { isTaken } from "../lib/keys.js";
import { newId } from "../lib/random.js";
import { wholeOf } from "../model/selection.js";

const NUDGE_MM = { plain: 1, shift: 10 };
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {App} app */
export function addArrangeCommands({ commands, selection }) {
  const enabled = () => selection.any.value;
  /** @param {string} key @param {(centre: Point) => DOMMatrix} matrixAt */
  const transform = (key, matrixAt) => ({
    keys: [key],
    run: () => selection.box.value && selection.transform(matrixAt(centreOf(selection.box.value))),
    enabled,
  });
  /** @param {string} key @param {string} to */
  const order = (key, to) => ({ keys: [key], run: () => selection.edit("order", { to }), enabled });

  commands.add("Arrange", {
    turn: transform("Shift+R", (centre) => turnAbout(centre, 90)),
    "flip-across": transform("Shift+H", (centre) => scaleAbout(centre, -1, 1)),
    "flip-down": transform("Shift+V", (centre) => scaleAbout(centre, 1, -1)),
    group: {
      keys: ["Mod+G"],
      run: () => selection.edit("group"),
      enabled: () => new Set(selection.strokes.value.map(wholeOf)).size > 1,
    },
    ungroup: {
      keys: ["Mod+Shift+G"],
      run: () => selection.edit("ungroup"),
      enabled: () => selection.strokes.value.some((stroke) => stroke.groups.length),
    },
    "to-front": order("Mod+]", "front"),
    forward: order("]", "forward"),
    backward: order("[", "backward"),
    "to-back": order("Mod+[", "back"),
  });

  let gesture = "";
  document.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow || !enabled() || isTaken(event)) return;
    event.preventDefault();
    if (!event.repeat) gesture = newId(); // a held key is one undo step
    const step = event.shiftKey ? NUDGE_MM.shift : NUDGE_MM.plain;
    selection.transform(moveBy(arrow[0] * step, arrow[1] * step), { gesture });
  });
}
