/** @import {App} from "../app.js" */

/** @param {App} app */
export function addHand({ camera, tools }) {
  tools.add("hand", {
    keys: ["H"],
    press(pointer) {
      let held = pointer.screen;
      return {
        move({ screen }) {
          camera.move(held, screen);
          held = screen;
        },
        finish() {},
        cancel() {},
      };
    },
  });
}
