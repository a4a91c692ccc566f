// The pattern's background, what each of the example's colours becomes, and saved colourways.

/** @import {App} from "../app.js" */
/** @import {Studio} from "./index.js" */
/** @import {Colourway} from "./types.js" */
import { actionButton, find, findInput, instantiate, onAction } from "../lib/dom.js";
import { keyedList } from "../lib/keyed-list.js";
import { computed, effect } from "../lib/signals.js";

const MOST_INKS = 12;
const MOST_COLOURWAYS = 24;
const PAPER = "#ffffff";

/** @param {App} app @param {Studio} studio */
export function mountColours({ commands, variations }, { designer }) {
  const colours = () => designer.colours.value;
  const saved = () => designer.pattern.value.colourways;
  const inks = computed(() => {
    const paths = variations.sources.value.flatMap(({ paint }) => paint);
    const used = paths.flatMap(({ fill, stroke }) => [fill, stroke]);
    return [...new Set(used.filter((colour) => colour?.startsWith("#")))].slice(0, MOST_INKS);
  });
  /** @param {Colourway} colourway */
  const stripes = ({ background, inks: changed }) => [
    background ?? PAPER,
    ...inks.value.map((ink) => changed[ink] ?? ink),
  ];
  /** @param {Colourway} colourway */
  const inUse = (colourway) => String(stripes(colourway)) === String(stripes(colours()));

  const background = findInput("#pattern-background");
  background.addEventListener("input", () =>
    designer.slide({ colours: { ...colours(), background: background.value } }),
  );
  effect(() => {
    background.value = colours().background ?? PAPER;
  });

  const showInks = keyedList(
    find("#pattern-inks"),
    (/** @type {{ink: string, now: string}} */ { ink }) => ink,
    ({ ink }) => {
      const element = /** @type {HTMLInputElement} */ (instantiate("pattern-ink"));
      element.ariaLabel = element.title = `In place of ${ink}`;
      element.addEventListener("input", () =>
        designer.slide({
          colours: { ...colours(), inks: { ...colours().inks, [ink]: element.value } },
        }),
      );
      return { element, update: ({ now }) => Object.assign(element, { value: now }) };
    },
  );
  effect(() => showInks(inks.value.map((ink) => ({ ink, now: colours().inks[ink] ?? ink }))));

  const showSaved = keyedList(
    find("#colourways"),
    (/** @type {{bands: string[], on: boolean}} */ _, index) => index,
    (_, index) => {
      const element = instantiate("colourway");
      const button = actionButton(element, "use");
      button.ariaLabel = button.title = `Colourway ${index + 1}`;
      onAction(element, "use", () => designer.change({ colours: saved()[index] }));
      onAction(element, "drop", () => designer.change({ colourways: saved().toSpliced(index, 1) }));
      return {
        element,
        update({ bands, on }) {
          const stops = bands.map(
            (colour, i) => `${colour} 0 ${(100 * (i + 2)) / (bands.length + 1)}%`,
          );
          button.style.backgroundImage = `linear-gradient(120deg, ${stops.join()})`;
          button.ariaPressed = String(on);
        },
      };
    },
  );
  effect(() => showSaved(saved().map((each) => ({ bands: stripes(each), on: inUse(each) }))));

  commands.add("Pattern", {
    "save-colourway": {
      run: () => designer.change({ colourways: [...saved(), colours()] }),
      enabled: () => saved().length < MOST_COLOURWAYS && !saved().some(inUse),
    },
    "own-colours": {
      run: () => designer.change({ colours: { background: null, inks: {} } }),
      enabled: () => colours().background !== null || Object.keys(colours().inks).length > 0,
    },
  });
}
