// The dialog in which a symbol is named and drawn, or given more examples.

/** @import {App} from "../app.js" */
/** @import {Lessons} from "./lessons.js" */
/** @import {Teach} from "./types.js" */
import { find, findAll, findAs, findInput } from "../lib/dom.js";
import { newId } from "../lib/random.js";
import { computed, effect } from "../lib/signals.js";
import { Pad } from "./pad.js";

/** @param {App} app @param {Lessons} lessons @returns {Teach} */
export function createTeaching({ sideTab }, lessons) {
  const dialog = findAs("#teach-dialog", HTMLDialogElement);
  const [name, turns] = [findInput("#teach-name"), findInput("#teach-turns")];
  const pads = findAll(".pad", dialog).map((element) => new Pad(element));
  const examples = computed(() => pads.map((pad) => pad.lines.value).filter((ink) => ink.length));
  let id = "";

  effect(() => {
    find("[type=submit]", dialog).toggleAttribute("disabled", !examples.value.length);
  });
  find("form", dialog).addEventListener("submit", async (event) => {
    event.preventDefault();
    const lesson = { symbol: id, name: name.value, turns: turns.checked, add: examples.value };
    await lessons.change("teach", lesson);
    dialog.close();
    sideTab.value = "symbols";
  });

  return ({ ink, symbol } = {}) => {
    id = symbol?.id ?? newId();
    name.value = symbol?.name ?? "";
    turns.checked = symbol?.turns ?? false;
    find("#teach-dialog-title").textContent = symbol ? "Add examples" : "Teach a symbol";
    for (const pad of pads) pad.clear();
    if (ink) pads[0].show(ink);
    dialog.showModal();
  };
}
