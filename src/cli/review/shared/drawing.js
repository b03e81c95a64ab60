// The shapes on a board, as SVG. Points are labels such as "h8", with row 1 at the bottom.

import { range, svg } from "./dom.js";

/** @typedef {"black" | "white"} Color */
/** @typedef {{ width: number, height: number }} Size */

export const CELL = 40;
const RADIUS = 0.46 * CELL;

/** @param {number} column */
const letter = (column) => (10 + column).toString(36);

/** @type {(column: number, row: number) => string} */
export const label = (column, row) => `${letter(column)}${row + 1}`;

/** @type {(point: string) => [column: number, row: number]} */
export const coordinates = (point) => [parseInt(point.charAt(0), 36) - 10, Number(point.slice(1)) - 1];

export class Drawing {
  /** @param {Size} size */
  constructor({ width, height }) {
    this.width = width;
    this.height = height;
    this.viewBox = `0 0 ${this.x(width - 0.35)} ${this.y(-1.25)}`;
  }

  /** @param {number} column */
  x(column) {
    return CELL * (column + 1.25);
  }

  /** @param {number} row */
  y(row) {
    return CELL * (this.height - row - 0.35);
  }

  /** The empty board, with its letters and numbers. */
  grid() {
    const [columns, rows] = [range(this.width), range(this.height)];
    const lines = [
      ...columns.map((column) => `M${this.x(column)} ${this.y(0)}V${this.y(this.height - 1)}`),
      ...rows.map((row) => `M${this.x(0)} ${this.y(row)}H${this.x(this.width - 1)}`),
    ];
    const stars = (/** @type {number} */ side) => (side < 11 ? [] : side < 13 ? [2, side - 3] : [3, side - 4]);
    return [
      svg("rect", { class: "wood", width: this.x(this.width - 0.35), height: this.y(-1.25), rx: 14 }),
      svg("path", { class: "grid", d: lines.join("") }),
      ...stars(this.width).flatMap((column) =>
        stars(this.height).map((row) => svg("circle", { class: "star", cx: this.x(column), cy: this.y(row), r: 3.5 })),
      ),
      ...columns.map((column) => svg("text", { x: this.x(column), y: this.y(-0.84) }, letter(column))),
      ...rows.map((row) => svg("text", { x: this.x(-0.84), y: this.y(row) }, row + 1)),
    ];
  }

  /**
   * @param {string} point
   * @param {string} classes
   * @param {...SVGElement} shapes
   */
  at(point, classes, ...shapes) {
    const [column, row] = coordinates(point);
    return svg("g", { class: classes, transform: `translate(${this.x(column)} ${this.y(row)})` }, ...shapes);
  }

  /**
   * With no text it bears its side's emblem, which a style may show.
   * @param {string} point
   * @param {Color} color
   * @param {string | number} text
   */
  stone(point, color, text = "", classes = "") {
    const emblem = color === "black" ? "M-7 0a7 7 0 1 0 14 0a7 7 0 1 0 -14 0" : "M0-9 9 0 0 9-9 0z";
    const face = text === "" ? svg("path", { class: "emblem", d: emblem }) : svg("text", {}, text);
    return this.at(point, `stone ${color} ${classes}`, svg("circle", { r: RADIUS }), face);
  }

  /**
   * @param {string} point
   * @param {string} classes
   */
  ring(point, classes) {
    return this.at(point, `ring ${classes}`, svg("circle", { r: 0.5 * CELL }));
  }

  /**
   * A remark on an empty point.
   * @param {string} point
   * @param {string} classes
   * @param {string | number} text
   */
  tag(point, classes, text) {
    return this.at(point, `tag ${classes}`, svg("circle", { r: 0.42 * CELL }), svg("text", {}, text));
  }

  /** @param {string} point */
  cross(point) {
    return this.at(point, "cross", svg("path", { d: "M-9-9 9 9M9-9-9 9" }));
  }
}
