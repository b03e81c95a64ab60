export { Engine, type EngineOptions, type PuzzleOptions, type SearchOptions, type SolveOptions } from "./engine.js";
export { Game, type GameOptions } from "./game.js";
export type * from "./results.js";
