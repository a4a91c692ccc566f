// What the server is learning from, and the variations that it sends.

/** @import {Box, Paint, Variation} from "../types.js" */
/** @import {Connection} from "../sync/connection.js" */
import { batch, computed, signal } from "../lib/signals.js";

/** @typedef {{deviation: number, chance: number, seed: number, rerolls: number[]}} View */
/** @typedef {{kind: string, label: string, strokes: number, box: Box | null, paint: Paint}} Source */
/** @typedef {"empty" | "waiting" | "learning" | "ready" | "cancelled" | "failed"} State */
/** @typedef {{state: State, progress: number, message?: string, retry?: boolean, loss?: number}} Learning */

export class Variations {
  view = signal(/** @type {View} */ ({ deviation: 0.5, chance: 0.25, seed: 0, rerolls: [] }));
  sources = signal(/** @type {Source[]} */ ([]));
  learning = signal(/** @type {Learning} */ ({ state: "empty", progress: 0 }));
  /** By slot. The last set stays while a new example is learned. */
  items = signal(/** @type {ReadonlyMap<number, Variation>} */ (new Map()));
  epsilon = signal(/** @type {number | null} */ (null));
  #requested = signal(0);
  #answered = signal(/** @type {number | null} */ (null));
  #drawing = "";
  #connection;

  state = computed(() => this.learning.value.state);
  /** Whether the example is something chosen, so that new ink is no part of it. */
  pinned = computed(() => {
    const sources = this.sources.value;
    return sources.length > 0 && sources.every(({ kind }) => kind !== "page");
  });
  /** Whether the items are all that the present example and view give. */
  current = computed(
    () => this.state.value === "ready" && this.#answered.value === this.#requested.value,
  );

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    this.#listen("example", ({ sources }) => {
      this.sources.value = sources;
      this.#answered.value = null;
    });
    this.#listen("learning", (learning) => {
      this.learning.value = learning;
      this.#answered.value = null;
      if (learning.state === "empty") this.#clear();
    });
    this.#listen("variations", ({ request, epsilon, done, items }) => {
      const next = new Map(this.items.value);
      for (const item of items) next.set(item.slot, item);
      this.items.value = next;
      this.epsilon.value = epsilon;
      this.#answered.value = done ? request : null;
    });
  }

  /** Starts from a drawing's saved view, or after a reconnect asks for this window's own again.
   * @param {string} drawing @param {View} saved */
  resume(drawing, saved) {
    if (drawing === this.#drawing) return this.steer({});
    this.#drawing = drawing;
    this.#clear();
    this.sources.value = [];
    this.learning.value = { state: "empty", progress: 0 };
    this.#requested.value = 0;
    this.view.value = saved;
  }

  /** @param {Partial<View>} changes */
  steer(changes) {
    batch(() => {
      this.view.value = { ...this.view.value, ...changes };
      this.#requested.value += 1;
    });
    this.#connection.tell("vary", { request: this.#requested.value, ...this.view.value });
  }

  /** @param {number} slot */
  reroll(slot) {
    const { rerolls } = this.view.value;
    this.steer({ rerolls: rerolls.with(slot, rerolls[slot] + 1) });
  }

  /** @param {string} event @param {(message: any) => void} listener */
  #listen(event, listener) {
    this.#connection.on(event, (message) => {
      if (message.drawing === this.#drawing) batch(() => listener(message));
    });
  }

  #clear() {
    this.items.value = new Map();
    this.epsilon.value = null;
    this.#answered.value = null;
  }
}
