// Makes elements. Text only ever enters a page as a text node.

/** @typedef {Node | string | number} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children.map((child) => (typeof child === "number" ? String(child) : child)));
  return element;
}

/** @type {<K extends keyof HTMLElementTagNameMap>(tag: K, classes: string, ...children: Child[]) => HTMLElementTagNameMap[K]} */
export const html = (tag, classes, ...children) => fill(document.createElement(tag), { class: classes }, children);

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @template {Element} E
 * @param {string} id
 * @param {new () => E} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => element(id, HTMLElement);

/** @param {number} count */
export const range = (count) => [...Array(count).keys()];

/** @param {string} words */
export const capitalised = (words) => words.charAt(0).toUpperCase() + words.slice(1);
