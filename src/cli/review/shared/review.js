// A review as a graph and in words. `docs/review.md` describes its JSON.

import { capitalised, html, svg } from "./dom.js";

/** @import { Color } from "./drawing.js" */
/** @typedef {{ move: string, score: string, win_rate: number, line: string[] }} Variation */
/**
 * @typedef {object} ReviewedMove
 * @property {number} number
 * @property {Color} color
 * @property {string} move
 * @property {string} score
 * @property {number} win_rate
 * @property {string} best
 * @property {Variation | null} alternative
 * @property {boolean} forced
 * @property {boolean} opening
 * @property {string[]} marks
 * @property {string | null} note
 * @property {string | null} comment
 */

/** @param {number} rate */
export const percent = (rate) => `${Math.round(100 * rate)}%`;

/** @param {string} mark */
export const badge = (mark) => html("span", `badge ${mark}`, capitalised(mark.replace("_", " ")));

/** @param {Variation | ReviewedMove} move */
const worth = (move) => `${move.score} (${percent(move.win_rate)})`;

/** @param {ReviewedMove} move */
const better = (move) => (move.best === move.move ? null : move.alternative);

/**
 * Black's win rate before each move, and after the last.
 * @param {ReviewedMove[]} moves
 */
function blackRates(moves) {
  /** @type {(color: Color, rate: number) => number} */
  const forBlack = (color, rate) => (color === "black" ? rate : 1 - rate);
  const [first] = moves;
  const start = first ? forBlack(first.color, (better(first) ?? first).win_rate) : 0.5;
  return [start, ...moves.map((move) => forBlack(move.color, move.win_rate))];
}

/**
 * Returns Black's win rate after the moves that are shown.
 * @param {SVGElement} graph
 * @param {ReviewedMove[]} moves
 * @param {number} shown
 */
export function drawGraph(graph, moves, shown) {
  const { width, height } = graph.getBoundingClientRect();
  const rates = blackRates(moves);
  const x = (/** @type {number} */ number) => (width * number) / Math.max(1, moves.length);
  const y = (rate = 0.5) => height * (1 - rate);
  const outline = rates.map((rate, number) => `L${x(number)} ${y(rate)}`).join("");
  const dot = (/** @type {ReviewedMove} */ move) =>
    svg("circle", { class: move.marks.join(" "), cx: x(move.number), cy: y(rates[move.number]), r: 5 });
  graph.replaceChildren(
    svg("rect", { class: "white", width, height }),
    svg("path", { class: "black", d: `M0 ${height}${outline}H${width}V${height}` }),
    svg("path", { class: "even", d: `M0 ${y()}H${width}` }),
    svg("path", { class: "cursor", d: `M${x(shown)} 0V${height}` }),
    ...moves.filter((move) => move.marks.length).map(dot),
  );
  return rates[shown] ?? 0.5;
}

/**
 * Calls `go` with how far across the graph it is pressed, from 0 to 1.
 * @param {SVGElement} graph
 * @param {(share: number) => void} go
 */
export function onPress(graph, go) {
  graph.onpointerdown = graph.onpointermove = (event) => {
    const { left, width } = graph.getBoundingClientRect();
    if (event.buttons) go((event.clientX - left) / width);
  };
}

/**
 * @param {ReviewedMove} move
 * @param {string} side what its colour is called
 */
export function verdict(move, side) {
  const lines = [
    html("p", "move", `${move.number}. ${side} ${move.move}`, ...move.marks.map(badge)),
    html("p", "", `Score ${worth(move)} for ${side}`),
  ];
  if (move.note) lines.push(html("p", "", capitalised(move.note)));
  if (move.opening) return [...lines, html("p", "faint", "The opening imposed this move")];
  const other = move.alternative;
  if (move.forced || !other) return [...lines, html("p", "faint", "The move is forced")];
  return [
    ...lines,
    html("p", "", better(move) ? "Better was " : "Next best was ", html("b", "", other.move), `: ${worth(other)}`),
    html("p", "faint", other.line.length > 1 ? other.line.slice(0, 10).join(" ") : ""),
  ];
}
