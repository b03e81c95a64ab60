// A board to play on, with a mouse, a finger, a keyboard or a screen reader. It knows no rules.

import { COLORS, side } from "./settings.js";
import { range, svg } from "./shared/dom.js";
import { CELL, coordinates, Drawing, label } from "./shared/drawing.js";

/** @import { Color, Position } from "./types.js" */
/**
 * @typedef {object} Scene
 * @property {Position} position
 * @property {Color} [placing] the colour of the stone that may be placed now
 * @property {Map<string, number>} [numbers] on the stones
 * @property {{ point: string, kind: string, text?: string | number }[]} [marks] a ring, or with text a tag
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Board {
  #picture = svg("g", { "aria-hidden": "true" });
  #aim = svg("g", { "aria-hidden": "true" });
  #grid = svg("g", { role: "grid", "aria-label": "The board" });
  /** @type {Map<string, SVGElement>} */
  #cells = new Map();
  #draw = new Drawing({ width: 0, height: 0 });
  /** @type {Scene | undefined} */
  #scene;
  #aimed = "";
  #pointer = "";

  /**
   * @param {SVGSVGElement} root
   * @param {(point: string) => void} place
   */
  constructor(root, place) {
    this.root = root;
    this.place = place;
    root.setAttribute("role", "presentation");
    root.append(this.#picture, this.#aim, this.#grid);
    root.onpointerleave = (event) => event.pointerType === "mouse" && this.#aimAt("");
  }

  /** @param {Scene} scene */
  show(scene) {
    const { position, numbers, marks = [] } = scene;
    if (position.width !== this.#draw.width || position.height !== this.#draw.height) this.#layOut(position);
    const [draw, before] = [this.#draw, this.#scene];
    const isFresh = (/** @type {string} */ point) => point === position.last && point !== before?.position.last;
    const stone = (/** @type {Color} */ color) =>
      position[color].map((point) => draw.stone(point, color, numbers?.get(point), isFresh(point) ? "fresh" : ""));
    const rings = position.winning_line.length ? position.winning_line : position.last ? [position.last] : [];
    this.#picture.replaceChildren(
      ...draw.grid(),
      ...COLORS.flatMap(stone),
      ...position.forbidden.map((point) => draw.cross(point)),
      ...rings.map((point) => draw.ring(point, position.winning_line.length ? "winning" : "last")),
      ...marks.map(({ point, kind, text }) =>
        text === undefined ? draw.ring(point, kind) : draw.tag(point, kind, text),
      ),
    );
    this.#scene = scene;
    this.root.classList.toggle("live", Boolean(scene.placing));
    for (const [point, cell] of this.#cells) cell.ariaLabel = spoken(point, scene);
    this.#aimAt(before?.position.last === position.last ? this.#aimed : "");
  }

  /** @param {Position} size */
  #layOut(size) {
    const draw = new Drawing(size);
    this.#draw = draw;
    this.root.setAttribute("viewBox", draw.viewBox);
    this.#cells.clear();
    const rows = range(size.height).map((row) => range(size.width).map((column) => this.#cell(column, row)));
    this.#grid.replaceChildren(...rows.reverse().map((cells) => svg("g", { role: "row" }, ...cells)));
    this.#cells.get(label(size.width >> 1, size.height >> 1))?.setAttribute("tabindex", "0");
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  #cell(column, row) {
    const point = label(column, row);
    const square = { x: this.#draw.x(column - 0.5), y: this.#draw.y(row + 0.5), width: CELL, height: CELL, rx: 8 };
    const cell = svg("rect", { class: "cell", role: "gridcell", tabindex: -1, "data-point": point, ...square });
    cell.onpointerdown = (event) => {
      // A screen reader's double tap is a touch of no size, on a point that it has already read out.
      this.#pointer = event.width === 0 ? "" : event.pointerType;
    };
    cell.onpointerenter = (event) => event.pointerType === "mouse" && this.#aimAt(point);
    cell.onclick = () => {
      // A finger hides its target, so the first tap only aims.
      if (["touch", "pen"].includes(this.#pointer) && this.#aimed !== point) this.#aimAt(point, "touch");
      else this.#press(point);
      this.#pointer = "";
    };
    cell.onkeydown = (event) => this.#key(event, point);
    this.#cells.set(point, cell);
    return cell;
  }

  /**
   * @param {KeyboardEvent} event
   * @param {string} point
   */
  #key(event, point) {
    const [[column, row], arrow] = [coordinates(point), ARROWS[event.key]];
    if (event.altKey || event.ctrlKey || event.metaKey || !(arrow || ["Enter", " "].includes(event.key))) return;
    event.preventDefault();
    if (!arrow) return this.#press(point);
    const next = this.#cells.get(label(column + arrow[0], row + arrow[1]));
    if (!next) return;
    for (const cell of this.#cells.values()) cell.tabIndex = cell === next ? 0 : -1;
    next.focus();
  }

  /** @param {string} point */
  #press(point) {
    this.#aimAt("");
    if (this.#scene?.placing) this.place(point);
  }

  /** @param {string} point */
  #aimAt(point, kind = "") {
    const scene = this.#scene;
    const isEmpty = point && scene?.placing && !owner(point, scene.position);
    if (isEmpty && point === this.#aimed) return;
    this.#aimed = isEmpty ? point : "";
    this.#aim.replaceChildren();
    if (!isEmpty || !scene.placing) return;
    const [draw, [column, row]] = [this.#draw, coordinates(point)];
    const sights = `M${draw.x(column)} ${draw.y(0)}V${draw.y(draw.height - 1)}M${draw.x(0)} ${draw.y(row)}H${draw.x(draw.width - 1)}`;
    if (kind === "touch") this.#aim.append(svg("path", { class: "sights", d: sights }), draw.ring(point, "aim"));
    this.#aim.append(draw.stone(point, scene.placing, "", "ghost"));
  }
}

/** @type {(point: string, position: Position) => Color | undefined} */
const owner = (point, position) => COLORS.find((color) => position[color].includes(point));

/**
 * @param {string} point
 * @param {Scene} scene
 */
function spoken(point, { position, marks = [] }) {
  const color = owner(point, position);
  const remarks = [
    point,
    color ? side(color) : position.forbidden.includes(point) ? "forbidden" : "empty",
    point === position.last && "last move",
    position.winning_line.includes(point) && "winning line",
    ...marks.filter((mark) => mark.point === point).map((mark) => mark.kind.replace("_", " ")),
  ];
  return remarks.filter(Boolean).join(", ");
}
