// The picture that is open, and what the server has made of it.

/** @import {Connection} from "../sync/connection.js" */
/** @import {Box, Paint} from "../types.js" */
import { Refusal } from "../lib/refusal.js";
import { batch, computed, effect, signal } from "../lib/signals.js";
import { Regions } from "./regions.js";

const PLAIN = 50; // the sensitivity that leaves the threshold as the server finds it

/** @typedef {{strokes: number, box: Box | null, paint: Paint}} Traced */
/** @typedef {Parameters<Connection["errand"]>[2]} Watch */

export class Scan {
  regions = new Regions();
  sensitivity = signal(PLAIN);
  dragging = signal(false);
  /** The split that the boxes came from; null while no picture is open. */
  split = signal(/** @type {{scan: string, page: number, splitAt: number} | null} */ (null));
  pages = signal(1);
  size = signal([1, 1]);
  picture = signal("");
  ink = signal("");
  traced = signal(/** @type {Traced | null} */ (null));
  busy = signal(false);
  /** Why the last request failed. */
  trouble = signal("");

  /** What the picked boxes ask for, as text, so that an equal request is not a new one. */
  #request = computed(() => {
    const regions = this.regions.picked.value.map(({ box, figures }) => ({ box, figures }));
    const wanted = { ...this.split.value, sensitivity: this.sensitivity.value, regions };
    return this.split.value && regions.length ? JSON.stringify(wanted) : "";
  });
  #connection;
  #refreshing = Promise.resolve();

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    const refreshInk = oneAtATime(() => this.#guarded(this.#fetchInk()));
    const refreshTrace = oneAtATime(() => this.#guarded(this.#fetchTrace()));
    effect(() => {
      this.sensitivity.value;
      if (this.split.value) refreshInk();
    });
    effect(() => {
      this.#request.value;
      if (!this.dragging.value) this.#refreshing = refreshTrace();
    });
  }

  /** Gives false if it was stopped. @param {string} scan @param {Watch} watch */
  open(scan, watch) {
    return this.#splitPage({ scan, page: 0, sensitivity: PLAIN }, [], watch);
  }

  close() {
    batch(() => {
      this.split.value = this.traced.value = null;
      this.ink.value = this.picture.value = this.trouble.value = "";
      this.regions.reset([], []);
    });
  }

  /** @param {number} step */
  turnPage(step) {
    if (this.split.value) this.#splitAgain(this.split.value.page + step, []);
  }

  /** Finds the drawings at the present sensitivity, unless that would undo the user's boxes. */
  settle() {
    if (!this.split.value || this.regions.edited) return;
    const picked = this.regions.picked.value.map(({ box }) => box);
    this.#splitAgain(this.split.value.page, picked);
  }

  /** The request for what is picked, and the box of its strokes, once they have been traced. */
  async result() {
    await this.#refreshing;
    const box = this.traced.value?.box;
    return box && this.#request.value ? { trace: JSON.parse(this.#request.value), box } : null;
  }

  /** @param {number} page @param {Box[]} picked */
  #splitAgain(page, picked) {
    const { scan, page: shown } = this.split.value ?? {};
    const stale = () => this.split.value?.scan !== scan || (page === shown && this.regions.edited);
    const look = { scan: String(scan), page, sensitivity: this.sensitivity.value };
    this.#guarded(this.#splitPage(look, picked, {}, stale));
  }

  /**
   * @param {{scan: string, page: number, sensitivity: number}} look
   * @param {Box[]} picked
   * @param {Watch} watch
   * @param {() => boolean} [stale] whether the user has moved on meanwhile
   */
  async #splitPage(look, picked, watch, stale) {
    const found = await this.#connection.errand("split", look, watch);
    if (!found || stale?.()) return false;
    const { scan, page, sensitivity } = look;
    batch(() => {
      if (page !== this.split.value?.page) this.ink.value = "";
      if (!this.split.value) this.sensitivity.value = sensitivity;
      this.split.value = { scan, page, splitAt: sensitivity };
      this.pages.value = found.pages;
      this.size.value = found.size;
      this.picture.value = found.picture;
      this.regions.reset(found.boxes, picked);
    });
    return true;
  }

  async #fetchInk() {
    const split = this.split.value;
    if (!split) return;
    const look = { ...split, sensitivity: this.sensitivity.value };
    const answer = await this.#connection.errand("threshold", look);
    if (answer && split === this.split.value) this.ink.value = answer.ink;
  }

  async #fetchTrace() {
    const request = this.#request.value;
    this.trouble.value = "";
    this.busy.value = Boolean(request);
    try {
      const traced = request ? await this.#connection.errand("trace", JSON.parse(request)) : null;
      this.traced.value = this.#request.value ? traced : null;
    } finally {
      this.busy.value = false;
    }
  }

  /** A refusal is shown in the dialog. @param {Promise<unknown>} work */
  async #guarded(work) {
    await work.catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      this.trouble.value = error.message;
    });
  }
}

/**
 * Calls that come while `work` runs are answered by one more run, so a slider builds no backlog.
 * @param {() => Promise<void>} work
 */
function oneAtATime(work) {
  let [last, waiting] = [Promise.resolve(), false];
  return () => {
    if (waiting) return last;
    waiting = true;
    last = last.then(() => {
      waiting = false;
      return work();
    });
    return last;
  };
}
