// The Deviation and Chance sliders, "New set", and how learning is going.

/** @import {App} from "../app.js" */
import { find, findAs, findInput } from "../lib/dom.js";
import { bindSlider } from "../lib/fields.js";
import { newSeed } from "../lib/random.js";
import { effect } from "../lib/signals.js";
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
export function mountControls({ commands, connection, variations }) {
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

  const [panel, label] = [find("#variations-panel"), find("#learning-state")];
  const bar = findAs("#learning-progress", HTMLProgressElement);
  effect(() => {
    const { state, progress, message, loss } = variations.learning.value;
    panel.dataset.state = state;
    bar.value = state === "learning" ? progress : 0;
    const words = message ?? STATES[state];
    if (label.textContent !== words) label.textContent = words; // or a screen reader repeats it
    find("#loss").textContent = typeof loss === "number" ? `loss ${loss.toFixed(2)}` : "";
  });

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
