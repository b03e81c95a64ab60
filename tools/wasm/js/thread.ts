// A worker, the same in a browser and in Node.js.

import type { Answer, Request } from "./messages.js";

export class Thread {
  hear: (answer: Answer) => void = () => {};
  readonly send: (request: Request) => void;
  readonly end: () => void;
  /** An idle worker must not keep Node.js running. */
  readonly rest: () => void = () => {};

  constructor() {
    const node = globalThis.process?.getBuiltinModule?.("node:worker_threads");
    if (node) {
      const worker = new node.Worker(WORKER_SOURCE, { eval: true, execArgv: [] });
      worker.on("message", (answer) => this.hear(answer)).on("error", (error) => this.hear({ error: error.message }));
      this.send = (request) => {
        worker.ref();
        worker.postMessage(request);
      };
      this.end = () => worker.terminate();
      this.rest = () => worker.unref();
    } else {
      const source = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
      const worker = new Worker(source);
      URL.revokeObjectURL(source);
      worker.onmessage = (event) => this.hear(event.data);
      worker.onerror = (event) => this.hear({ error: event.message ?? "the page may not start a worker" });
      this.send = (request) => worker.postMessage(request);
      this.end = () => worker.terminate();
    }
  }
}
