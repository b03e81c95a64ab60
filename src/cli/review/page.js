"use strict";
// Text from a file only ever enters the page as a text node.

const byId = (id) => document.getElementById(id);
const games = JSON.parse(byId("data").textContent);
const CELL = 40;
let game = games[0];
let shown = 0; // How many of the game's moves are on the board.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
const html = (tag, classes, ...children) => fill(document.createElement(tag), { class: classes }, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS(byId("board").namespaceURI, tag), attributes, children);

const range = (count) => [...Array(count).keys()];
const percent = (rate) => `${Math.round(100 * rate)}%`;
const worth = (move) => `${move.score} (${percent(move.win_rate)})`;
const capitalised = (word) => word[0].toUpperCase() + word.slice(1);
const badge = (mark) => html("span", `badge ${mark}`, capitalised(mark.replace("_", " ")));
const isStone = (move) => move.move !== "pass";
const isImprovable = (move) => move.best !== move.move;

// Black's win rate before each move, and after the last.
function blackRates() {
  const forBlack = (move, rate) => (move.color === "black" ? rate : 1 - rate);
  const first = game.moves[0];
  const start = first ? forBlack(first, (isImprovable(first) ? first.alternative : first).win_rate) : 0.5;
  return [start, ...game.moves.map((move) => forBlack(move, move.win_rate))];
}

// The board

const across = (column) => CELL * (column + 1.2);
const down = (row) => CELL * (game.height - row - 0.3);

function at(label, classes, ...children) {
  const [x, y] = [across(label.charCodeAt(0) - "a".charCodeAt(0)), down(label.slice(1) - 1)];
  return svg("g", { class: classes, transform: `translate(${x} ${y})` }, ...children);
}

function disc(label, classes, text = "") {
  return at(label, classes, svg("circle", { r: 0.46 * CELL }), svg("text", {}, text));
}

function grid() {
  const [columns, rows] = [range(game.width), range(game.height)];
  const lines = [
    ...columns.map((x) => `M${across(x)} ${down(0)}V${down(game.height - 1)}`),
    ...rows.map((y) => `M${across(0)} ${down(y)}H${across(game.width - 1)}`),
  ];
  const stars = (side) => (side < 11 ? [] : [3, side - 4]);
  return [
    svg("path", { class: "grid", d: lines.join("") }),
    ...stars(game.width).flatMap((x) =>
      stars(game.height).map((y) => svg("circle", { class: "star", cx: across(x), cy: down(y), r: 3.5 }))),
    ...columns.map((x) => svg("text", { x: across(x), y: down(-0.8) }, (10 + x).toString(36))),
    ...rows.map((y) => svg("text", { x: across(-0.8), y: down(y) }, y + 1)),
  ];
}

function drawBoard(last) {
  const board = byId("board");
  board.setAttribute("viewBox", `0 0 ${across(game.width - 0.3)} ${down(-1.2)}`);
  board.replaceChildren(
    ...grid(),
    ...Object.entries(game.set_up).flatMap(([color, labels]) => labels.map((label) => disc(label, color))),
    ...game.moves.slice(0, shown).filter(isStone).map((move) => disc(move.move, move.color, move.number)),
  );
  if (last && isStone(last)) board.append(at(last.move, last.marks.join(" "), svg("circle", { class: "ring", r: 0.48 * CELL })));
  if (last?.marks.length && last.best !== "pass") board.append(disc(last.best, "better", last.best));
}

// The graph

function drawGraph() {
  const graph = byId("graph");
  const { width, height } = graph.getBoundingClientRect();
  const rates = blackRates();
  const x = (number) => (width * number) / Math.max(1, game.moves.length);
  const y = (rate) => height * (1 - rate);
  const outline = rates.map((rate, number) => `L${x(number)} ${y(rate)}`).join("");
  const dot = (move) =>
    svg("circle", { class: move.marks.join(" "), cx: x(move.number), cy: y(rates[move.number]), r: 5 });
  graph.replaceChildren(
    svg("rect", { class: "white", width, height }),
    svg("path", { class: "black", d: `M0 ${height}${outline}H${width}V${height}` }),
    svg("path", { class: "even", d: `M0 ${y(0.5)}H${width}` }),
    svg("path", { class: "cursor", d: `M${x(shown)} 0V${height}` }),
    ...game.moves.filter((move) => move.marks.length).map(dot),
  );
  byId("rate").textContent = percent(rates[shown]);
}

