// Which puzzles have been solved, and the streak that follows from that.

import { recall, remember } from "./memory.js";
import { range } from "./shared/dom.js";

export const DAILY = 5;
export const SHORTEST = 2;

/** @type {(date: string, length: number, index: number) => boolean} */
export const isSolved = (date, length, index) => recall("puzzles")[date]?.includes(`${length}.${index}`) ?? false;

/** @type {(date: string, length: number) => number[]} */
export const unsolved = (date, length) => range(DAILY).filter((index) => !isSolved(date, length, index));

/**
 * @param {string} date
 * @param {number} length
 * @param {number} index
 */
export function markSolved(date, length, index) {
  const days = recall("puzzles");
  remember("puzzles", { ...days, [date]: [...new Set([...(days[date] ?? []), `${length}.${index}`])] });
}

/** @type {(date: string) => string} */
const dayBefore = (date) => new Date(Date.parse(date) - 86_400_000).toISOString().slice(0, 10);

/**
 * The days in a row on which all five were solved. Today's do not break it until the day is over.
 * @param {string} today
 */
function streak(today) {
  const isDone = (/** @type {string} */ date) => unsolved(date, SHORTEST).length === 0;
  let days = Number(isDone(today));
  for (let date = dayBefore(today); isDone(date); date = dayBefore(date)) days++;
  return days;
}

export function standing(today = new Date().toISOString().slice(0, 10)) {
  const [solved, days] = [DAILY - unsolved(today, SHORTEST).length, streak(today)];
  return `${solved} of ${DAILY} solved today.${days ? ` Streak: ${days} ${days === 1 ? "day" : "days"}.` : ""}`;
}
