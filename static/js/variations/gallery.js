// The cards: one for each slot of the set, and one for each favourite.

/** @import {App} from "../app.js" */
/** @import {Box, Variation} from "../types.js" */
/** @import {Shelf} from "./viewer.js" */
import { actionButton, find, findSvg, instantiate, onAction } from "../lib/dom.js";
import { keyedList } from "../lib/keyed-list.js";
import { showPicture } from "../lib/picture.js";
import { computed, effect } from "../lib/signals.js";
import { isStarred, toggleStar } from "./actions.js";
import { dragToPage } from "./drag.js";
import { frameAmong, frameAround } from "./framing.js";
import { createViewer } from "./viewer.js";

const CARD_PX = 96;

/** @param {App} app */
export function mountGallery(app) {
  const { drawing, variations } = app;
  const enlarge = createViewer(app);
  const slotCount = computed(() => variations.view.value.rerolls.length);
  /** @returns {Box[]} */
  const examples = () => variations.sources.peek().flatMap(({ box }) => (box ? [box] : []));

  const gallery = find("#gallery");
  showShelf(app, gallery, enlarge, {
    noun: "Variation",
    items: () =>
      Array.from({ length: slotCount.value }, (_, slot) => variations.items.value.get(slot)),
    frame: (box) => frameAmong(box, examples()),
    reroll: (slot) => variations.reroll(slot),
  });
  showShelf(app, find("#favourites"), enlarge, {
    noun: "Favourite",
    items: () => drawing.favourites.value,
    frame: frameAround,
  });
  effect(() => {
    gallery.ariaBusy = String(!variations.current.value);
    find("#favourites-section").hidden = !drawing.favourites.value.length;
  });
}

/**
 * @param {App} app
 * @param {HTMLElement} list
 * @param {(shelf: Shelf, index: number) => void} enlarge
 * @param {Shelf} shelf
 */
function showShelf(app, list, enlarge, shelf) {
  const show = keyedList(
    list,
    (/** @type {Variation | undefined} */ _, index) => index,
    (_, index) => createCard(app, shelf, index, () => enlarge(shelf, index)),
  );
  effect(() => {
    const items = shelf.items();
    show(items);
    for (const [index, item] of items.entries()) {
      actionButton(list.children[index], "star").ariaPressed = String(
        Boolean(item && isStarred(app, item)),
      );
    }
  });
}

/** @param {App} app @param {Shelf} shelf @param {number} index @param {() => void} enlarge */
function createCard(app, shelf, index, enlarge) {
  const element = instantiate("card");
  const [face, picture] = [actionButton(element, "enlarge"), findSvg(".picture", element)];
  const shown = () => shelf.items()[index];

  face.ariaLabel = `${shelf.noun} ${index + 1}`;
  dragToPage(app, face, shown, enlarge);
  onAction(element, "star", () => {
    const item = shown();
    if (item) toggleStar(app, item);
  });
  onAction(element, "reroll", () => shelf.reroll?.(index));
  actionButton(element, "reroll").hidden = !shelf.reroll;

  /** @param {Variation | undefined} item */
  function update(item) {
    face.disabled = !item;
    if (item) showPicture(picture, item.paint, shelf.frame(item.box), CARD_PX);
    else picture.replaceChildren();
  }
  return { element, update };
}
