// The symbols and corrections that the user has taught. They belong to no one drawing.

/** @import {Connection} from "../sync/connection.js" */
/** @import {Correction, SymbolCard} from "./types.js" */
import { batch, signal } from "../lib/signals.js";

export class Lessons {
  symbols = signal(/** @type {SymbolCard[]} */ ([]));
  corrections = signal(/** @type {Correction[]} */ ([]));
  /** Counts this window's changes, so that whatever shows lessons knows to load them again. */
  changes = signal(0);
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  async load() {
    /** @type {{symbols: SymbolCard[], corrections: Correction[]}} */
    const { symbols, corrections } = await this.#connection.ask("lessons");
    batch(() => {
      this.symbols.value = symbols.toSorted((a, b) => a.name.localeCompare(b.name));
      this.corrections.value = corrections;
    });
  }

  /** @param {"teach" | "correct" | "forget"} event @param {object} message */
  async change(event, message) {
    const answer = await this.#connection.ask(event, message);
    this.changes.value++;
    return answer;
  }
}
