// A game in words, as one visitor should read it.

import { character } from "./characters.js";
import { COLORS, other, renamed, side } from "./settings.js";
import { capitalised } from "./shared/dom.js";

/** @import { Aid, Color, GameState, Step, Warning } from "./types.js" */

/** @param {GameState} state */
export const isSeated = (state) => COLORS.some((color) => state[color].yours);

/** @type {(state: GameState, color: Color) => boolean} */
const isYou = (state, color) => state[color].yours && state.terms.opponent !== "device";

/** @param {GameState} state */
export const isWaiting = (state) => COLORS.some((color) => !state[color].taken);

/** @param {GameState} state */
export const earnsStar = (state) =>
  !state.assisted && COLORS.some((color) => state.phase.over === color && state[color].yours);

/**
 * @param {GameState} state
 * @param {Color} color
 */
export function name(state, color) {
  const { name, yours, player } = state[color];
  const { opponent, start } = state.terms;
  // Colours may change hands under an opening rule, so they cannot stand for the players.
  if (opponent === "device" && !["dealt", "empty"].includes(start)) return player === "first" ? "Player 1" : "Player 2";
  const isComputer = (player === "first") !== (state.terms.color === "black");
  if (name || (isComputer && character(opponent))) return name || (character(opponent)?.name ?? "");
  return opponent === "device" || !isSeated(state) ? side(color) : yours ? "You" : "Your friend";
}

/** @param {Step} step */
function told(step) {
  if (typeof step === "string") return `play ${step}`;
  if (step.take) return `take ${side(step.take)}`;
  if (step.declare) return `place ${step.declare[0].join(" ")}, ask for ${step.declare[1]}`;
  return step.pick ? `keep ${step.pick}` : `${step.place ? "place" : "offer"} ${(step.place ?? step.offer)?.join(" ")}`;
}

/** @param {GameState} state */
export function status(state) {
  const { person, engine, draw_offered, over } = state.phase;
  if (over === "draw") return "Draw";
  if (over) return isYou(state, over) ? "You win!" : `${name(state, over)} wins`;
  if (isWaiting(state)) return "Send this link to a friend";
  if (engine) return `${name(state, engine)} is thinking…`;
  if (draw_offered) {
    const offering = other(draw_offered);
    return isYou(state, offering) ? "You have offered a draw" : `${name(state, offering)} offers a draw`;
  }
  const mover = person ?? state.position.to_move;
  return isYou(state, mover) ? "Your turn" : `${name(state, mover)} to move`;
}

/** @param {GameState} state */
export function detail(state) {
  const { phase, opening, position } = state;
  const latest = (typeof state.latest === "object" && state.latest) || {};
  if (phase.over) return ending(state, latest.resign, latest.answer_draw);
  if (isWaiting(state)) return "The first to open it plays you. Anyone after that watches.";
  if (opening) return `${capitalised(opening.task)}.`;
  if (latest.answer_draw === false) return "The draw was declined.";
  if (latest.step)
    return typeof latest.step === "string" ? `Last move: ${latest.step}.` : `Last choice: ${told(latest.step)}.`;
  return position.last && state.events === 0 ? "These stones were dealt for an even start." : "";
}

/**
 * @param {GameState} state
 * @param {Color | undefined} resigner
 * @param {boolean | undefined} isAgreed
 */
function ending(state, resigner, isAgreed) {
  const asking = COLORS.find((color) => state[color].wants_rematch && !state.rematch);
  const [opponent, five] = [character(state.terms.opponent), state.position.winning_line];
  if (asking) return isYou(state, asking) ? "You have asked for a rematch." : `${name(state, asking)} wants a rematch.`;
  if (opponent && earnsStar(state)) return `★ You have earned ${opponent.name}'s star.`;
  if (opponent && earnsStar({ ...state, assisted: false })) return "Win with no undo and no hint to earn the star.";
  if (resigner) return `${name(state, resigner)} resigned.`;
  if (state.phase.over === "draw") return isAgreed ? "By agreement." : "The board is full.";
  return five.length ? `The winning line is ${five.join(" ")}.` : renamed("Black has no legal move.");
}

/** @param {Warning} warning */
export function warn({ kind, stones, blocks }) {
  const threat = { four: "a four", open_three: "an open three", fork: "a threat of two fours" }[kind];
  const advice = blocks.length ? `Block at ${blocks.join(" or ")}.` : "No one move blocks it.";
  return `Coach: ${stones.join(" ")} is ${threat}. ${advice}`;
}

/** @param {Aid} aid */
export function advise(aid) {
  if (aid.type === "hint") return `Hint: ${told(aid.step)}.`;
  if (!aid.losing) return "Coach: I find no one move that lost.";
  const { number, played, better } = aid.losing;
  return `Coach: move ${number}, ${played}, lost the game.${better ? ` ${better} was better.` : ""}`;
}
