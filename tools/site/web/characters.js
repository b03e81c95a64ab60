// The four opponents, one for each of the library's levels.

import { html } from "./shared/dom.js";

/** @import { Level, Opponent } from "./types.js" */
/** @typedef {{ level: Level, name: string, art: string, rank: string, about: string }} Character */

/** @type {Character[]} */
export const CHARACTERS = [
  {
    level: "Beginner",
    name: "Rivet",
    art: "robot",
    rank: "Rookie",
    about: "Fresh out of the box. Often misses a three.",
  },
  { level: "Club", name: "Juniper", art: "fox", rank: "Club player", about: "Sets little traps, and falls into some." },
  { level: "Expert", name: "Bramble", art: "badger", rank: "Expert", about: "Digs in, and digs up every loose end." },
  {
    level: "Master",
    name: "Vesper",
    art: "owl",
    rank: "Grandmaster",
    about: "Full strength. Saw it coming ten moves ago.",
  },
];

/** @param {Opponent} opponent */
export const character = (opponent) => CHARACTERS.find(({ level }) => level === opponent);

/** @param {Character} character */
export const face = ({ art }) => Object.assign(html("img", "face"), { src: `/art/${art}.svg`, alt: "" });
