import type { Game } from "./game.js";
import type { Request } from "./messages.js";
import { compiled } from "./module.js";
import type { Puzzle, Report, Rule, Size, Solution } from "./results.js";
import { Thread } from "./thread.js";

export interface EngineOptions {
  /** With none it plays at full strength, and always alike. */
  level?: 1 | 2 | 3 | 4 | "beginner" | "club" | "expert" | "master";
  /** Makes a level's moves repeat. */
  seed?: number;
}

interface Limits {
  nodes?: number;
  /** In whole milliseconds. */
  time?: number;
  signal?: AbortSignal;
}

export interface SearchOptions extends Limits {
  depth?: number;
  /** Analyses so many moves. */
  lines?: number;
  onReport?: (report: Report) => void;
}

export interface SolveOptions extends Limits {
  mode?: "vcf" | "vct" | "full";
  shortest?: boolean;
}

export interface PuzzleOptions {
  /** As "2027-01-31". It is today in UTC, unless there is a seed. */
  date?: string;
  seed?: number;
  count?: number;
  winIn?: number;
  rule?: Rule;
  size?: Size;
  signal?: AbortSignal;
}

/** Thinks in a worker, on one request at a time, in the order that they were made. */
export class Engine {
  readonly #options: EngineOptions;
  #thread: Thread | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #closing = new AbortController();

  constructor(options: EngineOptions = {}) {
    this.#options = options;
  }

  /** Until the first limit, or for a second with none. If it is stopped, it gives its last report or its first. */
  search(game: Game, { signal, onReport = () => {}, ...limits }: SearchOptions = {}): Promise<Report> {
    return this.#ask("search", { ...limits, game: game.toJSON() }, signal, onReport);
  }

  /** Proves a win or a loss, within ten seconds if it has no limit. If it is stopped, it rejects. */
  solve(game: Game, { signal, ...options }: SolveOptions = {}): Promise<Solution> {
    return this.#ask("solve", { ...options, game: game.toJSON() }, signal);
  }

  /** With no options, the day's five. If it is stopped, it rejects. */
  puzzles(options: PuzzleOptions = {}): Promise<Puzzle[]> {
    const { seed, count = 5, winIn = 2, rule = "freestyle", size = 11, signal } = options;
    const date = options.date ?? (seed === undefined ? new Date().toISOString().slice(0, 10) : undefined);
    return this.#ask("puzzles", { date, seed, count, win_in: winIn, rule, size: String(size) }, signal);
  }

  /** Rejects every request that is under way, and frees the worker. A later request starts another. */
  close(): void {
    this.#closing.abort();
    this.#closing = new AbortController();
    this.#dismiss();
  }

  #dismiss(): void {
    this.#thread?.end();
    this.#thread = undefined;
  }

  #ask<T>(
    task: Request["task"],
    details: object,
    signal?: AbortSignal,
    onReport?: (report: Report) => void,
  ): Promise<T> {
    const closing = this.#closing.signal;
    const answer = this.#queue.then(() => this.#run(task, details, closing, signal, onReport));
    this.#queue = answer.catch(() => {});
    return answer as Promise<T>;
  }

  // With no shared memory a busy worker hears nothing, so to stop it is to end it.
  async #run(
    task: Request["task"],
    details: object,
    closing: AbortSignal,
    signal?: AbortSignal,
    onReport?: (report: Report) => void,
  ): Promise<unknown> {
    closing.throwIfAborted();
    if (!onReport) signal?.throwIfAborted();
    this.#thread ??= new Thread();
    const [thread, listening] = [this.#thread, new AbortController()];
    let last: Report | undefined;
    try {
      return await new Promise((resolve, reject) => {
        const stop = () => {
          if (onReport && !last) return;
          this.#dismiss();
          if (last) resolve(last);
          else reject(signal?.reason);
        };
        signal?.addEventListener("abort", stop, { signal: listening.signal });
        closing.addEventListener("abort", () => reject(closing.reason), { signal: listening.signal });
        thread.hear = (answer) => {
          if ("result" in answer) return resolve(answer.result);
          if ("error" in answer) {
            this.#dismiss();
            return reject(new Error(answer.error));
          }
          last = answer.report;
          onReport?.(last);
          if (signal?.aborted) stop();
        };
        const { level, seed = Math.floor(Math.random() * 2 ** 32) } = this.#options;
        thread.send({ task, details, module: compiled, level: level?.toString(), seed });
      });
    } finally {
      listening.abort();
      thread.hear = () => {};
      thread.rest();
    }
  }
}
