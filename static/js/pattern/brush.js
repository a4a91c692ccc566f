// The variation brush. It holds motifs in hand, so each shows the moment that the pen reaches it.

/** @import {App} from "../app.js" */
/** @import {Pointer, Sample} from "../tools/toolbox.js" */
/** @import {Variation} from "../types.js" */
/** @import {Stamp} from "./types.js" */
import { THINNING } from "../canvas/ink-paint.js";
import { centreOf, clamp, distance, moveBy, sizeOf } from "../lib/box.js";
import { find, findInput, findSvg } from "../lib/dom.js";
import { bindCheckbox, bindSlider } from "../lib/fields.js";
import { newSeed } from "../lib/random.js";
import { computed, effect, preference, signal, untracked } from "../lib/signals.js";
import { MOTIF_UNITS } from "./repeat.js";
import { bare, stampList } from "./stamps.js";

const IN_HAND = 48;
const MOST_STAMPS = 2000;
const NARROWEST = 0.15; // of a motif's size: even an upright line takes this much of the trail

/** @typedef {{size: number, gap: number, follows: boolean}} Nib */
/** @typedef {Sample & {along: number}} Step */

/** @param {App} app */
export function addBrush(app) {
  const { drawing, notify, selection, tools, variations } = app;
  const nib = bindNib();
  const hand = new Hand(app);
  /** The strokes that are under the pen or on their way to the server. */
  const wet = signal(/** @type {ReadonlyMap<object, Stamp[]>} */ (new Map()));
  const show = stampList(findSvg("#brushed"));
  effect(() => show([...wet.value.values()].flat()));

  /** @param {Pointer} start */
  function brushing(start) {
    const trail = signal(extended([], start));
    /** @type {Variation[]} */
    const motifs = [];
    let starved = false;
    /** @param {Stamp[] | null} stamps */
    function display(stamps) {
      const next = new Map(wet.peek());
      if (stamps) next.set(trail, stamps);
      else next.delete(trail);
      wet.value = next;
    }
    const stop = effect(() => {
      void hand.loads.value;
      starved = false;
      const stamps = laid(trail.value, nib.value, (index) => {
        const motif = motifs[index] ?? untracked(() => hand.take());
        if (motif) motifs[index] = motif;
        else starved = true;
        return motif;
      });
      display(stamps);
    });
    return {
      /** @param {Pointer} pointer */
      move(pointer) {
        trail.value = extended(trail.value, pointer);
      },
      async finish() {
        try {
          while (starved && (await hand.fill()));
          stop();
          const stamps = wet.value.get(trail) ?? [];
          if (stamps.length) await drawing.add("stamp", { stamps: bare(stamps) });
        } finally {
          this.cancel();
        }
      },
      cancel() {
        stop();
        display(null);
      },
    };
  }

  tools.add("brush", {
    keys: ["M"],
    enter: () => selection.set([]),
    press(pointer) {
      if (variations.state.value !== "empty") return brushing(pointer);
      notify("Draw something with the pen first. The brush paints with variations of it.");
      return undefined;
    },
  });
}

/** Motifs that have been made for the brush and not used yet. */
class Hand {
  /** Counts the loads that have come. */
  loads = signal(0);
  /** @type {Variation[]} */
  #motifs = [];
  /** @type {Promise<boolean> | null} */
  #loading = null;
  #connection;

