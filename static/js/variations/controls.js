// The Deviation and Chance sliders, "New set", and how learning is going.

/** @import {App} from "../app.js" */
import { find, findAs, findInput } from "../lib/dom.js";
import { bindSlider } from "../lib/fields.js";
import { newSeed } from "../lib/random.js";
import { computed, effect } from "../lib/signals.js";
import { percent } from "../lib/words.js";

const STATES = {
  empty: "Waiting for your first stroke",
  waiting: "Learning when your pen rests",
  learning: "Learning your hand…",
  ready: "Learned",
  cancelled: "Learning was stopped",
  failed: "Learning failed",
};

/** @param {App} app */
export function mountControls(app) {
  const { commands, connection, variations } = app;
  for (const name of /** @type {const} */ (["deviation", "chance"])) {
    const read = () => variations.view.value[name];
    bindSlider(findInput(`#${name}`), read, (value) => variations.steer({ [name]: value }));
    effect(() => {
      find(`#${name}-value`).textContent = findInput(`#${name}`).ariaValueText = percent(read());
    });
  }
  effect(() => {
    const epsilon = variations.epsilon.value;
    find("#epsilon").textContent = epsilon === null ? "" : `ε ${epsilon.toFixed(2)}`;
  });

  showLearning(app);

  commands.add("Variations", {
    "new-set": {
      keys: ["N"],
      run: () =>
        variations.steer({ seed: newSeed(), rerolls: variations.view.value.rerolls.map(() => 0) }),
      enabled: () => variations.items.value.size > 0,
    },
    "stop-learning": { run: () => connection.ask("cancel") },
    learn: { run: () => connection.ask("learn") },
  });
}

/** @param {App} app */
function showLearning({ drawing, variations, wetInk }) {
  const panel = find("#variations-panel");
  const bar = findAs("#learning-progress", HTMLProgressElement);
  effect(() => {
    const { state, progress, retry, loss } = variations.learning.value;
    panel.dataset.state = state;
    panel.toggleAttribute("data-retrying", Boolean(retry));
    bar.value = state === "learning" ? progress : 0;
    find("#loss").textContent = typeof loss === "number" ? `loss ${loss.toFixed(2)}` : "";
  });

  const words = computed(() => {
    const { state, message } = variations.learning.value;
    if (state !== "empty") return message ?? STATES[state];
    if (variations.pinned.value) return "Its strokes are erased or hidden";
    // The server looks at the page only when the pen rests.
    const begun = wetInk.value || drawing.pending.value.ink.length;
    const own = begun || drawing.visible.value.some(({ origin }) => origin !== "placed");
    return own ? STATES.waiting : STATES.empty;
  });
  effect(() => {
    find("#learning-state").textContent = words.value;
  });
}
