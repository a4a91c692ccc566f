// Undoing, selecting, duplicating and deleting.

/** @import {App} from "../app.js" */
import { moveBy } from "../lib/box.js";
import { find } from "../lib/dom.js";
import { effect } from "../lib/signals.js";

const DUPLICATE_OFFSET_PX = 16;

/** Selects strokes, ready to be moved. @param {App} app @param {string[]} ids */
export function takeUp({ selection, tools }, ids) {
  tools.choose("select");
  selection.set(ids);
}

/** @param {App} app */
export function addEditCommands(app) {
  const { camera, commands, connection, drawing, outbox, selection } = app;
  const selected = () => selection.any.value;
  /**
   * Until the server has answered, only it knows what the history holds. Offline, a saved step
   * would be undone unseen, and the next stroke would leave no way to redo it.
   * @param {"canUndo" | "canRedo"} can
   */
  const steps = (can) => () =>
    connection.online.value
      ? drawing[can].value ||
        outbox.edits.value.some(({ op }) => can === "canUndo" || op === "undo")
      : drawing.pending.value[can];

  commands.add("Edit", {
    undo: {
      keys: ["Mod+Z"],
      run: () => drawing.edit("undo"),
      enabled: steps("canUndo"),
    },
    redo: {
      keys: ["Mod+Shift+Z", "Mod+Y"],
      run: () => drawing.edit("redo"),
      enabled: steps("canRedo"),
    },
    "select-all": {
      keys: ["Mod+A"],
      run: () =>
        takeUp(
          app,
          drawing.editable.value.map(({ id }) => id),
        ),
      enabled: () => drawing.editable.value.length > 0,
    },
    deselect: {
      keys: ["Escape"],
      run: () => selection.set([]),
      enabled: selected,
    },
    duplicate: {
      keys: ["Mod+D"],
      run() {
        const offset = DUPLICATE_OFFSET_PX * camera.pixelMm;
        return selection.transform(moveBy(offset, offset), { copy: true });
      },
      enabled: selected,
    },
    delete: {
      keys: ["Delete", "Backspace"],
      run: () => selection.edit("remove"),
      enabled: selected,
    },
  });

  effect(() => {
    find("#with-selection").hidden = !selected();
    find("#without-selection").hidden = selected();
  });
}