  /** @param {App} app */
  constructor({ connection, tools, variations }) {
    this.#connection = connection;
    const sliders = computed(
      () => `${variations.view.value.deviation} ${variations.view.value.chance}`,
    );
    const wanted = computed(
      () =>
        tools.name.value === "brush" &&
        variations.state.value === "ready" &&
        connection.online.value,
    );
    effect(() => {
      void [variations.sources.value, sliders.value, connection.online.value];
      this.#motifs = [];
      if (wanted.value) untracked(() => this.#topUp());
      else find("#brush-options").dataset.loaded = "false";
    });
  }

  take() {
    const motif = this.#motifs.shift();
    this.#topUp();
    return motif;
  }

  /** Fetches one more load, and says whether it came. */
  fill() {
    const motifs = this.#motifs;
    this.#loading ??= this.#connection
      .errand("loadBrush", { seed: newSeed() })
      .finally(() => {
        this.#loading = null;
      })
      .then((load) => {
        motifs.push(...(load?.motifs ?? [])); // to no avail, if the example has changed meanwhile
        find("#brush-options").dataset.loaded = String(this.#motifs.length > 0);
        this.loads.value++;
        return Boolean(load);
      });
    return this.#loading;
  }

  async #topUp() {
    if (this.#loading) await this.#loading.catch(() => {});
    if (this.#loading || !this.#connection.online.peek()) return;
    while (this.#motifs.length < IN_HAND && (await this.fill()));
  }
}

function bindNib() {
  const nib = preference("brush", /** @type {Nib} */ ({ size: 20, gap: 0.1, follows: true }));
  /** @param {Partial<Nib>} changes */
  const change = (changes) => {
    nib.value = { ...nib.value, ...changes };
  };
  for (const name of /** @type {const} */ (["size", "gap"])) {
    const write = (/** @type {number} */ value) => change({ [name]: value });
    bindSlider(findInput(`#brush-${name}`), () => nib.value[name], write);
  }
  const follow = (/** @type {boolean} */ follows) => change({ follows });
  bindCheckbox(findInput("#brush-follows"), () => nib.value.follows, follow);
  effect(() => {
    find("#brush-size-value").textContent = `${nib.value.size} mm`;
  });
  return nib;
}

/** @param {Step[]} trail @param {Pointer} pointer */
function extended(trail, { samples, type }) {
  const longer = [...trail];
  for (const sample of samples) {
    const last = longer.at(-1);
    const along = last ? last.along + distance(last, sample) : 0;
    longer.push({ ...sample, along, pressure: type === "pen" ? sample.pressure : 0.5 });
  }
  return longer;
}

/** The pen's place and pressure so far along its trail. @param {Step[]} trail @param {number} along */
function stepAt(trail, along) {
  let [low, high] = [0, trail.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (trail[middle].along <= along) low = middle;
    else high = middle;
  }
  const [a, b] = [trail[low], trail[high]];
  const share = b.along > a.along ? clamp((along - a.along) / (b.along - a.along), 0, 1) : 1;
  const mix = (/** @type {keyof Sample} */ name) => a[name] + (b[name] - a[name]) * share;
  return { x: mix("x"), y: mix("y"), pressure: mix("pressure") };
}

/**
 * The motifs along a trail, side by side. The first is where the pen came down.
 * @param {Step[]} trail @param {Nib} nib @param {(index: number) => Variation | undefined} motifAt
 */
function laid(trail, { size, gap, follows }, motifAt) {
  /** @type {Stamp[]} */
  const stamps = [];
  const end = trail[trail.length - 1].along;
  let edge = 0;
  while (edge <= end && stamps.length < MOST_STAMPS) {
    const motif = motifAt(stamps.length);
    if (!motif) break;
    // A pen lands lightly, so the pressure that counts is a little way in.
    const { pressure } = stepAt(trail, edge + size / 4);
    const scale = (size / MOTIF_UNITS) * (1 + THINNING * (2 * pressure - 1));
    const { width, height } = sizeOf(motif.box);
    const half = (scale * Math.max(width, follows ? NARROWEST * MOTIF_UNITS : height)) / 2;
    const along = stamps.length ? edge + half : 0;
    if (along > end) break;
    const [behind, at, ahead] = [-half, 0, half].map((offset) => stepAt(trail, along + offset));
    const heads = follows && distance(behind, ahead) > half / 4;
    const turn = heads ? Math.atan2(ahead.y - behind.y, ahead.x - behind.x) : 0;
    const middle = centreOf(motif.box);
    const { a, b, c, d, e, f } = moveBy(at.x, at.y)
      .rotate((turn * 180) / Math.PI)
      .scale(scale)
      .translate(-middle.x, -middle.y);
    stamps.push({ ...motif, matrix: [a, b, c, d, e, f] });
    edge = along + half + gap * scale * MOTIF_UNITS;
  }
  return stamps;
}
