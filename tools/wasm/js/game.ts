import { state } from "../dist/native.js";
import "./module.js";
import type { Color, Rule, Size } from "./results.js";

export interface GameOptions {
  rule?: Rule;
  size?: Size;
  /** Black's first, as "h8 i9" or ["h8", "i9"]. */
  moves?: string | readonly string[];
}

interface State {
  width: number;
  height: number;
  moves: string[];
  legal: string[];
  forbidden: string[];
  winning_line: string[];
  to_move: Color;
  result: Color | "draw" | "unfinished";
}

/** A game and its referee. Whatever is illegal throws an error that names the cause, and changes nothing. */
export class Game {
  readonly rule: Rule;
  readonly #size: string;
  #state: State;

  constructor({ rule = "freestyle", size = 15, moves = "" }: GameOptions = {}) {
    this.rule = rule;
    this.#size = String(size);
    this.#state = this.#after([moves].flat());
  }

  play(point: string): void {
    const next = this.#after([...this.moves, point]);
    if (next.moves.length !== this.moves.length + 1) throw new Error(`"${point}" is not one point, such as h8`);
    this.#state = next;
  }

  /** Takes back the last move and returns it, if there is one. */
  undo(): string | undefined {
    const last = this.moves.at(-1);
    this.#state = this.#after(this.moves.slice(0, -1));
    return last;
  }

  get width(): number {
    return this.#state.width;
  }

  get height(): number {
    return this.#state.height;
  }

  get moves(): readonly string[] {
    return [...this.#state.moves];
  }

  get toMove(): Color {
    return this.#state.to_move;
  }

  get result(): Color | "draw" | undefined {
    return this.#state.result === "unfinished" ? undefined : this.#state.result;
  }

  get legalMoves(): readonly string[] {
    return this.#state.legal;
  }

  get forbiddenPoints(): readonly string[] {
    return this.#state.forbidden;
  }

  get winningLine(): readonly string[] {
    return this.#state.winning_line;
  }

  /** What the constructor takes to make it again. */
  toJSON(): { rule: Rule; size: string; moves: string } {
    return { rule: this.rule, size: this.#size, moves: this.moves.join(" ") };
  }

  #after(moves: readonly string[]): State {
    return state({ rule: this.rule, size: this.#size, moves: moves.join(" ") });
  }
}
