// Colour, fill and width: of the selection when there is one, and of the next stroke.

/** @import {App} from "../app.js" */
/** @import {Style} from "../types.js" */
import { find, findInput, instantiate } from "../lib/dom.js";
import { bindNumber, bindSlider } from "../lib/fields.js";
import { newId } from "../lib/random.js";
import { computed, effect } from "../lib/signals.js";

const INKS = {
  Black: "#1e1e1e",
  Slate: "#64707d",
  Brown: "#7a4b2a",
  Red: "#d6372f",
  Orange: "#ea7317",
  Ochre: "#d9a514",
  Green: "#2f8f4e",
  Teal: "#0f8b8d",
  Blue: "#2563c9",
  Violet: "#7447c6",
  Pink: "#d9478b",
  White: "#ffffff",
};
const FILLS = {
  "No fill": null,
  White: "#ffffff",
  Sand: "#ead9bd",
  Coral: "#f8aa9b",
  Apricot: "#fcc88f",
  Butter: "#fbe38a",
  Leaf: "#b5dd9f",
  Mint: "#a5e1d3",
  Sky: "#aed0f7",
  Lilac: "#d0bdf4",
  Rose: "#f9c3d9",
  Black: "#1e1e1e",
};
const WIDTHS_MM = { Fine: 0.3, Medium: 0.8, Bold: 1.6, Heavy: 3.2 };

/** @typedef {(changes: Partial<Style>, gesture?: string) => void} Restyle */

/** @param {App} app */
export function mountStyle({ selection, style }) {
  const shown = computed(() => selection.strokes.value[0]?.style ?? style.value);
  /** @type {Restyle} */
  const restyle = (changes, gesture) => {
    style.value = { ...style.value, ...changes };
    if (selection.any.value) selection.edit("restyle", { style: changes, gesture });
  };

  mountPalette("colour", INKS, () => shown.value.colour, restyle);
  mountPalette("fill", FILLS, () => shown.value.fill, restyle);
  mountWidths(() => shown.value.width, restyle);
}

/**
 * @param {"colour" | "fill"} field
 * @param {Record<string, string | null>} colours by name
 * @param {() => string | null} current
 * @param {Restyle} restyle
 */
function mountPalette(field, colours, current, restyle) {
  const popover = find(`#${field}-popover`);
  for (const [name, colour] of Object.entries(colours)) {
    const swatch = addChoice(popover, "swatch", name, () => current() === colour);
    showColour(swatch, colour);
    swatch.addEventListener("click", () => restyle({ [field]: colour }));
  }
  const picker = findInput("input[type=color]", popover);
  const gesture = dragOf(picker);
  picker.addEventListener("input", () => restyle({ [field]: picker.value }, gesture()));
  effect(() => {
    showColour(find(`[popovertarget="${popover.id}"]`), current());
    picker.value = current()?.slice(0, 7) ?? "#ffffff";
  });
}

/** @param {() => number} current @param {Restyle} restyle */
function mountWidths(current, restyle) {
  const popover = find("#width-popover");
  for (const [name, width] of Object.entries(WIDTHS_MM)) {
    const choice = addChoice(popover, "width-choice", name, () => current() === width);
    choice.style.setProperty("--width", String(width));
    choice.addEventListener("click", () => restyle({ width }));
  }
  // The slider is logarithmic: fine lines need fine steps.
  const slider = findInput("#width-slider");
  const gesture = dragOf(slider);
  bindSlider(
    slider,
    () => Math.log10(current()),
    (power) => restyle({ width: Number((10 ** power).toPrecision(2)) }, gesture()),
  );
  bindNumber(findInput("#width-mm"), current, (width) => restyle({ width }));
  effect(() =>
    find("[popovertarget=width-popover]").style.setProperty("--width", String(current())),
  );
}

/** @param {HTMLElement} popover @param {string} template @param {string} name @param {() => boolean} chosen */
function addChoice(popover, template, name, chosen) {
  const button = instantiate(template);
  button.ariaLabel = button.title = name;
  effect(() => {
    button.ariaPressed = String(chosen());
  });
  return find(".choices", popover).appendChild(button);
}

/** @param {HTMLElement} element @param {string | null} colour */
function showColour(element, colour) {
  element.style.setProperty("--colour", colour ?? "transparent");
  element.classList.toggle("colourless", !colour);
}

/** Gives one id to all the values of one drag, which makes them one undo step. @param {HTMLInputElement} input */
function dragOf(input) {
  let gesture = newId();
  input.addEventListener("change", () => {
    gesture = newId();
  });
  return () => gesture;
}
