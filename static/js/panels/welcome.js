// What an empty page says, and the sample drawings that it offers.

/** @import {App} from "../app.js" */
import { centreOf } from "../lib/box.js";
import { find, findAll, findAs } from "../lib/dom.js";
import { Refusal } from "../lib/refusal.js";
import { computed, effect, signal } from "../lib/signals.js";

/** @param {App} app */
export function mountWelcome(app) {
  const { drawing, otherPens, wetInk } = app;
  const welcome = find("#welcome");
  const inked = computed(() =>
    Boolean(
      drawing.strokes.value.size ||
        drawing.pending.value.ink.length ||
        otherPens.value.length ||
        wetInk.value,
    ),
  );
  // It goes at the first click, so that a double click adds one sample.
  const adding = signal(false);
  effect(() => {
    welcome.hidden = !drawing.id.value || inked.value || adding.value;
  });
  for (const button of findAll(".samples button")) {
    button.addEventListener("click", () => {
      adding.value = true;
      addSample(app, findAs("img", HTMLImageElement, button).src).finally(() => {
        adding.value = false;
      });
    });
  }
}

/** @param {App} app @param {string} address */
async function addSample({ camera, drawing }, address) {
  const response = await fetch(address).catch(() => {
    throw Refusal.offline();
  });
  const { x, y } = centreOf(drawing.pageBox.value);
  await drawing.add("import", { svg: await response.text(), at: [x, y] });
  camera.fit(drawing.pageBox.value);
}
