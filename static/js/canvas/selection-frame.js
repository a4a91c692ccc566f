// Marks the selection with a frame and handles, and the strokes that are locked against variation.

/** @import {App} from "../app.js" */
/** @import {Stroke} from "../types.js" */
import { grown, mapped, sizeOf } from "../lib/box.js";
import { find, findSvg, placeOn } from "../lib/dom.js";
import { computed, effect } from "../lib/signals.js";
import { millimetres } from "../lib/words.js";
import { wholeOf } from "../model/selection.js";
import { strokeList } from "./ink.js";

export const FRAME_GAP_PX = 8; // keeps the handles off the ink, even around a dot
const MAX_TRACED_STROKES = 500; // past this the frame says enough, and tracing would slow a drag

/** @param {App} app */
export function showSelection({ camera, drawing, selection, tools }) {
  const [frame, size] = [find("#selection-frame"), find("#selection-size")];
  effect(() => {
    const [resting, matrix] = [selection.box.value, selection.drag.value?.matrix];
    const turning = Boolean(matrix?.b);
    frame.hidden = !resting || turning;
    if (!resting) return;
    const box = matrix ? mapped(resting, matrix) : resting;
    placeOn(frame, grown(camera.toScreen(box), FRAME_GAP_PX));
    size.textContent = millimetres(sizeOf(box));
  });

  const showTraced = strokeList(findSvg("#traced"));
  const showLocked = strokeList(findSvg("#locked"));
  const dragging = computed(() => selection.drag.value !== null);
  effect(() => {
    const { moved } = drawing.pending.value;
    const selected = selection.strokes.value;
    const framed = selected.length > MAX_TRACED_STROKES || isOneGroup(selected);
    showTraced(dragging.value || framed ? [] : selected, moved);
    const marking = tools.name.value === "select" && !dragging.value;
    showLocked(marking ? drawing.editable.value.filter((stroke) => stroke.locked) : [], moved);
  });
}

/** Its frame says enough, and untraced it keeps its own colours. @param {readonly Stroke[]} strokes */
function isOneGroup(strokes) {
  return strokes.length > 1 && strokes.every(({ groups }) => groups[0] === wholeOf(strokes[0]));
}
