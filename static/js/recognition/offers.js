// What recognition offers for the latest ink, and what the user can do with it.

/** @import {App} from "../app.js" */
/** @import {Lessons} from "./lessons.js" */
/** @import {Answer, Reading} from "./types.js" */
import { newId } from "../lib/random.js";
import { effect, signal } from "../lib/signals.js";
import { withProgress } from "../panels/progress.js";

/**
 * Its `id` names its correction and its undo step, so a change of mind adds neither.
 * @typedef {Answer & {id: string, snapped?: Reading}} Offer
 */

export class Offers {
  current = signal(/** @type {Offer | null} */ (null));
  /** The reading that shows over the ink, before anything changes. */
  preview = signal(/** @type {Reading | null} */ (null));
  /** The edits that belong to the offer, and so do not end it. @type {Set<string>} */
  #own = new Set();
  #app;
  #lessons;

  /** @param {App} app @param {Lessons} lessons */
  constructor(app, lessons) {
    this.#app = app;
    this.#lessons = lessons;
    app.connection.on("change", ({ edit, client, put, remove }) => {
      if (!this.current.value || this.#own.has(edit)) return;
      const { ids } = this.current.value;
      const touched = [...remove, ...put.map((/** @type {{id: string}} */ { id }) => id)];
      if (client === app.connection.client || touched.some((id) => ids.includes(id))) this.close();
    });
    effect(() => {
      void [app.drawing.id.value, app.tools.name.value];
      this.close();
    });
  }

  /** @param {Answer} answer */
  open(answer) {
    this.#own = new Set(answer.ids); // a drawn stroke's id is its edit's
    this.current.value = { ...answer, id: newId() };
  }

  close() {
    this.current.value = null;
    this.preview.value = null;
  }

  /** Takes the first reading. Where the recogniser was unsure, that also answers its question. */
  async accept() {
    const offer = this.current.value;
    if (!offer) return;
    const [reading] = offer.readings;
    await this.snap(offer, reading);
    if (offer.unsure) await this.#correct(offer, reading.label);
  }

  /** @param {string} label the shape that the ink really is */
  async chooseShape(label) {
    const offer = this.current.value;
    if (offer) await this.snap(offer, (await this.#correct(offer, label)).reading);
  }

  /** @param {string} symbol the id of the symbol that the ink really is */
  async chooseSymbol(symbol) {
    const offer = this.current.value;
    if (!offer) return;
    const { reading } = await this.#app.connection.ask("asSymbol", { symbol, ink: offer.ink });
    await this.snap(offer, reading);
    await this.#lessons.change("forget", { ids: [offer.id] });
    await this.#lessons.change("teach", { symbol, add: [offer.ink] });
  }

  /** The ink is no shape at all, so it goes back to how it was drawn. */
  async reject() {
    const offer = this.current.value;
    if (!offer) return;
    this.close();
    if (offer.snapped) this.#app.drawing.edit("undo");
    await this.#correct(offer, null);
  }

  async vary() {
    const offer = this.current.value;
    if (!offer) return;
    const reading = offer.snapped ?? offer.readings[0];
    const wish = { symbol: reading.label, ink: offer.ink };
    const varied = await withProgress(`Varying ${reading.name}…`, (watch) =>
      this.#app.connection.errand("varySymbol", wish, watch),
    );
    if (varied) await this.snap(offer, { ...reading, form: varied.form });
  }

  /** Does nothing if the user has moved on from the offer. @param {Offer} offer @param {Reading} reading */
  async snap({ id: gesture }, reading) {
    const { drawing, selection, style, tools } = this.#app;
    const offer = this.current.value;
    if (offer?.id !== gesture) return;
    const id = newId();
    this.#own.add(id);
    this.current.value = { ...offer, snapped: reading };
    const fill = tools.name.value === "pen" ? style.value.fill : null;
    const selected = selection.any.value;
    const fields = { id, gesture, ids: offer.ids, form: reading.form, fill };
    const { ids } = await drawing.edit("snap", fields);
    if (this.current.value?.id !== gesture) return;
    this.current.value = { ...this.current.value, ids };
    this.preview.value = null;
    if (selected) selection.set(ids);
  }

  /** @param {Offer} offer @param {string | null} label */
  #correct({ id, ink }, label) {
    return this.#lessons.change("correct", { id, ink, label });
  }
}
