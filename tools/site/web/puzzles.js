// The day's puzzles, and longer ones after them.

import { Board } from "./board.js";
import { button, offer, refill, toast, write } from "./controls.js";
import { DAILY, isSolved, markSolved, SHORTEST, standing, unsolved } from "./progress.js";
import { ask, cause } from "./server.js";
import { onSettings, other, side } from "./settings.js";
import { byId, element, range } from "./shared/dom.js";

/** @import { Progress } from "./types.js" */
/** @typedef {{ win_in: number, index: number, moves: string[], help?: "nudge" | "hint" }} Attempt */

const LONGEST = 4;
const board = new Board(element("board", SVGSVGElement), (point) =>
  pose({ win_in: attempt.win_in, index: attempt.index, moves: [...attempt.moves, point] }),
);
/** @type {Attempt} */
let attempt = { win_in: SHORTEST, index: 0, moves: [] };
/** @type {Progress | undefined} */
let progress;
let asked = 0;

/** @param {Attempt} next */
async function pose(next) {
  const number = ++asked;
  try {
    /** @type {Progress} */
    const answer = await (await ask("/api/puzzles", { ...next, date: progress?.date })).json();
    if (number !== asked) return;
    [attempt, progress] = [next, answer];
    if (answer.solved) markSolved(answer.date, next.win_in, next.index);
    show();
  } catch (error) {
    toast(cause(error));
  }
}

/** @type {(win_in: number, index?: number) => Promise<void>} */
const begin = (win_in, index = unsolved(progress?.date ?? "", win_in)[0] ?? 0) => pose({ win_in, index, moves: [] });

/**
 * @param {Progress} progress
 * @returns {[status: string, detail: string]}
 */
function words({ position, moves_left, solved, refutation, hint, date }) {
  const [mover, tried] = [side(position.to_move), attempt.moves.at(-1)];
  if (solved && unsolved(date, attempt.win_in).length) return ["Solved!", "Five in a row."];
  if (solved)
    return ["All five solved!", attempt.win_in < LONGEST ? "Ready for longer wins?" : "There are more tomorrow."];
  if (refutation) {
    const answer = `${side(other(position.to_move))} answers ${refutation.last}`;
    const then = refutation.winning_line.length ? "makes five first" : "there is no five in time";
    return [`Not ${tried}`, moves_left === 1 ? "That does not make five." : `${answer}, and ${then}.`];
  }
  const task = moves_left === 1 ? `${mover} to move: make five` : `${mover} to move and win in ${moves_left}`;
  if (attempt.help) return [task, hint ? `Play ${hint}.` : "The ringed stones will be part of your five."];
  return [task, tried ? `Right! The reply is ${position.last}.` : "Only one move wins in time, whatever the reply."];
}

function show() {
  if (!progress) return;
  const { date, position, solved, refutation, nudge, hint } = progress;
  const [status, detail] = words(progress);
  const marks = [
    ...nudge.map((point) => ({ point, kind: "hint" })),
    ...(hint ? [{ point: hint, kind: "hint", text: "!" }] : []),
    ...(refutation ? attempt.moves.slice(-1).map((point) => ({ point, kind: "mistake" })) : []),
  ];
  board.show({ position: refutation ?? position, placing: solved || refutation ? undefined : position.to_move, marks });
  write("heading", `Win in ${attempt.win_in}`);
  write("status", status);
  write("detail", detail);
  write("facts", `${date}. ${standing(date)}`);
  const numbers = range(DAILY).map((index) => {
    const isDone = isSolved(date, attempt.win_in, index);
    const number = button(isDone ? "pip done" : "pip", () => begin(attempt.win_in, index), isDone ? "✓" : index + 1);
    number.ariaLabel = `Puzzle ${index + 1}${isDone ? ", solved" : ""}`;
    number.ariaCurrent = String(index === attempt.index);
    return number;
  });
  refill("numbers", numbers);
  const isFinished = unsolved(date, attempt.win_in).length === 0;
  offer("next", isFinished ? attempt.win_in < LONGEST && !refutation : solved);
  write("next", isFinished ? `Try wins in ${attempt.win_in + 1}` : "Next puzzle");
  byId("next").onclick = () => begin(attempt.win_in + Number(isFinished));
  offer("retry", refutation);
  offer("hint", !solved && !refutation, !hint);
  write("hint", attempt.help ? "Show the move" : "Hint");
  offer("shorter", solved && isFinished && attempt.win_in > SHORTEST);
}

byId("retry").onclick = () => pose({ ...attempt, moves: attempt.moves.slice(0, -1) });
byId("hint").onclick = () => pose({ ...attempt, help: attempt.help ? "hint" : "nudge" });
byId("shorter").onclick = () => begin(SHORTEST);
onSettings(show);
// The server says which day it is.
await begin(SHORTEST);
if (progress && isSolved(progress.date, SHORTEST, 0)) await begin(SHORTEST);