// The words

function describe(move) {
  const heading = `${move.number}. ${capitalised(move.color)} ${move.move}`;
  const score = `Score ${worth(move)} for ${capitalised(move.color)}`;
  const lines = [html("p", "move", heading, ...move.marks.map(badge)), html("p", "", score)];
  if (move.note) lines.push(html("p", "", capitalised(move.note)));
  if (move.opening) return [...lines, html("p", "faint", "The opening imposed this move")];
  const other = move.alternative;
  if (move.forced || !other) return [...lines, html("p", "faint", "The move is forced")];
  const lead = isImprovable(move) ? "Better was" : "Next best was";
  return [
    ...lines,
    html("p", "", `${lead} `, html("b", "", other.move), `: ${worth(other)}`),
    html("p", "faint", other.line.length > 1 ? other.line.slice(0, 10).join(" ") : ""),
  ];
}

function drawVerdict(last) {
  const help = "Step with the arrow keys, or press the left or the right half of the board.";
  const comment = (last ?? game).comment;
  byId("verdict").replaceChildren(
    ...(last ? describe(last) : [html("p", "move", "Start"), html("p", "faint", help)]),
    comment ? html("p", "comment", comment) : "",
  );
}

function row(move) {
  const button = html(
    "button", "",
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
  [...list.children].forEach((row, index) => row.setAttribute("aria-current", index === shown - 1));
  // Not scrollIntoView, which on a phone would scroll the board away.
  const row = list.children[Math.max(0, shown - 1)];
  if (!row) return;
  const lowest = row.offsetTop + 2 * row.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), row.offsetTop - row.offsetHeight);
}

// Stepping

function show(number) {
  shown = Math.max(0, Math.min(number, game.moves.length));
  const last = game.moves[shown - 1];
  drawBoard(last);
  drawGraph();
  drawVerdict(last);
  highlightRow();
  byId("counter").textContent = `${shown} / ${game.moves.length}`;
  byId("first").disabled = byId("back").disabled = shown === 0;
  byId("last").disabled = byId("forward").disabled = shown === game.moves.length;
}

function showGame(index) {
  if (!games[index]) return;
  game = games[index];
  byId("games").selectedIndex = index;
  byId("black").textContent = game.black || "Black";
  byId("white").textContent = game.white || "White";
  document.title = `${game.black || "Black"} v ${game.white || "White"} · Pentad review`;
  const illegal = game.illegal_move && `Move ${game.illegal_move.number} is illegal: ${game.illegal_move.reason}`;
  const facts = [game.summary, illegal, `${capitalised(game.rule)} ${game.width}×${game.height}`];
  byId("summary").textContent = facts.filter(Boolean).join(" · ");
  byId("moves").replaceChildren(...game.moves.map(row));
  byId("next-mark").disabled = !game.moves.some((move) => move.marks.length);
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
const keys = {
  home: steps.first,
  arrowleft: steps.back,
  arrowright: steps.forward,
  end: steps.last,
  m: steps["next-mark"],
  p: () => showGame(games.indexOf(game) - 1),
  n: () => showGame(games.indexOf(game) + 1),
};

// How far across its element a pointer is, from 0 to 1.
function share(event) {
  const { left, width } = event.currentTarget.getBoundingClientRect();
  return (event.clientX - left) / width;
}

for (const [id, step] of Object.entries(steps)) byId(id).onclick = step;
byId("board").onclick = (event) => (share(event) < 0.5 ? steps.back : steps.forward)();
byId("graph").onclick = (event) => show(Math.round(share(event) * game.moves.length));
byId("graph").onpointermove = (event) => void (event.buttons && byId("graph").onclick(event));
byId("games").onchange = (event) => showGame(event.target.selectedIndex);
window.onresize = drawGraph;
document.onkeydown = (event) => {
  const step = keys[event.key.toLowerCase()];
  if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  step();
};

for (const { file, game: number, black, white } of games) {
  const place = file.split(/[\\/]/).pop() + (number > 1 ? `, game ${number}` : "");
  byId("games").add(new Option(black && white ? `${black} v ${white} (${place})` : place));
}
byId("games").hidden = games.length === 1;
showGame(0);
