// The side panel's list of symbols and corrections.

/** @import {App} from "../app.js" */
/** @import {Lessons} from "./lessons.js" */
/** @import {Correction, SymbolCard, Teach} from "./types.js" */
import { find, instantiate, onAction } from "../lib/dom.js";
import { keyedList } from "../lib/keyed-list.js";
import { effect, signal, untracked } from "../lib/signals.js";
import { capitalised, showGlyph } from "./glyph.js";
import { mountSymbolView } from "./symbol-view.js";

/** @param {App} app @param {Lessons} lessons @param {Teach} teach */
export function mountSymbolsPanel({ connection, drawing, sideTab }, lessons, teach) {
  const panel = find("#symbols-panel");
  /** The id of the symbol whose rules show in place of the list. */
  const opened = signal("");
  /** @param {{id: string}[]} gone */
  const forget = (gone) => lessons.change("forget", { ids: gone.map(({ id }) => id) });

  const showSymbols = keyedList(
    find("#symbol-list"),
    (/** @type {SymbolCard} */ { id }) => id,
    ({ id }) => {
      const element = instantiate("symbol-card");
      onAction(element, "open", () => {
        opened.value = id;
      });
      return { element, update: (symbol) => fill(element, symbol, symbol.name) };
    },
  );
  const showCorrections = keyedList(
    find("#correction-list"),
    (/** @type {Correction} */ { id }) => id,
    (correction) => {
      const element = instantiate("correction-card");
      onAction(element, "forget", () => forget([correction]));
      return { element, update: (c) => fill(element, c, capitalised(c.label ?? "not a shape")) };
    },
  );

  effect(() => {
    showSymbols(lessons.symbols.value);
    showCorrections(lessons.corrections.value);
    find("#no-symbols").hidden = lessons.symbols.value.length > 0;
    find("#corrections").hidden = !lessons.corrections.value.length;
  });
  // Loading also has the server learn the stored lessons, before the first stroke needs them.
  let warmed = false;
  effect(() => {
    if (!connection.online.value) warmed = false;
    else if (drawing.id.value && (sideTab.value === "symbols" || !warmed)) {
      warmed = true;
      void lessons.changes.value;
      untracked(() => lessons.load());
    }
  });

  onAction(panel, "teach", () => teach());
  onAction(panel, "forget-all", () => forget(lessons.corrections.value));
  mountSymbolView(connection, lessons, opened, teach);
}

/** @param {HTMLElement} card @param {import("../types.js").Picture} picture @param {string} name */
function fill(card, picture, name) {
  showGlyph(card, picture);
  find(".caption", card).textContent = card.title = name;
}
