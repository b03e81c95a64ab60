// What passes between an engine and its worker.

import type { Report } from "./results.js";

export interface Request {
  task: "search" | "solve" | "puzzles";
  details: object;
  /** Of these, only a worker's first request is heeded. */
  module: WebAssembly.Module;
  level: string | undefined;
  seed: number;
}

export type Answer = { report: Report } | { result: unknown } | { error: string };
