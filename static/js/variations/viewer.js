// One variation, large, with everything that can be done with it.

/** @import {App} from "../app.js" */
/** @import {Box, Picture, Variation} from "../types.js" */
import { freeSpot } from "../actions/free-spot.js";
import { download } from "../files/download.js";
import { centreOf, sizeOf } from "../lib/box.js";
import { actionButton, find, findAs, findSvg, onAction } from "../lib/dom.js";
import { showPicture } from "../lib/picture.js";
import { computed, effect, signal } from "../lib/signals.js";
import { millimetres } from "../lib/words.js";
import { isStarred, learnFrom, place, toggleStar } from "./actions.js";

/**
 * A list of variations that can be leafed through.
 * @typedef {object} Shelf
 * @property {string} noun
 * @property {() => (Variation | undefined)[]} items a slot is empty until its variation arrives
 * @property {(box: Box) => Box} frame
 * @property {(index: number) => void} [reroll]
 */

const VIEW_PX = 520;
/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: "previous", ArrowRight: "next", s: "star", r: "reroll" };

/** Returns a function that opens the viewer on one of a shelf's variations. @param {App} app */
export function createViewer(app) {
  const dialog = findAs("#viewer", HTMLDialogElement);
  const at = signal(/** @type {{shelf: Shelf, index: number} | null} */ (null));
  const shown = computed(() => at.value?.shelf.items()[at.value.index]);

  effect(() => {
    const [where, variation] = [at.value, shown.value];
    if (!where) return;
    if (!variation) return dialog.close();
    const { shelf, index } = where;
    find("h2", dialog).textContent = `${shelf.noun} ${index + 1} of ${shelf.items().length}`;
    find(".subtitle", dialog).textContent = millimetres(sizeOf(variation.box));
    actionButton(dialog, "star").ariaPressed = String(isStarred(app, variation));
    actionButton(dialog, "reroll").hidden = !shelf.reroll;
  });
  effect(() => {
    const [shelf, variation] = [at.peek()?.shelf, shown.value];
    if (!shelf || !variation) return;
    /** @param {Picture} picture */
    const show = ({ paint }) => {
      if (shown.peek() !== variation) return;
      showPicture(findSvg(".picture", dialog), paint, shelf.frame(variation.box), VIEW_PX);
    };
    show(variation);
    if (app.connection.online.value)
      app.connection.ask("variation", { key: variation.key }).then(show);
  });

  /** @param {number} step */
  function leaf(step) {
    if (!at.value) return;
    const { shelf, index } = at.value;
    const count = shelf.items().length;
    at.value = { shelf, index: (index + step + count) % count };
  }
  onAction(dialog, "previous", () => leaf(-1));
  onAction(dialog, "next", () => leaf(1));
  onAction(dialog, "reroll", () => at.value?.shelf.reroll?.(at.value.index));
  bindActions(app, dialog, () => shown.value);
  dialog.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (KEYS[key] && !ctrlKey && !metaKey) actionButton(dialog, KEYS[key]).click();
  });
  dialog.addEventListener("close", () => {
    if (!dialog.open) at.value = null;
  });

  /** @param {Shelf} shelf @param {number} index */
  return (shelf, index) => {
    at.value = { shelf, index };
    dialog.showModal();
  };
}

/** @param {App} app @param {HTMLDialogElement} dialog @param {() => Variation | undefined} shown */
function bindActions(app, dialog, shown) {
  /** @param {string} name @param {(variation: Variation) => unknown} action */
  const bind = (name, action, closes = false) =>
    onAction(dialog, name, () => {
      const variation = shown();
      if (closes) dialog.close();
      if (variation) action(variation);
    });
  bind("star", (variation) => toggleStar(app, variation));
  bind("download", ({ key }) => download(app, { variation: key }));
  bind("more", (variation) => learnFrom(app, variation, false), true);
  bind("mix", (variation) => learnFrom(app, variation, true), true);
  bind("place", (variation) => place(app, variation, centreOf(freeSpot(app, variation.box))), true);
}
