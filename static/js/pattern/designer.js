// The pattern's design as this window has it, and sending changes at a pace the server can follow.

/** @import {App} from "../app.js" */
/** @import {Arrangement} from "./arrangement.js" */
/** @import {Design, Pattern} from "./types.js" */
import { newId } from "../lib/random.js";
import { batch, computed, signal } from "../lib/signals.js";

const PATIENCE_MS = 220; // a slider waits this long for one layout before it asks for the next

export class Designer {
  #unsent = signal(/** @type {Pattern | null} */ (null));
  #gesture = newId();
  #waiting = false;
  #app;
  #arrangement;

  pattern = computed(() => {
    const { drawing, outbox } = this.#app;
    const sent = outbox.edits.value.findLast(
      (edit) => edit.op === "pattern" && edit.drawing === drawing.id.value,
    );
    return /** @type {Pattern} */ (this.#unsent.value ?? sent?.pattern ?? drawing.pattern.value);
  });
  design = computed(() => this.pattern.value.design);
  colours = computed(() => this.pattern.value.colours);

  /** @param {App} app @param {Arrangement} arrangement */
  constructor(app, arrangement) {
    this.#app = app;
    this.#arrangement = arrangement;
  }

  /** One of a run of changes, which `settle` ends as one undo step. @param {Partial<Pattern>} changes */
  slide(changes) {
    this.#unsent.value = { ...this.pattern.value, ...changes };
    this.#pace();
  }

  /** @param {Partial<Design>} changes */
  slideDesign(changes) {
    this.slide({ design: { ...this.design.value, ...changes } });
  }

  settle() {
    this.#send();
    this.#gesture = newId();
  }

  /** @param {Partial<Pattern>} changes */
  change(changes) {
    this.settle();
    this.#unsent.value = { ...this.pattern.value, ...changes };
    this.settle();
  }

  /** @param {Partial<Design>} changes */
  changeDesign(changes) {
    this.change({ design: { ...this.design.value, ...changes } });
  }

  async #pace() {
    if (this.#waiting) return;
    this.#waiting = true;
    try {
      while (this.#unsent.value) {
        await this.#send();
        const patience = new Promise((resume) => setTimeout(resume, PATIENCE_MS));
        await Promise.race([this.#arrangement.shown(), patience]);
      }
    } finally {
      this.#waiting = false;
    }
  }

  #send() {
    const pattern = this.#unsent.value;
    return batch(() => {
      this.#unsent.value = null;
      return pattern && this.#app.drawing.edit("pattern", { pattern, gesture: this.#gesture });
    });
  }
}
