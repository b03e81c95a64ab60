// Small things that every page does with its controls.

import { renamed } from "./settings.js";
import { byId, capitalised, html } from "./shared/dom.js";

let toastTimer = 0;

/** @param {string} words */
export const sentence = (words) => `${capitalised(renamed(words))}.`;

/**
 * Shows a remark or a refusal for a few seconds.
 * @param {string} words
 */
export function toast(words) {
  byId("toast").textContent = sentence(words);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), 3000 + 50 * words.length);
}

/**
 * A screen reader reads out each change, so text that is the same is left alone.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * @param {string} id
 * @param {unknown} isShown
 */
export function offer(id, isShown, isEnabled = true) {
  byId(id).hidden = !isShown;
  byId(id).toggleAttribute("disabled", !isEnabled);
}

/**
 * @param {string} classes
 * @param {() => void} press
 * @param {...(Node | string | number)} content
 */
export function button(classes, press, ...content) {
  return Object.assign(html("button", classes, ...content), { onclick: press });
}

/**
 * Replaces a row of buttons, and keeps the keyboard's place among them.
 * @param {string} id
 * @param {HTMLElement[]} children
 */
export function refill(id, children) {
  const focused = [...byId(id).children].findIndex((child) => child.matches(":focus"));
  byId(id).replaceChildren(...children);
  children[focused]?.focus({ preventScroll: true });
}

/**
 * The fields of a form that are not empty.
 * @param {HTMLFormElement} form
 */
export const fields = (form) =>
  Object.fromEntries([...new FormData(form)].flatMap(([name, value]) => (value ? [[name, String(value)]] : [])));
