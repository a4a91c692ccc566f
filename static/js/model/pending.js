// How edits that the server has not answered yet are shown in the meantime.

/** @import {Edit, Ink} from "../types.js" */

/**
 * @param {Edit[]} edits oldest first
 */
export function preview(edits) {
  const { steps, undone } = replay(edits);
  const done = steps.flat();
  const ink = /** @type {(Edit & Ink)[]} */ (done.filter((edit) => edit.op === "draw"));
  /** @type {Set<string>} */
  const removed = new Set(done.flatMap((edit) => (edit.op === "remove" ? edit.ids : [])));
  /** @type {Map<string, DOMMatrix>} */
  const moved = new Map();
  for (const edit of done.filter(({ op, copy }) => op === "transform" && !copy)) {
    const matrix = new DOMMatrix(edit.matrix);
    // Strokes that have moved alike keep sharing one matrix.
    const after = new Map();
    for (const id of edit.ids) {
      const before = moved.get(id);
      if (!after.has(before)) after.set(before, matrix.multiply(before));
      moved.set(id, after.get(before));
    }
  }
  return { ink, removed, moved, canUndo: steps.length > 0, canRedo: undone.length > 0 };
}

/** Follows undo and redo among the edits, so that both work on ink drawn offline. @param {Edit[]} edits */
function replay(edits) {
  /** @type {Edit[][]} */
  const steps = [];
  /** @type {Edit[][]} */
  const undone = [];
  for (const edit of edits) {
    if (edit.op === "undo") undone.push(...steps.splice(-1));
    else if (edit.op === "redo") steps.push(...undone.splice(-1));
    else {
      undone.length = 0;
      const last = steps.at(-1);
      if (last && edit.gesture && last[0].gesture === edit.gesture) last.push(edit);
      else steps.push([edit]);
    }
  }
  return { steps, undone };
}
