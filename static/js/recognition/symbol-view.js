// One symbol: its parts lettered on its picture, its rules in words, and its examples.

/** @import {Signal} from "../lib/signals.js" */
/** @import {Connection} from "../sync/connection.js" */
/** @import {Lessons} from "./lessons.js" */
/** @import {Rule, SymbolDetail, Teach} from "./types.js" */
import { union } from "../lib/box.js";
import {
  actionButton,
  createSvg,
  find,
  findInput,
  findSvg,
  instantiate,
  onAction,
} from "../lib/dom.js";
import { bindName, showName } from "../lib/fields.js";
import { effect, signal, untracked } from "../lib/signals.js";
import { showGlyph } from "./glyph.js";

/** @param {Connection} connection @param {Lessons} lessons @param {Signal<string>} opened @param {Teach} teach */
export function mountSymbolView(connection, lessons, opened, teach) {
  const view = find("#symbol-view");
  const [name, turns] = [findInput(".name", view), findInput("#symbol-turns")];
  const detail = signal(/** @type {SymbolDetail | null} */ (null));
  /** @param {object} fields */
  const revise = (fields) => lessons.change("teach", { symbol: opened.value, ...fields });

  /** @param {string} symbol */
  async function load(symbol) {
    const loaded = await connection.ask("symbol", { symbol });
    if (symbol !== opened.value) return;
    const arriving = !detail.value;
    detail.value = loaded;
    if (arriving) actionButton(view, "back").focus();
  }

  effect(() => {
    const id = opened.value;
    if (lessons.symbols.value.some((symbol) => symbol.id === id)) untracked(() => load(id));
    else detail.value = null;
  });

  effect(() => {
    const symbol = detail.value;
    view.hidden = !symbol;
    find("#lesson-lists").hidden = Boolean(symbol);
    confirmDeletion(false);
    if (!symbol) return;
    showName(name, symbol.name);
    turns.checked = symbol.turns;
    showParts(symbol.parts);
    find("#symbol-rules").replaceChildren(...symbol.rules.map(ruleRow));
    find("#no-rules").hidden = symbol.rules.length > 0;
    const examples = symbol.examples.map((example, drop) => {
      const card = instantiate("symbol-example");
      showGlyph(card, example);
      actionButton(card, "drop").hidden = symbol.examples.length === 1;
      onAction(card, "drop", () => revise({ drop }));
      return card;
    });
    find("#symbol-examples").replaceChildren(...examples);
  });

  bindName(name, (text) => revise({ name: text }));
  turns.addEventListener("change", () => revise({ turns: turns.checked }));
  onAction(view, "back", () => {
    opened.value = "";
  });
  onAction(view, "add", () => teach({ symbol: detail.value ?? undefined }));
  onAction(view, "ask", () => confirmDeletion(true));
  onAction(view, "keep", () => confirmDeletion(false));
  onAction(view, "delete", () => lessons.change("forget", { ids: [opened.value] }));
}

/** @param {boolean} asking */
function confirmDeletion(asking) {
  const question = find("#symbol-deletion");
  question.hidden = !asking;
  if (asking) actionButton(question, "keep").focus();
}

/** @param {SymbolDetail["parts"]} parts */
function showParts(parts) {
  const box = union(parts.map((part) => part.box));
  showGlyph(find("#symbol-picture"), { box, paint: parts.flatMap((part) => part.paint) });
  const letters = findSvg("#symbol-letters");
  letters.setAttribute(
    "viewBox",
    String(findSvg("#symbol-picture .glyph").getAttribute("viewBox")),
  );
  letters.replaceChildren(
    ...parts.map(({ name, at: [x, y] }) => {
      const text = createSvg("text");
      text.setAttribute("transform", `translate(${x} ${y})`);
      text.textContent = name;
      return text;
    }),
  );
}

/** Pointing at a rule marks its parts on the picture. @param {Rule} rule */
function ruleRow({ text, parts, uncertainty }) {
  const row = instantiate("symbol-rule");
  find("span", row).textContent = text;
  find("small", row).textContent = `δ ${uncertainty.toFixed(2)}`;
  /** @param {boolean} marked */
  const mark = (marked) => {
    for (const svg of find("#symbol-picture").children) {
      for (const index of parts) svg.children[index].classList.toggle("marked", marked);
    }
  };
  for (const event of ["pointerenter", "focus"]) row.addEventListener(event, () => mark(true));
  for (const event of ["pointerleave", "blur"]) row.addEventListener(event, () => mark(false));
  return row;
}
