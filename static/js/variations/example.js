// The example: what is learned, alone or together, and which of its strokes stay as they are.

/** @import {App} from "../app.js" */
/** @import {Source} from "../model/variations.js" */
/** @import {Listing} from "../types.js" */
import { actionButton, find, findSvg, instantiate, onAction } from "../lib/dom.js";
import { keyedList } from "../lib/keyed-list.js";
import { showPicture } from "../lib/picture.js";
import { computed, effect } from "../lib/signals.js";
import { counted } from "../lib/words.js";
import { describeDrawing } from "../panels/drawing-cards.js";
import { isOpen } from "../panels/popovers.js";
import { frameAround } from "./framing.js";

const THUMBNAIL_PX = 56;

/** @param {App} app */
export function mountExample(app) {
  const { commands, drawing, selection } = app;
  const locked = computed(() => drawing.editable.value.filter((stroke) => stroke.locked));
  const enabled = () => selection.any.value;
  const allLocked = () => enabled() && selection.strokes.value.every((stroke) => stroke.locked);
  /** @param {boolean} add */
  const pin = (add) =>
    drawing.edit("example", { source: { kind: "selection", ids: selection.ids.value }, add });

  showSources(app);
  offerOtherDrawings(app);
  effect(() => {
    find("#pinned-note").hidden = !app.variations.pinned.value;
    find("#locked-note").hidden = !locked.value.length;
    find("#locked-count").textContent = `${counted(locked.value.length, "stroke")} locked`;
  });
  commands.add("Variations", {
    "use-as-example": { keys: ["U"], run: () => pin(false), enabled },
    "add-to-example": { run: () => pin(true), enabled },
    unpin: { run: () => drawing.edit("example", { source: { kind: "page" } }) },
    lock: {
      keys: ["L"],
      run: () => selection.edit("lock", { locked: !allLocked() }),
      enabled,
      pressed: allLocked,
    },
    "unlock-all": {
      run: () => drawing.edit("lock", { ids: locked.value.map(({ id }) => id), locked: false }),
    },
  });
}

/** @param {App} app */
function showSources({ drawing, variations }) {
  const show = keyedList(
    find("#sources"),
    (/** @type {Source} */ _, index) => index,
    (_, index) => {
      const element = instantiate("source");
      onAction(element, "drop", () => drawing.edit("dropSource", { index }));
      /** @param {Source} source */
      function update({ kind, label, box, paint }) {
        const picture = findSvg(".picture", element);
        picture.ariaLabel = element.title = label;
        showPicture(picture, paint, frameAround(box ?? [0, 0, 1, 1]), THUMBNAIL_PX);
        actionButton(element, "drop").hidden =
          kind === "page" && variations.sources.value.length === 1;
      }
      return { element, update };
    },
  );
  effect(() => {
    const sources = variations.sources.value;
    const strokes = sources.reduce((sum, source) => sum + source.strokes, 0);
    show(sources);
    find("#example-name").textContent =
      sources.length > 1 ? `${sources.length} drawings together` : (sources[0]?.label ?? "");
    find("#example-size").textContent = strokes ? counted(strokes, "stroke") : "";
  });
}

/** @param {App} app */
function offerOtherDrawings({ connection, drawing }) {
  const [popover, list] = [find("#mix-popover"), find("#mix-drawings")];
  /** @param {Listing} listing */
  function createItem(listing) {
    const item = instantiate("mix-drawing");
    describeDrawing(item, listing);
    find(".name", item).textContent = listing.name;
    const source = { kind: "drawing", id: listing.id };
    item.addEventListener("click", () => drawing.edit("example", { source, add: true }));
    return item;
  }
  popover.addEventListener("toggle", async () => {
    if (!isOpen(popover)) return;
    /** @type {{drawings: Listing[]}} */
    const { drawings } = await connection.ask("list");
    const others = drawings.filter(({ id, strokes }) => strokes && id !== drawing.id.value);
    list.replaceChildren(...others.map(createItem));
  });
}
