// The list of layers, topmost first.

/** @import {App} from "../app.js" */
/** @import {Layer} from "../types.js" */
import { actionButton, find, findInput, instantiate, onAction } from "../lib/dom.js";
import { bindName, showName } from "../lib/fields.js";
import { keyedList } from "../lib/keyed-list.js";
import { newId } from "../lib/random.js";
import { effect } from "../lib/signals.js";

/** @typedef {Layer & {index: number, count: number, active: boolean}} Row */

/** @param {App} app */
export function mountLayers(app) {
  const { commands, drawing, selection } = app;
  const show = keyedList(
    find("#layer-list"),
    (/** @type {Row} */ row) => row.id,
    (row) => createRow(app, row),
  );
  effect(() => {
    const [layers, active] = [drawing.layers.value, drawing.activeLayer.value];
    const count = layers.length;
    show(
      layers
        .map((layer, index) => ({ ...layer, index, count, active: layer === active }))
        .reverse(),
    );
    find("#layer-name").textContent = count > 1 && active ? active.name : "Layers";
  });

  commands.add("Arrange", {
    "add-layer": {
      run() {
        const layer = newId();
        drawing.chooseLayer(layer);
        return drawing.edit("layer", { layer, name: unusedName(drawing.layers.value) });
      },
    },
    "to-layer": {
      run: () => selection.edit("toLayer", { layer: drawing.activeLayer.value?.id }),
      enabled: () =>
        selection.strokes.value.some(({ layer }) => layer !== drawing.activeLayer.value?.id),
    },
  });
}

/** @param {Layer[]} layers */
function unusedName(layers) {
  let number = layers.length + 1;
  while (layers.some(({ name }) => name === `Layer ${number}`)) number++;
  return `Layer ${number}`;
}

/** @param {App} app @param {Row} first */
function createRow({ drawing }, first) {
  const element = instantiate("layer-row");
  const [choice, name] = [findInput("[type=radio]", element), findInput(".name", element)];
  let shown = first;
  /** @param {object} fields */
  const change = (fields) => drawing.edit("layer", { layer: first.id, ...fields });

  choice.addEventListener("change", () => drawing.chooseLayer(first.id));
  name.addEventListener("focus", () => choice.disabled || drawing.chooseLayer(first.id));
  bindName(name, (text) => change({ name: text }));
  onAction(element, "hide", () => change({ hidden: !shown.hidden }));
  onAction(element, "lock", () => change({ locked: !shown.locked }));
  onAction(element, "raise", () => change({ index: shown.index + 1 }));
  onAction(element, "lower", () => change({ index: shown.index - 1 }));
  onAction(element, "remove", () => drawing.edit("removeLayer", { layer: first.id }));

  /** @param {Row} row */
  function update(row) {
    shown = row;
    showName(name, row.name);
    choice.ariaLabel = `Draw on ${row.name}`;
    choice.checked = row.active;
    choice.disabled = row.hidden || row.locked;
    actionButton(element, "hide").ariaPressed = String(row.hidden);
    actionButton(element, "lock").ariaPressed = String(row.locked);
    actionButton(element, "raise").disabled = row.index === row.count - 1;
    actionButton(element, "lower").disabled = row.index === 0;
    actionButton(element, "remove").disabled = row.count === 1;
  }
  return { element, update };
}
