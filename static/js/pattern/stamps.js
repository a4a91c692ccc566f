// Motifs that are shown on the page before they are strokes.

/** @import {Stamp} from "./types.js" */
import { createSvg } from "../lib/dom.js";
import { keyedList } from "../lib/keyed-list.js";
import { paintInto } from "../lib/picture.js";

/** Returns a function that shows stamps in a group. @param {Element} parent */
export function stampList(parent) {
  return keyedList(
    parent,
    (/** @type {Stamp} */ stamp) => stamp.key,
    ({ paint }) => {
      const element = createSvg("g");
      paintInto(element, paint);
      return {
        element,
        update: ({ matrix }) => element.setAttribute("transform", `matrix(${matrix})`),
      };
    },
  );
}

/** Stamps as the `stamp` edit takes them. @param {Stamp[]} stamps */
export const bare = (stamps) => stamps.map(({ key, matrix }) => ({ key, matrix }));
