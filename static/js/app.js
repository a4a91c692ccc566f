// The state and services that every part of the page shares.

import { Camera } from "./canvas/camera.js";
import { Commands } from "./commands.js";
import { preference, signal } from "./lib/signals.js";
import { Drawing } from "./model/drawing.js";
import { followOtherPens } from "./model/other-pens.js";
import { Selection } from "./model/selection.js";
import { Variations } from "./model/variations.js";
import { createToasts } from "./panels/toasts.js";
import { Connection } from "./sync/connection.js";
import { Outbox } from "./sync/outbox.js";
import { Toolbox } from "./tools/toolbox.js";

/** @import {Ink, Style} from "./types.js" */
/** @typedef {ReturnType<typeof createApp>} App */

export function createApp() {
  const connection = new Connection();
  const outbox = new Outbox(connection);
  const drawing = new Drawing(outbox);
  const commands = new Commands();
  return {
    connection,
    outbox,
    drawing,
    commands,
    selection: new Selection(drawing),
    variations: new Variations(connection),
    camera: new Camera(),
    tools: new Toolbox(commands),
    notify: createToasts(),
    /** What the pen draws with. */
    style: preference(
      "style",
      /** @type {Style} */ ({ colour: "#1e1e1e", width: 0.8, fill: null }),
    ),
    /** The name of the side panel's chosen tab. */
    sideTab: signal("variations"),
    /** The stroke under the pen. */
    wetInk: signal(/** @type {Ink | null} */ (null)),
    otherPens: followOtherPens(connection, drawing),
  };
}
