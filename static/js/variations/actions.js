// What can be done with one variation, from its card or from the large view.

/** @import {App} from "../app.js" */
/** @import {Point, Variation} from "../types.js" */
import { takeUp } from "../actions/edit.js";

/** @param {App} app @param {Variation} variation */
export function isStarred({ drawing }, { key }) {
  return drawing.favourites.value.some((favourite) => favourite.key === key);
}

/** @param {App} app @param {Variation} variation */
export function toggleStar(app, variation) {
  return app.drawing.edit(isStarred(app, variation) ? "unstar" : "star", { key: variation.key });
}

/** @param {App} app @param {Variation} variation @param {Point} centre on the page */
export async function place(app, { key }, centre) {
  const { ids } = await app.drawing.add("place", { key, at: [centre.x, centre.y] });
  takeUp(app, ids);
}

/** Makes it the example, or with `add` one of those learned together.
 * @param {App} app @param {Variation} variation @param {boolean} add */
export function learnFrom({ drawing }, { key }, add) {
  return drawing.edit("example", { source: { kind: "variation", key }, add });
}
