// Patterns: the panel, the pattern on the canvas, and the ways of drawing that repeat.

/** @import {App} from "../app.js" */
import { freeSpot } from "../actions/free-spot.js";
import { openExport } from "../files/export.js";
import { centreOf, sizeOf } from "../lib/box.js";
import { find } from "../lib/dom.js";
import { computed, effect, signal, untracked } from "../lib/signals.js";
import { counted, millimetres } from "../lib/words.js";
import { Arrangement } from "./arrangement.js";
import { addBrush } from "./brush.js";
import { mountColours } from "./colours.js";
import { offerToContinue } from "./continue.js";
import { mountControls } from "./controls.js";
import { Designer } from "./designer.js";
import { addMotifTool } from "./motif-tool.js";
import { Prints } from "./prints.js";
import { isOnPage } from "./repeat.js";
import { addSymmetry } from "./symmetry.js";
import { showPattern } from "./view.js";

/**
 * @typedef {object} Studio
 * @property {Arrangement} arrangement
 * @property {Designer} designer
 * @property {Prints} prints
 * @property {import("../lib/signals.js").Signal<boolean>} shown whether the pattern is on the canvas
 * @property {{value: boolean, subscribe(listener: (now: boolean) => unknown): unknown}} watched whether it is anywhere in view
 */

/** @param {App} app */
export function mountPattern(app) {
  addBrush(app);
  addSymmetry(app);
  offerToContinue(app);

  const shown = signal(false);
  const watched = computed(() => shown.value || app.sideTab.value === "pattern");
  const arrangement = new Arrangement(app, watched);
  const parts = { arrangement, designer: new Designer(app, arrangement), shown, watched };
  const studio = { ...parts, prints: new Prints(app, parts) };
  addMotifTool(app, studio);
  followTools(app, studio);
  showPattern(app, studio);
  // The controls have nothing to show until a drawing is open.
  const stop = effect(() => {
    if (!app.drawing.id.value) return;
    queueMicrotask(() => {
      stop();
      mountControls(app, studio);
      mountColours(app, studio);
      mountFoot(app, studio);
    });
  });
}

/** The tab and the tool bring each other; any tool but the hand goes back to the page.
 * @param {App} app @param {Studio} studio */
function followTools({ drawing, selection, sideTab, tools }, { shown }) {
  let before = tools.name.value;
  const leave = () => shown.value && tools.choose(before);
  tools.name.subscribe((name) => {
    if (name === "hand") return;
    shown.value = name === "pattern";
    if (shown.value) sideTab.value = "pattern";
    else before = name;
  });
  sideTab.subscribe((tab) => {
    // A selection may be on its way to become a motif or a guide, so it stays in view.
    const ready = drawing.strokes.value.size && !selection.any.value;
    if (tab !== "pattern") leave();
    else if (ready) tools.choose("pattern");
  });
  drawing.id.subscribe(() => untracked(leave));
  find("#pattern-preview").addEventListener("click", () => tools.choose("pattern"));
  find("#leave-pattern").addEventListener("click", leave);
}

/** @param {App} app @param {Studio} studio */
function mountFoot(app, { arrangement, prints }) {
  const { commands, drawing, outbox, tools } = app;
  const status = find("#pattern-status");
  effect(() => {
    const [count, whole] = [arrangement.placements.value.length, arrangement.whole.value];
    const { value: trouble } = arrangement.trouble;
    const placing = count ? `${counted(count, "motif")}…` : "Learning your hand…";
    status.textContent = trouble || (whole ? counted(count, "motif") : placing);
    status.ariaBusy = String(!whole && !trouble);
    status.classList.toggle("trouble", Boolean(trouble));
    const busy = arrangement.working.value || prints.painting.value || outbox.edits.value.length;
    find("#pattern-panel").dataset.busy = String(Boolean(busy));
  });

  const enabled = () => arrangement.whole.value && arrangement.placements.value.length > 0;
  commands.add("Pattern", {
    "export-pattern": { run: () => openExport(app, [exportChoice(arrangement)]), enabled },
    "place-pattern": {
      async run() {
        const field = arrangement.field.value;
        tools.choose("select");
        const spot = field && !isOnPage(field) ? centreOf(freeSpot(app, field.box)) : null;
        await drawing.add("placePattern", {
          stamp: arrangement.stamp,
          at: spot && [spot.x, spot.y],
        });
      },
      enabled,
    },
  });
}

/** @param {Arrangement} arrangement */
function exportChoice({ field: { value: field }, placements }) {
  const motifs = counted(placements.value.length, "motif");
  const details =
    field && !isOnPage(field) ? `${millimetres(sizeOf(field.box))}, ${motifs}` : motifs;
  return { label: `The ${field?.area}`, route: "pattern", request: {}, details };
}
