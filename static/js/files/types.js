/** @import {Paint, Size} from "../types.js" */

/**
 * Something that can be exported. With no request it cannot be just now, and `details` says why.
 * @typedef {object} Choice
 * @property {string} label
 * @property {object} [request]
 * @property {string} [details]
 * @property {string} [route] under the drawing's address; "export" by default
 * @property {boolean} [tile] its ink runs on past the page's edge
 * @property {boolean} [chosen]
 */

/** @typedef {"cut" | "score" | "engrave" | "skip" | number} Operation */

/**
 * @typedef {object} Job
 * @property {string[]} moves the travel that follows each path
 * @property {Record<string, Operation>} operations
 * @property {number} paths
 * @property {number} length
 * @property {number} travel
 * @property {number} seconds
 */

/** @typedef {{kind: string, message: string, d: string}} Problem */
/** @typedef {{page: Size, paint: Paint, problems: Problem[], job?: Job}} Preview */

export {};
