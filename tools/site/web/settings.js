// The theme and the stones, and what the two sides are called under them.

import { recall, remember } from "./memory.js";
import { byId, capitalised, element } from "./shared/dom.js";

/** @import { Color } from "./types.js" */

/** @type {readonly Color[]} */
export const COLORS = ["black", "white"];

/** @type {(color: Color) => Color} */
export const other = (color) => (color === "black" ? "white" : "black");

/** @param {Color} color */
export const side = (color) =>
  recall("settings").stones === "classic" ? capitalised(color) : { black: "Coral", white: "Teal" }[color];

/**
 * The server's words, which speak of Black and White.
 * @param {string} words
 */
export const renamed = (words) => words.replaceAll("Black", side("black")).replaceAll("White", side("white"));

const dialog = element("settings", HTMLDialogElement);

/** @param {() => void} redraw */
export const onSettings = (redraw) => dialog.addEventListener("change", redraw);

function apply() {
  Object.assign(document.documentElement.dataset, recall("settings"));
  for (const color of COLORS) {
    for (const name of document.querySelectorAll(`[data-side=${color}]`)) name.textContent = side(color);
  }
}

for (const input of dialog.querySelectorAll("input")) {
  input.checked = Object.values(recall("settings")).includes(input.value);
  input.onchange = () => {
    remember("settings", { ...recall("settings"), [input.name]: input.value });
    apply();
  };
}
byId("open-settings").onclick = () => dialog.showModal();
document.querySelector(`header nav a[href="${CSS.escape(location.pathname)}"]`)?.setAttribute("aria-current", "page");
apply();
