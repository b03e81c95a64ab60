// The keys are those that the commands print with `--json`. A point is a label such as "h8".

export type Color = "black" | "white";
export type Rule = "freestyle" | "standard" | "renju" | "caro5" | "caro6";
/** A side, or a text such as "15x12". */
export type Size = number | string;

export interface Evaluation {
  /** For the side to move: an estimate such as "35", or a proof such as "+M7". */
  score: string;
  /** From 0 to 1. */
  win_rate: number;
}

export interface Variation extends Evaluation {
  move: string;
  line: string[];
}

/** The state of a search, or its result. */
export interface Report extends Evaluation {
  best_move: string;
  line: string[];
  depth: number;
  nodes: number;
  time_ms: number;
  /** Best first. */
  lines: Variation[];
}

export interface Solution {
  result: "win" | "loss" | "none" | "unknown";
  line: string[];
  nodes: number;
  time_ms: number;
  /** If it was asked for, whether there is shown to be no shorter win. */
  shortest?: boolean;
}

export interface Puzzle {
  /** The moves that lead to it. */
  position: string;
  size: Size;
  solution: string[];
}
