// The Pattern panel's controls for the area, the layout and the motifs.

/** @import {App} from "../app.js" */
/** @import {Source} from "../model/variations.js" */
/** @import {Studio} from "./index.js" */
/** @import {Design} from "./types.js" */
import { find, findAll, findAs, findInput, findSvg, instantiate } from "../lib/dom.js";
import { bindCheckbox, bindNumber, bindSlider } from "../lib/fields.js";
import { keyedList } from "../lib/keyed-list.js";
import { showPicture } from "../lib/picture.js";
import { effect, preference } from "../lib/signals.js";
import { percent } from "../lib/words.js";
import { frameAround } from "../variations/framing.js";
import { isOnPage } from "./repeat.js";

const MM_IN = { mm: 1, in: 25.4 };
const THUMBNAIL_PX = 36;

/** @param {App} app @param {Studio} studio */
export function mountControls(app, studio) {
  const { designer } = studio;
  const panel = find("#pattern-panel");
  panel.addEventListener("change", () => designer.settle());
  bindChoices(app, studio);
  bindLengths(studio);
  bindSliders(studio);
  bindShares(app, studio);

  const design = () => designer.design.value;
  for (const name of /** @type {const} */ (["fillers", "bleed", "bend"])) {
    const write = (/** @type {boolean} */ on) => designer.changeDesign({ [name]: on });
    bindCheckbox(findInput(`#pattern-${name}`), () => design()[name], write);
  }
  const [gradient, limit] = [
    findAs("#pattern-gradient", HTMLSelectElement),
    findInput("#pattern-limit"),
  ];
  gradient.addEventListener("change", () => designer.changeDesign({ gradient: gradient.value }));
  limit.addEventListener("change", () => {
    if (limit.reportValidity()) designer.changeDesign({ limit: limit.valueAsNumber || null });
  });
  bindNumber(
    findInput("#pattern-seed"),
    () => design().seed,
    (seed) => designer.changeDesign({ seed: Math.round(seed) }),
  );
  app.commands.add("Pattern", {
    // The server makes the next seed's motifs ahead.
    shuffle: { run: () => designer.changeDesign({ seed: design().seed + 1 }) },
  });

  // A control is shown where one of the words in its `data-for` describes the design.
  effect(() => {
    const now = design();
    const words = [now.area, isScattered(now) && "scatter", now.gradient !== "none" && "gradient"];
    for (const row of findAll("[data-for]", panel)) {
      row.hidden = !row.dataset.for?.split(" ").some((word) => words.includes(word));
    }
    gradient.value = now.gradient;
    limit.value = String(now.limit ?? "");
  });
}

/** @param {Design} design */
const isScattered = ({ layout, area }) => layout === "scatter" && area !== "border";

/** @param {App} app @param {Studio} studio */
function bindChoices({ commands, drawing, selection, tools }, { designer }) {
  /** @param {Design["area"]} area */
  function chooseArea(area) {
    const picked = isOnPage({ area }) && selection.any.value;
    const guides = picked ? selection.ids.value : designer.design.value.guides;
    designer.changeDesign({ area, guides });
    const ready = !isOnPage({ area }) || guides.some((id) => drawing.strokes.value.has(id));
    tools.choose(ready ? "pattern" : "select");
  }
  for (const area of /** @type {const} */ (["tile", "sheet", "fill", "border"])) {
    const pressed = () => designer.design.value.area === area;
    commands.add("Pattern", { [`area-${area}`]: { run: () => chooseArea(area), pressed } });
  }
  const enabled = () => selection.any.value;
  commands.add("Pattern", {
    "use-as-guide": { run: () => chooseArea(designer.design.value.area), enabled },
    "fill-selection": { run: () => chooseArea("fill"), enabled },
    "border-selection": { run: () => chooseArea("border"), enabled },
  });
  for (const button of findAll("[data-layout]")) {
    const { layout } = button.dataset;
    button.addEventListener("click", () => designer.changeDesign({ layout }));
    effect(() => {
      button.ariaPressed = String(designer.design.value.layout === layout);
    });
  }
}

