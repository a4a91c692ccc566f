// Small line pictures of shapes and symbols, and their names.

/** @import {Picture} from "../types.js" */
import { grown, sizeOf } from "../lib/box.js";
import { findSvg } from "../lib/dom.js";
import { showPicture } from "../lib/picture.js";

const MARGIN = 0.08;

/** Fills the `.glyph` inside `root`. The stylesheet sets its line. @param {Element} root @param {Picture} picture */
export function showGlyph(root, { box, paint }) {
  const { width, height } = sizeOf(box);
  showPicture(
    findSvg(".glyph", root),
    paint,
    grown(box, MARGIN * Math.max(width, height)),
    Infinity,
  );
}

/** @param {string} name */
export const capitalised = (name) => name.replace(/^./u, (first) => first.toUpperCase());
