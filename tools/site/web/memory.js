// What the browser remembers. A browser that refuses to remember still plays.

/** @import { Level, Source } from "./types.js" */
/**
 * @typedef {object} Remembered
 * @property {{ theme: string, stones: string }} settings
 * @property {Record<string, string>} terms the last choices for a new game
 * @property {Level[]} stars
 * @property {Record<string, string[]>} puzzles those solved on each date, as "length.index"
 * @property {{ id: string, title: string }[]} games unfinished, the latest first
 * @property {boolean} coach
 * @property {string} name
 * @property {Source} study
 */

/** @type {Remembered} */
const FRESH = {
  settings: { theme: "auto", stones: "coral" },
  terms: {},
  stars: [],
  puzzles: {},
  games: [],
  coach: false,
  name: "",
  study: {},
};
const PREFIX = "pentad.1.";

/** @type {Partial<Remembered>} */
const unsaved = {};

/**
 * @template {keyof Remembered} K
 * @param {K} key
 * @returns {Remembered[K]}
 */
export function recall(key) {
  try {
    return unsaved[key] ?? JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? FRESH[key];
  } catch {
    return FRESH[key];
  }
}

/**
 * @template {keyof Remembered} K
 * @param {K} key
 * @param {Remembered[K]} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    delete unsaved[key];
  } catch {
    unsaved[key] = value;
  }
}
