// What the server says of ink and of lessons; docs/protocol.md describes each one.

/** @import {Picture} from "../types.js" */

/** @typedef {[x: number, y: number][][]} Lines */
/** @typedef {Picture & {label: string, name: string, taught: boolean, confidence: number, form: string}} Reading */
/** @typedef {{ids: string[], ink: Lines, known: boolean, unsure: boolean, readings: Reading[]}} Answer */
/** @typedef {Picture & {id: string, name: string}} SymbolCard */
/** @typedef {Picture & {id: string, label: string | null}} Correction */
/** @typedef {{parts: number[], text: string, uncertainty: number}} Rule */

/**
 * @typedef {object} SymbolDetail
 * @property {string} id
 * @property {string} name
 * @property {boolean} turns
 * @property {Picture[]} examples
 * @property {(Picture & {name: string, at: [number, number]})[]} parts
 * @property {Rule[]} rules
 */

/** Opens the teaching dialog. @typedef {(start?: {ink?: Lines, symbol?: SymbolDetail}) => void} Teach */

export {};