/** @param {Studio} studio */
function bindLengths({ designer }) {
  const unit = preference("patternUnit", /** @type {keyof typeof MM_IN} */ ("mm"));
  const select = findAs("#pattern-unit", HTMLSelectElement);
  select.value = unit.value;
  select.addEventListener("change", () => {
    unit.value = /** @type {keyof typeof MM_IN} */ (select.value);
  });
  for (const name of /** @type {const} */ (["width", "height", "size", "spacing"])) {
    const input = findInput(`#pattern-${name}`);
    const limits = { min: Number(input.min), max: Number(input.max) };
    bindNumber(
      input,
      () => designer.design.value[name] / MM_IN[unit.value],
      (length) =>
        designer.changeDesign({ [name]: Number((length * MM_IN[unit.value]).toFixed(4)) }),
    );
    effect(() => {
      input.min = String(Math.ceil((100 * limits.min) / MM_IN[unit.value]) / 100);
      input.max = String(Math.floor(limits.max / MM_IN[unit.value]));
      /** @type {Element} */ (input.nextElementSibling).textContent = unit.value;
    });
  }
  // These two sliders are finest at the small end, where a little matters most.
  for (const name of /** @type {const} */ (["size", "spacing"])) {
    const slider = findInput(`#pattern-${name}-slider`);
    const length = () => designer.design.value[name];
    const write = (/** @type {number} */ root) =>
      designer.slideDesign({ [name]: Number((root ** 2).toFixed(root < 3 ? 1 : 0)) });
    bindSlider(slider, () => Math.sqrt(length()), write);
    effect(() => {
      slider.ariaValueText = `${length()} mm`;
    });
  }
}

/** @param {Studio} studio */
function bindSliders({ designer }) {
  const design = () => designer.design.value;
  /** @type {Record<string, [() => keyof Design, (value: number) => string]>} */
  const sliders = {
    "size-range": [() => "sizeRange", percent],
    turn: [() => "turn", (degrees) => `${degrees}°`],
    "turn-range": [
      () => (isScattered(design()) ? "toss" : "turnRange"),
      (degrees) => `±${degrees}°`,
    ],
    deviation: [() => "deviation", percent],
    "gradient-start": [() => "gradientStart", percent],
  };
  for (const [id, [name, words]] of Object.entries(sliders)) {
    const [slider, read] = [findInput(`#pattern-${id}`), () => Number(design()[name()])];
    bindSlider(slider, read, (value) => designer.slideDesign({ [name()]: value }));
    effect(() => {
      find(`#pattern-${id}-value`).textContent = slider.ariaValueText = words(read());
    });
  }
}

/** @param {App} app @param {Studio} studio */
function bindShares({ commands, drawing, selection, variations }, { designer }) {
  const shares = () =>
    variations.sources.value.map(({ box }, i) =>
      box ? (designer.design.value.shares[i] ?? 1) : 0,
    );
  /** @param {number} index */
  function createRow(index) {
    const element = instantiate("pattern-motif");
    const slider = findInput("input", element);
    slider.ariaLabel = `Share of motif ${index + 1}`;
    const share = () => shares()[index] ?? 0;
    bindSlider(slider, share, (value) => {
      const kept = shares().map((_, i) => designer.design.value.shares[i] ?? 1);
      designer.slideDesign({ shares: kept.with(index, value) });
    });
    effect(() => {
      const total = shares().reduce((sum, each) => sum + each, 0);
      find(".value", element).textContent = slider.ariaValueText = percent(share() / (total || 1));
    });
    /** @param {Source} source */
    function update({ box, paint }) {
      element.hidden = !box;
      if (box) showPicture(findSvg("svg", element), paint, frameAround(box), THUMBNAIL_PX);
    }
    return { element, update };
  }
  const show = keyedList(
    find("#pattern-motifs"),
    (/** @type {Source} */ _, index) => index,
    (_, index) => createRow(index),
  );
  effect(() => {
    const sources = variations.sources.value;
    show(sources);
    find("#pattern-motifs").classList.toggle("alone", sources.filter(({ box }) => box).length < 2);
  });
  commands.add("Pattern", {
    "add-motif": {
      run() {
        const source = { kind: "selection", ids: selection.ids.value };
        drawing.edit("example", { source, add: true });
        selection.set([]);
      },
      enabled: () => selection.any.value,
    },
  });
}
