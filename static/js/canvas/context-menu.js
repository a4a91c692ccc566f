// The right button, or a pen's barrel button, opens the selection's menu on what is under it.

/** @import {App} from "../app.js" */
/** @import {Pointer} from "../tools/toolbox.js" */
import { takeUp } from "../actions/edit.js";
import { find } from "../lib/dom.js";
import { showPopoverAt } from "../panels/popovers.js";
import { isInFrame, strokeUnder } from "../tools/select.js";

/** @param {App} app @param {Pointer} pointer @param {PointerEvent} event */
export function openContextMenu(app, pointer, event) {
  const { selection } = app;
  const stroke = strokeUnder(app, pointer);
  const onSelection = stroke ? selection.ids.value.includes(stroke.id) : isInFrame(app, pointer);
  if (onSelection) takeUp(app, selection.ids.value);
  else if (stroke) takeUp(app, selection.withGroups([stroke]));
  else selection.set([]);
  showPopoverAt(find(selection.any.value ? "#selection-menu" : "#page-menu"), event);
}
