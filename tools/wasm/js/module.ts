// The engine's code, compiled once for this thread's referee and for every worker.

import init from "../dist/native.js";
import bytes from "../dist/native_bg.wasm";

export const compiled: WebAssembly.Module = await WebAssembly.compile(bytes);
await init({ module_or_path: compiled });
