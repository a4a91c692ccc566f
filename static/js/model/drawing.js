// The open drawing: the server's last word on it, and this window's edits that are on their way.

/** @import {Box, Layer, Stroke, Variation} from "../types.js" */
/** @import {Outbox} from "../sync/outbox.js" */
import { newId } from "../lib/random.js";
import { computed, signal } from "../lib/signals.js";
import { preview } from "./pending.js";

const PARTS = /** @type {const} */ ([
  "name",
  "page",
  "layers",
  "favourites",
  "pattern",
  "canUndo",
  "canRedo",
]);

export class Drawing {
  /** Empty until the server has opened a drawing. */
  id = signal("");
  name = signal("");
  page = signal({ width: 210, height: 297 });
  layers = signal(/** @type {Layer[]} */ ([]));
  favourites = signal(/** @type {Variation[]} */ ([]));
  /** Null until a drawing is open. */
  pattern = signal(/** @type {import("../pattern/types.js").Pattern | null} */ (null));
  canUndo = signal(false);
  canRedo = signal(false);
  strokes = signal(/** @type {ReadonlyMap<string, Stroke>} */ (new Map()));
  #chosenLayer = signal("");
  #outbox;

  pending = computed(() =>
    preview(this.#outbox.edits.value.filter((edit) => edit.drawing === this.id.value)),
  );

  pageBox = computed(
    () => /** @type {Box} */ ([0, 0, this.page.value.width, this.page.value.height]),
  );

  /** The strokes that show, in the order they are painted. */
  visible = computed(() => {
    const shown = this.layers.value.filter((layer) => !layer.hidden);
    const depth = Object.fromEntries(shown.map((layer, index) => [layer.id, index]));
    return [...this.strokes.value.values()]
      .filter((stroke) => Object.hasOwn(depth, stroke.layer))
      .sort((a, b) => depth[a.layer] - depth[b.layer] || a.z - b.z);
  });

  /** The visible strokes that can be selected. */
  editable = computed(() => {
    const locked = new Set(this.layers.value.filter((l) => l.locked).map((l) => l.id));
    const { removed } = this.pending.value;
    return this.visible.value.filter(({ id, layer }) => !locked.has(layer) && !removed.has(id));
  });

  /** The layer that takes new ink: the chosen one if it can, else the top one that can. */
  activeLayer = computed(() => {
    const open = this.layers.value.filter((layer) => !layer.hidden && !layer.locked);
    return open.find((layer) => layer.id === this.#chosenLayer.value) ?? open.at(-1);
  });

  /** @param {Outbox} outbox */
  constructor(outbox) {
    this.#outbox = outbox;
  }

  /** @param {string} id */
  chooseLayer(id) {
    this.#chosenLayer.value = id;
  }

  /**
   * Makes an edit, as one undo step. It is never lost, so there is no need to await the receipt.
   * @param {string} op
   * @param {object} [fields]
   */
  edit(op, fields) {
    return this.#outbox.add({ drawing: this.id.value, id: newId(), op, ...fields });
  }

  /** An edit that adds strokes to the active layer. @param {string} op @param {object} fields */
  add(op, fields) {
    return this.edit(op, { layer: (this.activeLayer.value ?? this.layers.value[0]).id, ...fields });
  }

  /** @param {{drawing: string, strokes: Stroke[]}} opened */
  load(opened) {
    this.id.value = opened.drawing;
    this.strokes.value = new Map();
    this.apply({ ...opened, put: opened.strokes, remove: [] });
  }

  /** @param {{put: Stroke[], remove: string[]} & Record<string, any>} change */
  apply(change) {
    for (const part of PARTS) this[part].value = change[part] ?? this[part].value;
    if (!change.put.length && !change.remove.length) return;
    const strokes = new Map(this.strokes.value);
    for (const id of change.remove) strokes.delete(id);
    for (const stroke of change.put) strokes.set(stroke.id, stroke);
    this.strokes.value = strokes;
  }
}
