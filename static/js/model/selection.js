// The selected strokes.

/** @import {Stroke} from "../types.js" */
/** @import {Drawing} from "./drawing.js" */
import { mapped, union } from "../lib/box.js";
import { computed, signal } from "../lib/signals.js";

export class Selection {
  /** Where a drag has the selection just now. The drawing changes only when the drag ends. */
  drag = signal(/** @type {{matrix: DOMMatrix, copy?: boolean} | null} */ (null));
  #chosen = signal(/** @type {ReadonlySet<string>} */ (new Set()));
  #drawing;

  /** Chosen strokes drop out while they are deleted, hidden or on a locked layer. */
  strokes = computed(() => {
    const chosen = this.#chosen.value;
    return chosen.size ? this.#drawing.editable.value.filter(({ id }) => chosen.has(id)) : NONE;
  });
  ids = computed(() => this.strokes.value.map((stroke) => stroke.id));
  any = computed(() => this.strokes.value.length > 0);

  box = computed(() => {
    if (!this.any.value) return null;
    const { moved } = this.#drawing.pending.value;
    return union(
      this.strokes.value.map(({ id, box }) => {
        const matrix = moved.get(id);
        return matrix ? mapped(box, matrix) : box;
      }),
    );
  });

  /** @param {Drawing} drawing */
  constructor(drawing) {
    this.#drawing = drawing;
  }

  /** @param {Iterable<string>} ids */
  set(ids) {
    this.#chosen.value = new Set(ids);
  }

  /** The ids of some strokes and of all that are grouped with them. @param {Stroke[]} strokes */
  withGroups(strokes) {
    const wholes = new Set(strokes.map(wholeOf));
    return this.#drawing.editable.value.filter((s) => wholes.has(wholeOf(s))).map((s) => s.id);
  }

  /** Makes an edit to the selected strokes. @param {string} op @param {object} [fields] */
  edit(op, fields) {
    return this.#drawing.edit(op, { ids: this.ids.value, ...fields });
  }

  /** @param {DOMMatrix} matrix @param {{copy?: boolean, gesture?: string}} [options] */
  async transform({ a, b, c, d, e, f }, options) {
    const { ids } = await this.edit("transform", { matrix: [a, b, c, d, e, f], ...options });
    if (options?.copy) this.set(ids);
  }
}

/** @type {readonly Stroke[]} */
const NONE = Object.freeze([]);

/** What a click on the stroke selects: its outermost group, or itself. @param {Stroke} stroke */
export const wholeOf = (stroke) => stroke.groups[0] ?? stroke.id;
