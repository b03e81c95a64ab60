// The page of `review --html`.

import { byId, capitalised, element, html } from "./shared/dom.js";
import { Drawing } from "./shared/drawing.js";
import { badge, drawGraph, onPress, percent, verdict } from "./shared/review.js";

/** @import { ReviewedMove } from "./shared/review.js" */
/**
 * @typedef {object} ReviewedGame
 * @property {string} file
 * @property {number} game
 * @property {string} black
 * @property {string} white
 * @property {string} rule
 * @property {number} width
 * @property {number} height
 * @property {{ black: string[], white: string[] }} set_up
 * @property {string | null} comment
 * @property {string} summary
 * @property {string | null} opening_name
 * @property {{ number: number, reason: string } | null} illegal_move
 * @property {ReviewedMove[]} moves
 */

/** @type {[ReviewedGame, ...ReviewedGame[]]} */
const games = JSON.parse(byId("data").textContent);
const [board, graph] = [element("board", SVGSVGElement), element("graph", SVGSVGElement)];
const menu = element("games", HTMLSelectElement);
let [game] = games;
let shown = 0; // How many of the game's moves are on the board.

/** @param {ReviewedMove} move */
const isStone = (move) => move.move !== "pass";

/** @param {ReviewedMove | undefined} last */
function drawBoard(last) {
  const draw = new Drawing(game);
  const played = game.moves.slice(0, shown).filter(isStone);
  board.setAttribute("viewBox", draw.viewBox);
  board.replaceChildren(
    ...draw.grid(),
    ...game.set_up.black.map((point) => draw.stone(point, "black")),
    ...game.set_up.white.map((point) => draw.stone(point, "white")),
    ...played.map((move) => draw.stone(move.move, move.color, move.number)),
  );
  if (last && isStone(last)) board.append(draw.ring(last.move, last.marks.join(" ")));
  if (last?.marks.length && last.best !== "pass") board.append(draw.tag(last.best, "", last.best));
}

/** @param {ReviewedMove | undefined} last */
function drawVerdict(last) {
  const help = "Step with the arrow keys, or press the left or the right half of the board.";
  const comment = (last ?? game).comment;
  byId("verdict").replaceChildren(
    ...(last ? verdict(last, capitalised(last.color)) : [html("p", "move", "Start"), html("p", "faint", help)]),
    comment ? html("p", "comment", comment) : "",
  );
}

/** @param {ReviewedMove} move */
function row(move) {
  const button = html(
    "button",
    "",
    html("span", "faint", move.number),
    html("span", "point", html("i", `dot ${move.color}`), move.move),
    html("span", "", move.score),
    html("span", "faint", percent(move.win_rate)),
    ...move.marks.slice(-1).map(badge),
  );
  button.onclick = () => show(move.number);
  return button;
}

function highlightRow() {
  const list = byId("moves");
  const rows = [...list.querySelectorAll("button")];
  for (const [index, row] of rows.entries()) row.ariaCurrent = String(index === shown - 1);
  // Not scrollIntoView, which on a phone would scroll the board away.
  const row = rows[Math.max(0, shown - 1)];
  if (!row) return;
  const lowest = row.offsetTop + 2 * row.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), row.offsetTop - row.offsetHeight);
}

/** @param {number} number */
function show(number) {
  shown = Math.max(0, Math.min(number, game.moves.length));
  const last = game.moves[shown - 1];
  drawBoard(last);
  byId("rate").textContent = percent(drawGraph(graph, game.moves, shown));
  drawVerdict(last);
  highlightRow();
  byId("counter").textContent = `${shown} / ${game.moves.length}`;
  for (const id of ["first", "back"]) byId(id).toggleAttribute("disabled", shown === 0);
  for (const id of ["last", "forward"]) byId(id).toggleAttribute("disabled", shown === game.moves.length);
}

/** @param {number} index */
function showGame(index) {
  const chosen = games[index];
  if (!chosen) return;
  game = chosen;
  menu.selectedIndex = index;
  byId("black").textContent = game.black || "Black";
  byId("white").textContent = game.white || "White";
  document.title = `${game.black || "Black"} v ${game.white || "White"} · Pentad review`;
  const illegal = game.illegal_move && `Move ${game.illegal_move.number} is illegal: ${game.illegal_move.reason}`;
  const facts = [game.summary, illegal, game.opening_name, `${capitalised(game.rule)} ${game.width}×${game.height}`];
  byId("summary").textContent = facts.filter(Boolean).join(" · ");
  byId("moves").replaceChildren(...game.moves.map(row));
  byId("next-mark").toggleAttribute("disabled", !game.moves.some((move) => move.marks.length));
  show(0);
}

const steps = {
  first: () => show(0),
  back: () => show(shown - 1),
  forward: () => show(shown + 1),
  last: () => show(Infinity),
  "next-mark": () => {
    const marked = game.moves.filter((move) => move.marks.length).map((move) => move.number);
    show(marked.find((number) => number > shown) ?? marked[0] ?? shown);
  },
};
/** @type {Record<string, () => void>} */
const keys = {
  home: steps.first,
  arrowleft: steps.back,
  arrowright: steps.forward,
  end: steps.last,
  m: steps["next-mark"],
  p: () => showGame(games.indexOf(game) - 1),
  n: () => showGame(games.indexOf(game) + 1),
};

for (const [id, step] of Object.entries(steps)) byId(id).onclick = step;
board.onclick = (/** @type {MouseEvent} */ event) => {
  const { left, width } = board.getBoundingClientRect();
  show(shown + (event.clientX < left + width / 2 ? -1 : 1));
};
onPress(graph, (share) => show(Math.round(share * game.moves.length)));
menu.onchange = () => showGame(menu.selectedIndex);
window.onresize = () => show(shown);
document.onkeydown = (event) => {
  const step = keys[event.key.toLowerCase()];
  if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  step();
};

for (const { file, game: number, black, white } of games) {
  const place = file.split(/[\\/]/).pop() + (number > 1 ? `, game ${number}` : "");
  menu.add(new Option(black && white ? `${black} v ${white} (${place})` : place));
}
menu.hidden = games.length === 1;
showGame(0);
