// Paints the drawing's strokes.

/** @import {App} from "../app.js" */
/** @import {Stroke} from "../types.js" */
import { createSvg, findSvg } from "../lib/dom.js";
import { keyedList } from "../lib/keyed-list.js";
import { paintInto } from "../lib/picture.js";
import { computed, effect } from "../lib/signals.js";

// More than this wait for the server under one matrix. One each would take the browser seconds.
const MANY_STROKES = 500;

/**
 * Returns a function that shows strokes in a group, each under its matrix if it has one.
 * @param {Element} parent
 * @returns {(strokes: readonly Stroke[], moved: Map<string, DOMMatrix>) => void}
 */
export function strokeList(parent) {
  const show = keyedList(
    parent,
    (/** @type {Stroke & {matrix?: DOMMatrix}} */ stroke) => stroke.id,
    () => {
      const element = createSvg("g");
      /** @type {Stroke["paint"] | undefined} */
      let painted;
      return {
        element,
        update({ paint, matrix }) {
          if (paint !== painted) paintInto(element, paint);
          painted = paint;
          if (matrix) element.setAttribute("transform", String(matrix));
          else element.removeAttribute("transform");
        },
      };
    },
  );
  return (strokes, moved) =>
    show(strokes.map((s) => (moved.has(s.id) ? { ...s, matrix: moved.get(s.id) } : s)));
}

/** @param {App} app */
export function showInk({ drawing, selection }) {
  const lifted = findSvg("#lifted");
  const [showResting, showLifted] = [strokeList(findSvg("#ink")), strokeList(lifted)];
  const dragging = computed(() => selection.drag.value !== null);
  const copying = computed(() => Boolean(selection.drag.value?.copy));
  /** The one matrix under which many strokes wait for the server, if there is one. */
  const landing = computed(() => {
    const { moved } = drawing.pending.value;
    const [matrix, other] = new Set(moved.values());
    return moved.size > MANY_STROKES && !other ? matrix : undefined;
  });

  // Dragged strokes move to a sheet of their own, so that the rest is not painted on every frame.
  effect(() => {
    const { removed, moved } = drawing.pending.value;
    const shown = drawing.visible.value.filter(({ id }) => !removed.has(id));
    const waiting = landing.value ? shown.filter(({ id }) => moved.has(id)) : [];
    const aloft = dragging.value ? selection.strokes.value : waiting;
    const away = new Set(copying.value ? [] : aloft);
    showResting(
      shown.filter((stroke) => !away.has(stroke)),
      moved,
    );
    showLifted(aloft, dragging.value ? moved : new Map());
  });
  effect(() => {
    lifted.setAttribute("transform", String(selection.drag.value?.matrix ?? landing.value ?? ""));
  });
}
