// Draws the diagrams that the page describes.

import { COLORS, onSettings, side } from "./settings.js";
import { svg } from "./shared/dom.js";
import { Drawing } from "./shared/drawing.js";

const draw = new Drawing({ width: 7, height: 7 });

function drawAll() {
  for (const figure of document.querySelectorAll("figure")) {
    const list = (/** @type {string} */ name) => figure.dataset[name]?.split(" ") ?? [];
    const tags = list("tags").map((tag) => tag.split("="));
    const words = [
      ...COLORS.map((color) => `${side(color)} on ${list(color).join(", ")}`),
      ...tags.map(([point, text]) => `${text} is ${point}`),
    ];
    const diagram = svg(
      "svg",
      { class: "board", viewBox: draw.viewBox, role: "img", "aria-label": words.join(". ") },
      ...draw.grid(),
      ...COLORS.flatMap((color) => list(color).map((point) => draw.stone(point, color))),
      ...list("rings").map((point) => draw.ring(point, "winning")),
      ...tags.map(([point = "", text = ""]) => draw.tag(point, "hint", text)),
    );
    figure.querySelector("svg")?.remove();
    figure.prepend(diagram);
  }
}

onSettings(drawAll);
drawAll();
