/**
 * The one element that a selector must match.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [root]
 */
export function findAs(selector, type, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`The page has no ${type.name} at ${selector}`);
  return element;
}

/** @param {string} selector @param {ParentNode} [root] */
export const find = (selector, root) => findAs(selector, HTMLElement, root);

/** @param {string} selector @param {ParentNode} [root] */
export const findInput = (selector, root) => findAs(selector, HTMLInputElement, root);

/** @param {string} selector @param {ParentNode} [root] */
export const findSvg = (selector, root) => findAs(selector, SVGGraphicsElement, root);

/** @param {string} selector @param {ParentNode} [root] @returns {HTMLElement[]} */
export const findAll = (selector, root = document) => Array.from(root.querySelectorAll(selector));

/** A copy of the element inside a `<template>`. @param {string} id */
export function instantiate(id) {
  const { content } = findAs(`#${id}`, HTMLTemplateElement);
  return find("*", document.importNode(content, true));
}

/** @template {keyof SVGElementTagNameMap} K @param {K} tag */
export const createSvg = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);

/**
 * Runs `action` when the button with that `data-action` inside `root` is clicked.
 * @param {ParentNode} root
 * @param {string} name
 * @param {() => unknown} action
 */
export function onAction(root, name, action) {
  actionButton(root, name).addEventListener("click", action);
}

/** @param {ParentNode} root @param {string} name */
export const actionButton = (root, name) =>
  findAs(`[data-action="${name}"]`, HTMLButtonElement, root);

/** Places an element on a box, in pixels. @param {HTMLElement} element @param {import("../types.js").Box} box */
export function placeOn(element, [left, top, right, bottom]) {
  element.style.translate = `${left}px ${top}px`;
  element.style.width = `${right - left}px`;
  element.style.height = `${bottom - top}px`;
}
