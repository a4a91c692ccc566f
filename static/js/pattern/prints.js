// Keeps two bitmaps of the pattern fresh: all of it, and the part in view when that is magnified.

/** @import {App} from "../app.js" */
/** @import {Box} from "../types.js" */
/** @import {Studio} from "./index.js" */
/** @import {Job} from "./types.js" */
import { intersection, overlap, sizeOf } from "../lib/box.js";
import { computed, effect, signal } from "../lib/signals.js";

const ZOOM_REST_MS = 120;
const MOST_PX = 2048; // along the whole print's longer side
const LEAST_PX = 360; // enough for the panel's small preview

/** @typedef {{bitmap: ImageBitmap, job: Job}} Print */

export class Prints {
  whole = signal(/** @type {Print | null} */ (null));
  detail = signal(/** @type {Print | null} */ (null));
  /** The id of a motif that is being dragged, and so is left out. */
  lifted = signal(/** @type {number | null} */ (null));
  painting = signal(false);
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<typeof this.whole, Job>} */
  #wanted = new Map();

  /** @param {App} app @param {Omit<Studio, "prints">} studio */
  constructor({ camera }, { arrangement, designer, shown, watched }) {
    arrangement.onPictures = (news) => this.#painter().postMessage(news);
    watched.subscribe((now) => now && this.#painter());

    const rested = signal({ box: camera.pageBox, scale: camera.scale.peek() });
    const rest = () => {
      rested.value = { box: camera.pageBox, scale: camera.scale.peek() };
    };
    effect(() => {
      if (!shown.value) return;
      // Only a zoom by hand is waited for. A new field has just been fitted.
      void camera.view.value;
      const refitted = arrangement.field.value !== this.whole.peek()?.job.field;
      const timer = setTimeout(rest, refitted ? 0 : ZOOM_REST_MS);
      return () => clearTimeout(timer);
    });
    const perMm = computed(() => (shown.value ? rested.value.scale * devicePixelRatio : 0));
    const colours = computed(() => JSON.stringify(watched.value && designer.colours.value));
    const scene = computed(() => {
      const [field, all] = [arrangement.field.value, arrangement.placements.value];
      if (!field || !watched.value) return null;
      const placements = all.filter(({ id }) => id !== this.lifted.value);
      const fading = arrangement.before.value.slice(all.length);
      const { stamp } = arrangement;
      return { stamp, field, placements, fading, colours: JSON.parse(colours.value) };
    });
    const wholePerMm = computed(() => {
      const { width, height } = sizeOf(arrangement.field.value?.box ?? [0, 0, 1, 1]);
      const side = Math.max(width, height);
      return Math.min(Math.max(perMm.value * side, LEAST_PX), MOST_PX) / side;
    });

    effect(() => {
      const now = scene.value;
      this.#ask(this.whole, now && { ...now, ...sized(now.field.box, wholePerMm.value) });
    });
    effect(() => {
      const [now, { box }] = [scene.value, rested.value];
      const tiled = now?.field.area === "tile";
      const needed = now && perMm.value > 1.01 * wholePerMm.value;
      if (!needed || !(tiled || overlap(box, now.field.box))) return this.#ask(this.detail, null);
      const part = tiled ? box : intersection(box, now.field.box);
      this.#ask(this.detail, { ...now, ...sized(part, perMm.value) });
    });
  }

  /** @param {typeof this.whole} print @param {Job | null} job */
  #ask(print, job) {
    if (job) this.#wanted.set(print, job);
    else {
      this.#wanted.delete(print);
      print.peek()?.bitmap.close();
      print.value = null;
    }
    if (job && !this.painting.peek()) this.#paint();
  }

  /** One at a time, so that only the newest of many changes is painted. */
  async #paint() {
    this.painting.value = true;
    await new Promise((resume) => setTimeout(resume)); // the camera may be about to move
    for (const [print, job] of this.#wanted) {
      const worker = this.#painter();
      worker.postMessage({ job });
      const { data: bitmap } = await new Promise((resolve) => {
        worker.onmessage = resolve;
      });
      const newest = this.#wanted.get(print);
      this.#wanted.delete(print);
      if (newest && newest !== job) this.#wanted.set(print, newest);
      (newest ? print.peek()?.bitmap : bitmap)?.close();
      if (newest) print.value = { bitmap, job };
    }
    this.painting.value = false;
  }

  #painter() {
    this.#worker ??= new Worker(new URL("painter.js", import.meta.url), { type: "module" });
    return this.#worker;
  }
}

/** @param {Box} box @param {number} perMm */
function sized(box, perMm) {
  const { width, height } = sizeOf(box);
  const pixels = (/** @type {number} */ mm) => Math.max(Math.round(mm * perMm), 1);
  return { box, width: pixels(width), height: pixels(height) };
}
