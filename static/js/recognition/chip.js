// The chip at the foot of the canvas: what the ink seems to be, and the ways to say otherwise.

/** @import {App} from "../app.js" */
/** @import {Lessons} from "./lessons.js" */
/** @import {Offers} from "./offers.js" */
/** @import {Reading, Teach} from "./types.js" */
import { actionButton, find, findAll, findSvg, instantiate, onAction } from "../lib/dom.js";
import { paintInto } from "../lib/picture.js";
import { computed, effect } from "../lib/signals.js";
import { percent } from "../lib/words.js";
import { capitalised, showGlyph } from "./glyph.js";

const PLAUSIBLE = 0.03; // a less confident reading is left to the menu

/** @param {App} app @param {Offers} offers @param {Lessons} lessons @param {Teach} teach */
export function mountChip({ commands }, offers, lessons, teach) {
  const [chip, menu] = [find("#chip"), find("#chip-menu")];
  const shown = computed(() => {
    const offer = offers.current.value;
    return offer?.snapped ?? (offer?.known || offer?.unsure ? offer.readings[0] : null);
  });
  const open = () => Boolean(shown.value && !offers.current.value?.snapped);

  /** @param {HTMLElement} button @param {() => Reading | null} reading */
  function previewOn(button, reading) {
    for (const event of ["pointerenter", "focus", "pointerleave", "blur"]) {
      button.addEventListener(event, () => {
        offers.preview.value = ["pointerenter", "focus"].includes(event) ? reading() : null;
      });
    }
  }

  /** @param {Reading} reading */
  function alternative(reading) {
    const { label, name, taught } = reading;
    const choose = () => (taught ? offers.chooseSymbol(label) : offers.chooseShape(label));
    const button = choice("chip-alternative", reading, capitalised(name), choose);
    previewOn(button, () => reading);
    return button;
  }

  effect(() => {
    const [offer, reading] = [offers.current.value, shown.value];
    chip.hidden = !offer;
    if (!offer) return menu.hidePopover();
    chip.dataset.state = offer.snapped ? "snapped" : reading ? "offered" : "unknown";
    const doubt = offer.unsure && !offer.snapped ? "?" : "";
    find("#chip-name").textContent = reading ? capitalised(reading.name) + doubt : "Not a shape";
    find("#chip-confidence").textContent = reading && open() ? percent(reading.confidence) : "";
    find("#chip-others span").textContent = reading ? "Not this" : "It is";
    actionButton(chip, "vary").hidden = !reading?.taught;
    const others = offer.readings.filter((r) => r.label !== reading?.label);
    const plausible = others.filter(({ confidence }) => confidence >= PLAUSIBLE);
    find("#chip-alternatives").replaceChildren(...plausible.slice(0, 2).map(alternative));
  });

  effect(() => {
    const buttons = lessons.symbols.value.map((symbol) =>
      choice("chip-symbol", symbol, symbol.name, () => offers.chooseSymbol(symbol.id)),
    );
    find("#chip-symbols").replaceChildren(...buttons);
  });
  effect(() => paintInto(findSvg("#snap-preview"), offers.preview.value?.paint ?? []));

  commands.add("Shapes", { snap: { keys: ["S"], run: () => offers.accept(), enabled: open } });
  previewOn(find("[data-command=snap]"), () => shown.value);
  find("#chip-others").addEventListener("click", () => lessons.load());
  for (const button of findAll("[data-label]", menu)) {
    button.addEventListener("click", () => offers.chooseShape(String(button.dataset.label)));
  }
  onAction(chip, "vary", () => offers.vary());
  onAction(chip, "reject", () => offers.reject());
  onAction(chip, "teach", () => teach({ ink: offers.current.value?.ink }));
  onAction(chip, "dismiss", () => offers.close());
}

/** @param {string} template @param {import("../types.js").Picture} picture @param {string} name @param {() => unknown} choose */
function choice(template, picture, name, choose) {
  const button = instantiate(template);
  showGlyph(button, picture);
  find("span", button).textContent = button.title = name;
  button.addEventListener("click", choose);
  return button;
}
