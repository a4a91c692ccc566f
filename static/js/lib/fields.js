// Form controls that mirror a piece of state.

import { effect } from "./signals.js";

/**
 * Binds a number field. An empty or out-of-range entry is explained and never reaches `write`.
 * @param {HTMLInputElement} input
 * @param {() => number} read
 * @param {(value: number) => unknown} write
 */
export function bindNumber(input, read, write) {
  const show = () => {
    input.value = String(Number(read().toFixed(2)));
  };
  effect(show);
  input.addEventListener("change", () => {
    if (input.reportValidity()) write(input.valueAsNumber);
  });
  input.addEventListener("blur", () => input.validity.valid || show());
}

/**
 * Binds a slider, and tells the stylesheet how much of its track to fill.
 * @param {HTMLInputElement} input
 * @param {() => number} read
 * @param {(value: number) => unknown} write
 */
export function bindSlider(input, read, write) {
  const [min, max] = [Number(input.min), Number(input.max)];
  const fill = () =>
    input.style.setProperty("--filled", String((input.valueAsNumber - min) / (max - min)));
  effect(() => {
    input.valueAsNumber = read();
    fill();
  });
  input.addEventListener("input", () => {
    fill();
    write(input.valueAsNumber);
  });
}

/** @param {HTMLInputElement} input @param {() => boolean} read @param {(on: boolean) => unknown} write */
export function bindCheckbox(input, read, write) {
  effect(() => {
    input.checked = read();
  });
  input.addEventListener("change", () => write(input.checked));
}

/**
 * Makes a text field rename something. Enter confirms; Escape or an empty name changes nothing.
 * @param {HTMLInputElement} input
 * @param {(name: string) => unknown} rename
 */
export function bindName(input, rename) {
  input.addEventListener("keydown", (event) => {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    if (event.key === "Escape") input.value = input.defaultValue;
    event.preventDefault();
    input.blur();
  });
  input.addEventListener("change", () => {
    input.value = input.value.trim() || input.defaultValue;
    if (input.value !== input.defaultValue) rename(input.value);
  });
}

/** Shows a name in its field, unless the user is typing there. @param {HTMLInputElement} input @param {string} name */
export function showName(input, name) {
  input.defaultValue = name;
  if (document.activeElement !== input) input.value = name;
}
