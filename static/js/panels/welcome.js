// What an empty page says, and the sample drawings that it offers.

/** @import {App} from "../app.js" */
import { centreOf } from "../lib/box.js";
import { find, findAll, findAs } from "../lib/dom.js";
import { Refusal } from "../lib/refusal.js";
import { computed, effect, signal } from "../lib/signals.js";

const DOUBLE_CLICK_MS = 400;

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
  // It stays a moment, unseen, or a double click's second press would put a dot on the sample.
  const leaving = signal(false);
  const linger = () =>
    setTimeout(() => {
      leaving.value = false;
    }, DOUBLE_CLICK_MS);
  effect(() => {
    welcome.hidden = !drawing.id.value || (inked.value && !leaving.value);
    welcome.classList.toggle("leaving", leaving.value);
  });
  for (const button of findAll(".samples button")) {
    button.addEventListener("click", () => {
      if (leaving.value) return;
      leaving.value = true;
      addSample(app, findAs("img", HTMLImageElement, button).src).finally(linger);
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
