// The saved drawings: open, rename, duplicate, delete, or start another.

/** @import {App} from "../app.js" */
/** @import {Listing} from "../types.js" */
import { actionButton, find, findAs, findInput, instantiate, onAction } from "../lib/dom.js";
import { bindName, showName } from "../lib/fields.js";
import { keyedList } from "../lib/keyed-list.js";
import { effect } from "../lib/signals.js";
import { goToDrawing } from "../sync/session.js";
import { describeDrawing } from "./drawing-cards.js";

/** @param {App} app */
export function mountDrawings({ commands, connection, drawing, outbox }) {
  const dialog = findAs("#drawings-dialog", HTMLDialogElement);
  const show = keyedList(find("#drawing-list"), (/** @type {Listing} */ { id }) => id, createCard);

  async function refresh() {
    await outbox.drained();
    show((await connection.ask("list")).drawings);
  }

  /** @param {string} id */
  function open(id) {
    goToDrawing(id);
    dialog.close();
  }

  /** @param {Listing} listing */
  function createCard({ id }) {
    const element = instantiate("drawing-card");
    const name = findInput(".name", element);
    /** @param {string} event @param {object} [fields] */
    const change = (event, fields) =>
      connection.ask(event, { drawing: id, ...fields }).then(refresh);
    /** @param {boolean} asking */
    const confirmDeletion = (asking) => {
      find(".confirmation", element).hidden = !asking;
      actionButton(element, asking ? "keep" : "ask").focus();
    };

    onAction(element, "open", () => open(id));
    bindName(name, (text) => change("rename", { name: text }));
    onAction(element, "duplicate", () => change("duplicate"));
    onAction(element, "ask", () => confirmDeletion(true));
    onAction(element, "keep", () => confirmDeletion(false));
    onAction(element, "delete", () => change("delete"));

    /** @param {Listing} listing */
    function update(listing) {
      describeDrawing(element, listing);
      showName(name, listing.name);
      element.ariaCurrent = String(id === drawing.id.value);
      actionButton(element, "open").ariaLabel = `Open ${listing.name}`;
    }
    return { element, update };
  }

  commands.add("Drawing", {
    drawings: { keys: ["Mod+O"], run: () => refresh().then(() => dialog.showModal()) },
    "new-drawing": { run: async () => open((await connection.ask("create")).drawing) },
  });
  // Deleting the open drawing opens another, which may be new to the list.
  effect(() => {
    if (drawing.id.value && dialog.open) queueMicrotask(refresh);
  });
}
