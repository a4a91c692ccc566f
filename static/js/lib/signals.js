// Reactive values. State lives in signals, and each view is an effect that reads them.

import { effect, signal } from "../../vendor/signals/signals-core.mjs";
import { remember } from "./storage.js";

export { batch, computed, effect, signal, untracked } from "../../vendor/signals/signals-core.mjs";

/** @template T @typedef {import("../../vendor/signals/signals-core.mjs").Signal<T>} Signal */

/**
 * A signal whose value this browser keeps between visits.
 * @template T
 * @param {string} name
 * @param {T} initial
 * @returns {Signal<T>}
 */
export function preference(name, initial) {
  const key = `sketchkin.v1.preference.${name}`;
  const value = signal(JSON.parse(localStorage.getItem(key) ?? JSON.stringify(initial)));
  effect(() => void remember(key, value.value));
  return value;
}
