// The worker, in a browser or in Node.js.

import { initSync, puzzles, solve, Thinker } from "../dist/native.js";
import type { Answer, Request } from "./messages.js";
import type { Report } from "./results.js";

const parent = globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort;
const send = (answer: Answer) => (parent ? parent.postMessage(answer) : postMessage(answer));
let thinker: Thinker | undefined;

function carryOut({ task, details, module, level, seed }: Request): unknown {
  initSync({ module });
  thinker ??= new Thinker(level, seed);
  if (task === "search") return thinker.search(details, (report: Report) => send({ report }));
  return task === "solve" ? solve(details) : puzzles(details);
}

function serve(request: Request): void {
  try {
    send({ result: carryOut(request) });
  } catch (error) {
    send({ error: error instanceof Error ? error.message : String(error) });
  }
}

if (parent) parent.on("message", serve);
else addEventListener("message", (event) => serve(event.data));
