// The size of the page.

/** @import {App} from "../app.js" */
/** @import {Size} from "../types.js" */
import { find, findInput, instantiate } from "../lib/dom.js";
import { bindNumber } from "../lib/fields.js";
import { effect } from "../lib/signals.js";
import { millimetres } from "../lib/words.js";

const PAPERS_MM = { A5: [148, 210], A4: [210, 297], A3: [297, 420], Letter: [215.9, 279.4] };

/** @param {Size} size */
function paperOf({ width, height }) {
  const [short, long] = [Math.min(width, height), Math.max(width, height)];
  return Object.entries(PAPERS_MM).find(
    ([, sides]) => sides[0] === short && sides[1] === long,
  )?.[0];
}

/** @param {App} app */
export function mountPageSetup({ camera, commands, drawing }) {
  const page = () => drawing.page.value;
  /** The size last asked for, so that a height typed at once does not bring the old width back.
   * @type {Size | null} */
  let asked = null;

  /** @param {Partial<Size>} sides */
  async function resize(sides) {
    const size = { ...(asked ?? page()), ...sides };
    asked = size;
    await drawing.edit("page", size).finally(() => {
      if (asked === size) asked = null;
    });
    camera.fit(drawing.pageBox.value);
  }

  for (const [name, [short, long]] of Object.entries(PAPERS_MM)) {
    const button = find("#papers").appendChild(instantiate("paper-choice"));
    button.textContent = name;
    button.addEventListener("click", () => {
      const wide = page().width > page().height;
      resize(wide ? { width: long, height: short } : { width: short, height: long });
    });
    effect(() => {
      button.ariaPressed = String(paperOf(page()) === name);
    });
  }
  for (const side of /** @type {const} */ (["width", "height"])) {
    bindNumber(
      findInput(`#page-${side}`),
      () => page()[side],
      (length) => resize({ [side]: length }),
    );
  }
  commands.add("View", {
    "turn-page": { run: () => resize({ width: page().height, height: page().width }) },
  });
  effect(() => {
    find("#page-name").textContent = paperOf(page()) ?? millimetres(page());
  });
}
