// The shapes that the server sends and takes; docs/protocol.md describes each one.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {[left: number, top: number, right: number, bottom: number]} Box */
/** @typedef {Record<string, string>[]} Paint */
/** @typedef {{box: Box, paint: Paint}} Picture */
/** @typedef {Picture & {key: string}} Variation */
/** @typedef {{colour: string | null, width: number, fill: string | null}} Style */
/** @typedef {{id: string, name: string, hidden: boolean, locked: boolean}} Layer */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {{id: string, name: string, rev: number, modified: number, strokes: number}} Listing */

/**
 * @typedef {object} Stroke
 * @property {string} id
 * @property {number} z
 * @property {string} layer
 * @property {string[]} groups
 * @property {"drawn" | "imported" | "placed"} origin
 * @property {boolean} locked
 * @property {Style} style
 * @property {Box} box
 * @property {Paint} paint
 */

/**
 * Pen samples that the server has not fitted yet.
 * @typedef {{points: number[], pressure?: number[], style: Style}} Ink
 */

/** @typedef {{drawing: string, id: string, op: string} & Record<string, any>} Edit */

export {};
