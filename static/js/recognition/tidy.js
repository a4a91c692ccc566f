// Recognition's commands for a selection.

/** @import {App} from "../app.js" */
/** @import {Offers} from "./offers.js" */
/** @import {Teach} from "./types.js" */
import { counted } from "../lib/words.js";
import { withProgress } from "../panels/progress.js";

/** @param {App} app @param {Offers} offers @param {Teach} teach */
export function addTidy({ commands, connection, notify, outbox, selection }, offers, teach) {
  const enabled = () => selection.any.value;

  async function tidy() {
    const ids = selection.ids.value;
    await outbox.drained();
    const done = await withProgress("Tidying…", (watch) =>
      connection.errand("tidy", { ids }, watch),
    );
    if (!done) return;
    if (enabled()) selection.set([...selection.ids.value, ...done.ids]);
    notify(
      done.shapes ? `Tidied ${counted(done.shapes, "shape")}.` : "Nothing here is a shape to tidy.",
    );
  }

  async function read() {
    const ids = selection.ids.value;
    await outbox.drained();
    return connection.ask("recognise", { ids });
  }

  commands.add("Shapes", {
    tidy: { keys: ["Shift+S"], run: tidy, enabled },
    "name-shape": { run: async () => offers.open(await read()), enabled },
    "teach-selection": { run: async () => teach({ ink: (await read()).ink }), enabled },
  });
}
