// A game against the engine, in one page that needs no server.

import { Engine, type EngineOptions, Game } from "../index.js";

const part = <E extends HTMLElement>(id: string) => document.getElementById(id) as E;
const [status, level] = [part("status"), part<HTMLSelectElement>("level")];
let [game, engine] = [new Game(), new Engine()];

const cells = Array.from({ length: game.width * game.height }, (_, index) => {
  const point = String.fromCharCode(97 + (index % game.width)) + (game.height - Math.floor(index / game.width));
  return Object.assign(document.createElement("button"), {
    value: point,
    ariaLabel: point,
    onclick: () => play(point),
  });
});

function show(): void {
  for (const cell of cells) {
    const ply = game.moves.indexOf(cell.value);
    cell.className = ply < 0 ? "" : ply % 2 ? "white" : "black";
    cell.classList.toggle("noted", game.winningLine.includes(cell.value) || cell.value === game.moves.at(-1));
    cell.disabled = game.toMove !== "black" || !game.legalMoves.includes(cell.value);
  }
  const results = { black: "You win!", white: "Pentad wins.", draw: "Draw." };
  status.textContent = game.result ? results[game.result] : game.toMove === "black" ? "Your move." : "Thinking…";
}

async function play(point: string): Promise<void> {
  game.play(point);
  show();
  if (game.result) return;
  try {
    const onReport = ({ depth }: { depth: number }) => status.replaceChildren(`Thinking, at depth ${depth}…`);
    game.play((await engine.search(game, { time: 1000, onReport })).best_move);
    show();
  } catch (error) {
    // A new game closes the engine of the last.
    if (!(error instanceof DOMException && error.name === "AbortError")) status.textContent = String(error);
  }
}

function restart(): void {
  engine.close();
  [game, engine] = [new Game(), new Engine({ level: level.value as EngineOptions["level"] })];
  show();
}

part("board").append(...cells);
part("restart").onclick = level.onchange = restart;
restart();
