// Edits on their way to the server. Each is stored in the browser before it is sent and until it
// is answered. Local storage is synchronous, so even an immediate reload loses nothing.

/** @import {Edit} from "../types.js" */
/** @import {Connection} from "./connection.js" */
import { Refusal } from "../lib/refusal.js";
import { effect, signal, untracked } from "../lib/signals.js";
import { remember } from "../lib/storage.js";

const PREFIX = "sketchkin.v1.outbox.";
export const RETRY_MS = 1000;

/** @typedef {{rev: number, ids: string[]}} Receipt */
/** @typedef {{edit: Edit, order: number}} Stored */
/** @typedef {{edit: Edit, stored: boolean, resolve?: (receipt: Receipt) => void, reject?: (error: unknown) => void}} Entry */

export class Outbox {
  /** The edits that the server has not applied yet, oldest first. */
  edits = signal(/** @type {Edit[]} */ ([]));
  /** Why the server cannot save just now, if it cannot. */
  trouble = signal("");
  /** @type {Entry[]} */
  #queue;
  #order;
  #sending = false;
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    // This takes over what any window left unsent; the server applies an id only once.
    const left = storedEdits();
    this.#order = left.at(-1)?.order ?? 0;
    this.#queue = left.map(({ edit }) => ({ edit, stored: true }));
    this.edits.value = left.map(({ edit }) => edit);
    effect(() => {
      if (connection.online.value) untracked(() => void this.#send());
    });
  }

  /** Whether closing the window now would lose an edit that the browser had no room for. */
  get atRisk() {
    return this.#queue.some((entry) => !entry.stored);
  }

  /** @param {Edit} edit @returns {Promise<Receipt>} */
  add(edit) {
    this.#order = Math.max(this.#order + 1, Date.now());
    const stored = remember(PREFIX + edit.id, { edit, order: this.#order });
    this.edits.value = [...this.edits.value, edit];
    return new Promise((resolve, reject) => {
      this.#queue.push({ edit, stored, resolve, reject });
      // Not at once, so that a question about new ink gets to the server ahead of the saving.
      queueMicrotask(() => this.#send());
    });
  }

  /** Stops showing an edit as pending. Its change arrives just before its answer. @param {string} id */
  settle(id) {
    const rest = this.edits.value.filter((edit) => edit.id !== id);
    if (rest.length < this.edits.value.length) this.edits.value = rest;
  }

  /** Resolves when the server has every edit made so far. @returns {Promise<void>} */
  drained() {
    return new Promise((resolve, reject) => {
      const stop = effect(() => {
        if (!this.#connection.online.value) reject(Refusal.offline());
        else if (this.trouble.value) reject(new Refusal(this.trouble.value));
        else if (this.edits.value.length) return;
        resolve();
        queueMicrotask(() => stop());
      });
    });
  }

  /** One edit at a time, so that a retry keeps the order. */
  async #send() {
    if (this.#sending) return;
    this.#sending = true;
    while (this.#queue.length && this.#connection.online.value) {
      const [{ edit, resolve, reject = reportError }] = this.#queue;
      try {
        const receipt = await this.#connection.ask("edit", edit);
        resolve?.(receipt);
      } catch (error) {
        if (error instanceof Refusal && error.retry) {
          await this.#pause(error);
          continue;
        }
        reject(error);
      }
      this.#queue.shift();
      localStorage.removeItem(PREFIX + edit.id);
      this.trouble.value = "";
      this.settle(edit.id);
    }
    this.#sending = false;
  }

  /** @param {Refusal} refusal */
  async #pause(refusal) {
    if (!this.#connection.online.value) return;
    this.trouble.value = refusal.message;
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

/** @returns {Stored[]} */
function storedEdits() {
  return Object.entries(localStorage)
    .filter(([key]) => key.startsWith(PREFIX))
    .map(([, json]) => JSON.parse(json))
    .sort((a, b) => a.order - b.order);
}
