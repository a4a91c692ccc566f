// Puts the paper and its ink where the camera says. Panning and zooming only move a layer that is
// already painted, so they cost the same for any number of strokes; it is painted sharp again
// when the zoom rests.

/** @import {App} from "../app.js" */
import { find, placeOn } from "../lib/dom.js";
import { computed, effect, signal, untracked } from "../lib/signals.js";

const ZOOM_REST_MS = 120;
const MAX_STRETCH = 2; // past this a stretched layer is too blurred, or too large to keep in memory
const QUICK_STROKES = 300; // so few can be painted afresh on every frame

/** @param {App} app */
export function showStage({ camera, drawing }) {
  const [canvas, world, paper] = [find("#canvas"), find("#world"), find("#paper")];
  const paintedScale = signal(camera.scale.value);
  const quick = computed(() => drawing.visible.value.length <= QUICK_STROKES);

  const measure = () => camera.resize(canvas.getBoundingClientRect());
  measure();
  new ResizeObserver(measure).observe(canvas);

  effect(() => {
    const scale = camera.scale.value;
    const repaint = () => {
      paintedScale.value = scale;
    };
    const stretch = scale / paintedScale.peek();
    if (quick.value || Math.max(stretch, 1 / stretch) > MAX_STRETCH) return repaint();
    const timer = setTimeout(repaint, ZOOM_REST_MS);
    return () => clearTimeout(timer);
  });

  effect(() => {
    const scale = paintedScale.value;
    const { width, height } = drawing.page.value;
    placeOn(paper, [0, 0, width * scale, height * scale]);
    for (const sheet of world.querySelectorAll(".sheet > g")) {
      sheet.setAttribute("transform", `scale(${scale})`);
    }
  });

  effect(() => {
    const { x, y, scale } = camera.view.value;
    const stretch = scale / paintedScale.value;
    world.style.transform = `translate(${x}px, ${y}px) scale(${stretch})`;
  });

  effect(() => {
    canvas.ariaBusy = String(!drawing.id.value);
    untracked(() => camera.fit(drawing.pageBox.value));
  });
}
