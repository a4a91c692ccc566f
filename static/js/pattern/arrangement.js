// The motifs and their places, kept up to date for as long as the pattern is in view.

/** @import {App} from "../app.js" */
/** @import {Picture} from "../types.js" */
/** @import {Field, Placement} from "./types.js" */
import { ignoreRefusal, Refusal } from "../lib/refusal.js";
import { batch, effect, signal, untracked } from "../lib/signals.js";

export class Arrangement {
  field = signal(/** @type {Field | null} */ (null));
  placements = signal(/** @type {Placement[]} */ ([]));
  /** What was shown before, until the new placements have all come. */
  before = signal(/** @type {Placement[]} */ ([]));
  /** Whether the placements are all that there are. */
  whole = signal(false);
  /** Whether the server may still have more to send or to save. */
  working = signal(false);
  /** Why there is no pattern, if there is none. */
  trouble = signal("");
  stamp = "";
  /** @type {Map<string, Picture>} */
  pictures = new Map();
  /** Told of new pictures, and of which to keep. @type {(news: object) => void} */
  onPictures = () => {};
  #shown = Promise.withResolvers();
  #drawing = "";
  #asked = 0;
  #connection;

  /** @param {App} app @param {{value: boolean}} watched */
  constructor({ connection, drawing }, watched) {
    this.#connection = connection;
    connection.on("arranged", (news) => news.drawing === this.#drawing && this.#receive(news));
    const changes = signal(0);
    connection.on("change", () => changes.value++);
    effect(() => {
      const id = drawing.id.value;
      if (id !== this.#drawing) untracked(() => this.#forget());
      if (!id || !watched.value || !connection.online.value) return;
      void changes.value;
      const stopper = new AbortController();
      untracked(() => this.#ask(id, stopper.signal));
      return () => stopper.abort();
    });
  }

  /** Resolves when the server has answered the latest change. */
  shown() {
    return this.#shown.promise;
  }

  /** @param {string} id @param {AbortSignal} signal */
  async #ask(id, signal) {
    const [asked, fresh] = [++this.#asked, id !== this.#drawing];
    this.#drawing = id;
    this.#shown = Promise.withResolvers();
    this.working.value = true;
    try {
      await this.#connection.errand("arrange", { fresh }, { signal });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (asked === this.#asked && this.#connection.online.value) this.#refuse(error.message);
    }
    if (asked !== this.#asked) return;
    this.working.value = false;
    this.#shown.resolve(null);
    if (signal.aborted || !this.whole.value) return;
    await this.#connection.errand("workAhead", {}, { signal }).catch(ignoreRefusal);
  }

  /** @param {{stamp: string, start: number, done: boolean, field?: Field, placements: Placement[], pictures: Record<string, Picture>}} news */
  #receive({ stamp, start, done, field, placements, pictures }) {
    for (const key in pictures) this.pictures.set(key, pictures[key]);
    const earlier = this.placements.value;
    const all = start ? earlier.concat(placements) : placements;
    const keep = done ? new Set(all.map(({ key }) => key)) : undefined;
    for (const key of keep ? this.pictures.keys() : [])
      if (!keep?.has(key)) this.pictures.delete(key);
    this.onPictures({ pictures, keep });
    this.stamp = stamp;
    batch(() => {
      if (done) this.before.value = [];
      else if (!start) this.before.value = earlier.concat(this.before.value.slice(earlier.length));
      if (field && JSON.stringify(field) !== JSON.stringify(this.field.value)) {
        this.field.value = field;
        this.before.value = [];
      }
      this.placements.value = all;
      this.whole.value = done;
      this.trouble.value = "";
    });
    if (done) this.#shown.resolve(null);
  }

  /** @param {string} message */
  #refuse(message) {
    batch(() => {
      this.trouble.value = message;
      this.whole.value = false;
      this.placements.value = this.before.value = [];
    });
  }

  #forget() {
    this.#drawing = "";
    this.#refuse("");
    this.field.value = null;
  }
}
