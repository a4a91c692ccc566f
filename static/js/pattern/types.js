// The shapes of a pattern's messages; docs/protocol.md describes each one.

/** @import {Box, Picture} from "../types.js" */

/**
 * @typedef {object} Design
 * @property {"tile" | "sheet" | "fill" | "border"} area
 * @property {number} width
 * @property {number} height
 * @property {string[]} guides
 * @property {boolean} bleed
 * @property {boolean} bend
 * @property {string} layout
 * @property {number} spacing
 * @property {boolean} fillers
 * @property {number | null} limit
 * @property {number} size
 * @property {number} sizeRange
 * @property {number} turn
 * @property {number} turnRange
 * @property {number} toss
 * @property {number[]} shares
 * @property {number} deviation
 * @property {string} gradient
 * @property {number} gradientStart
 * @property {number} seed
 */

/** @typedef {{background: string | null, inks: Record<string, string>}} Colourway */
/** @typedef {{design: Design, colours: Colourway, colourways: Colourway[]}} Pattern */
/** @typedef {{area: Design["area"], box: Box, edge: string | null}} Field */
/** @typedef {{id: number, key: string, matrix: number[], locked: boolean}} Placement */
/** @typedef {Picture & {key: string, matrix: number[]}} Stamp */

/**
 * What the painter is asked for: a part of the pattern, at so many pixels.
 * @typedef {object} Job
 * @property {string} stamp of the arrangement
 * @property {Field} field
 * @property {Placement[]} placements
 * @property {Placement[]} fading those of the last arrangement that are still to be replaced
 * @property {Colourway} colours
 * @property {Box} box
 * @property {number} width
 * @property {number} height
 */

export {};
