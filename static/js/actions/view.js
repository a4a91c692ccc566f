// Zooming by button and key.

/** @import {App} from "../app.js" */
import { LIFE_SIZE } from "../canvas/camera.js";
import { union } from "../lib/box.js";
import { find } from "../lib/dom.js";
import { effect } from "../lib/signals.js";
import { percent } from "../lib/words.js";

const ZOOM_STEP = Math.SQRT2;

/** @param {App} app */
export function addViewCommands({ camera, commands, drawing }) {
  const everything = () =>
    union([drawing.pageBox.value, ...drawing.visible.value.map((s) => s.box)]);
  commands.add("View", {
    "zoom-in": {
      keys: ["Mod+=", "Mod++"],
      run: () => camera.zoomTo(camera.scale.value * ZOOM_STEP),
    },
    "zoom-out": { keys: ["Mod+-"], run: () => camera.zoomTo(camera.scale.value / ZOOM_STEP) },
    "zoom-reset": { keys: ["Mod+0"], run: () => camera.zoomTo(LIFE_SIZE) },
    "zoom-fit": { keys: ["Shift+1"], run: () => camera.fit(camera.subject ?? everything()) },
  });
  effect(() => {
    find("#zoom-level").textContent = percent(camera.scale.value / LIFE_SIZE);
  });
}
