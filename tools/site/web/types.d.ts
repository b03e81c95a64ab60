// The server's JSON. The Rust types of the same names describe the fields.

import type { Color, Size } from "./shared/drawing.js";
import type { ReviewedMove, Variation } from "./shared/review.js";

export type { Color };
export type Outcome = Color | "draw";
export type Level = "Beginner" | "Club" | "Expert" | "Master";
export type Opponent = Level | "device" | "link";

export interface Refusal {
  type: "refusal";
  message: string;
  temporary: boolean;
}

export interface Position extends Size {
  rule: string;
  black: string[];
  white: string[];
  last: string | null;
  to_move: Color;
  forbidden: string[];
  winning_line: string[];
  result: Outcome | "unfinished";
}

export interface Terms {
  rule: string;
  size: string;
  start: string;
  opponent: Opponent;
  color: Color;
}

export interface Action {
  place?: string[];
  declare?: [stones: string[], offers: number];
  take?: Color;
  offer?: string[];
  pick?: string;
}
export type Step = string | Action;

export interface OpeningState {
  choices: ("take" | "offer" | "pick" | { place?: [number, unknown]; declare?: [number, unknown, number] })[];
  task: string;
  declared: number;
  offers: string[];
}

export interface SeatState {
  player: "first" | "second";
  name: string;
  taken: boolean;
  yours: boolean;
  present: boolean;
  wants_rematch: boolean;
}

export interface Warning {
  kind: "four" | "open_three" | "fork";
  stones: string[];
  blocks: string[];
}

export interface GameState extends Record<Color, SeatState> {
  type: "state";
  terms: Terms;
  position: Position;
  phase: { person?: Color; engine?: Color; draw_offered?: Color; over?: Outcome };
  watchers: number;
  events: number;
  latest: "undo" | "hint" | { step?: Step; resign?: Color; offer_draw?: Color; answer_draw?: boolean } | null;
  assisted: boolean;
  can_undo: boolean;
  can_offer_draw: boolean;
  opening: OpeningState | null;
  warning: Warning | null;
  rematch: string | null;
}

export type Aid =
  | { type: "hint"; step: Step }
  | { type: "coach"; losing: { number: number; played: string | null; better: string | null } | null };

export type GameRequest =
  | { type: "undo" | "hint" | "resign" | "offer_draw" | "rematch" | "coach" }
  | { type: "step"; step: Step }
  | { type: "answer_draw"; accept: boolean }
  | { type: "settle"; name?: string };

export interface Progress {
  date: string;
  position: Position;
  moves_left: number;
  solved: boolean;
  refutation: Position | null;
  nudge: string[];
  hint: string | null;
}

export type Task = "analyse" | "prove" | "review";

export interface Source {
  text?: string;
  file?: { name: string; base64: string };
  rule?: string;
  size?: string;
  game?: number;
  path?: number[];
  ply?: number;
}

export type StudyRequest =
  | ({ type: "open" } & Source)
  | { type: "go"; ply: number }
  | { type: "branch"; index: number }
  | { type: "play"; point: string }
  | { type: "annotate"; annotation: { comment: string } | { last_mark: string } }
  | { type: "work"; task: Task | null };

export interface Stored {
  comment: string | null;
  moves: { move: string; mark: string | null; label: string; has_comment: boolean }[];
  last_mark: string | null;
  editable: boolean;
}

export interface Place {
  type: "place";
  title: string;
  position: Position;
  path: number[];
  ply: number;
  line: { color: Color; move: string; has_variations: boolean }[];
  variations: string[];
  comment: string | null;
  illegal: string | null;
  stored: Stored | null;
}

export type Finding =
  | { type: "working"; task: Task | null }
  | { type: "lines"; depth: number; lines: Variation[] }
  | { type: "proof"; solution: { result: "win" | "loss" | "none" | "unknown"; line: string[] } }
  | { type: "progress"; done: number; moves: number }
  | { type: "review"; review: { moves: ReviewedMove[] } };

export type StudyNews = Place | Finding | { type: "opened"; games: string[] } | { type: "tree"; sgf: string };
