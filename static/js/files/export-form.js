// The export settings. A field's name is the setting's; `data-when="name: value value"` shows a
// part of the form only while another field has one of those values.

/** @import {Choice, Operation} from "./types.js" */
import { find, findAll, findAs, instantiate } from "../lib/dom.js";
import { keyedList } from "../lib/keyed-list.js";
import { Refusal } from "../lib/refusal.js";
import { preference } from "../lib/signals.js";

const MAX_COLOURS_SHOWN = 48;
const FEWEST_PENS = 4;
const MAX_PENS = 32;
const USES = { cut: "Cut", score: "Score", engrave: "Engrave" };

export class ExportForm {
  /** @type {Choice[]} */
  #choices = [];
  /** The user's own uses for colours, by preset. @type {Record<string, Record<string, Operation>>} */
  #operations = {};
  /** What belongs to the machine and the material, and so outlasts a drawing. */
  #kept = preference("export", /** @type {Record<string, string>} */ ({}));
  #form;
  #what;
  #showRows;

  /** @param {HTMLFormElement} form @param {() => unknown} changed */
  constructor(form, changed) {
    this.#form = form;
    this.#what = findAs("#export-what", HTMLSelectElement);
    this.#showRows = keyedList(
      find("#export-colours"),
      (/** @type {ColourRow} */ { colour }) => colour,
      ({ colour }) => this.#createRow(colour),
    );
    for (const [name, value] of Object.entries(this.#kept.value)) form[name].value = value;
    find(".export-settings", form).addEventListener("change", () => {
      const names = findAll("[data-kept]", form).map((field) => field.getAttribute("name") ?? "");
      this.#kept.value = Object.fromEntries(names.map((name) => [name, form[name].value]));
      this.#reveal();
      changed();
    });
  }

  /** @param {Choice[]} choices */
  offer(choices) {
    this.#choices = choices;
    const options = choices.map(({ label, details, request, chosen }) => {
      const option = new Option(details ? `${label} · ${details}` : label, label, false, chosen);
      option.disabled = !request;
      return option;
    });
    this.#what.replaceChildren(...options);
    this.#reveal();
  }

  read() {
    const { request, route, tile } = this.#choices[this.#what.selectedIndex];
    /** @type {Record<string, any>} */
    const settings = { tile, operations: this.#operations[this.#form.preset.value] };
    for (const field of this.#fields()) {
      if (field.disabled || !field.name || (field.type === "radio" && !isChecked(field))) continue;
      if (!field.validity.valid)
        throw new Refusal(`${field.ariaLabel}: ${field.validationMessage}`);
      if (field.type === "checkbox") settings[field.name] = isChecked(field);
      else if (field.value)
        settings[field.name] = field.type === "number" ? +field.value : field.value;
    }
    return { request, route, settings };
  }

  /** @param {Record<string, Operation>} operations */
  showColours(operations) {
    const entries = Object.entries(operations);
    const pens = Array.from(
      { length: Math.min(Math.max(entries.length, FEWEST_PENS), MAX_PENS) },
      (_, index) => [String(index + 1), `Pen ${index + 1}`],
    );
    const uses = { plotter: pens, vinyl: [...Object.entries(USES).slice(0, 2), pens[0]] };
    const preset = /** @type {"plotter" | "vinyl"} */ (this.#form.preset.value);
    const offered = [...(uses[preset] ?? Object.entries(USES)), ["skip", "Skip"]];
    this.#showRows(
      entries.slice(0, MAX_COLOURS_SHOWN).map(([colour, use]) => ({ colour, use, offered })),
    );
  }

  /** @typedef {{colour: string, use: Operation, offered: string[][]}} ColourRow */

  /** @param {string} colour */
  #createRow(colour) {
    const element = instantiate("export-colour");
    const select = findAs("select", HTMLSelectElement, element);
    find(".chip", element).style.background = colour;
    element.title = colour;
    select.ariaLabel = `Use of ${colour}`;
    select.addEventListener("change", () => {
      const preset = this.#form.preset.value;
      const use = Number(select.value) || /** @type {Operation} */ (select.value);
      this.#operations[preset] = { ...this.#operations[preset], [colour]: use };
    });
    /** @param {ColourRow} row */
    const update = ({ use, offered }) => {
      select.replaceChildren(...offered.map(([value, label]) => new Option(label, value)));
      select.value = String(use);
    };
    return { element, update };
  }

  #fields() {
    const fields = findAll(".export-settings :is(input, select)", this.#form);
    return /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ (fields);
  }

  /** A field that is not shown is disabled, and so neither checked nor sent. */
  #reveal() {
    for (const part of findAll("[data-when]", this.#form)) {
      const [name, values] = String(part.dataset.when).split(":");
      const other = this.#form[name];
      const value = other.type === "checkbox" ? String(other.checked) : other.value;
      part.hidden = !values.split(" ").includes(value);
    }
    for (const field of this.#fields()) field.disabled = field.closest("[hidden]") !== null;
  }
}

/** @param {Element} field */
const isChecked = (field) => field.matches(":checked");
