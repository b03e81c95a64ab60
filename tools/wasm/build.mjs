// Builds the package in dist/. It is one module that holds the engine and the worker, so it has no path to get wrong.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

process.chdir(import.meta.dirname);

/** @type {(program: string, ...words: string[]) => string} */
const run = (program, ...words) =>
  execFileSync(program, words, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

/** @type {(entry: string, options: import("esbuild").BuildOptions) => string} */
const bundle = (entry, options) =>
  buildSync({ entryPoints: [entry], bundle: true, format: "esm", write: false, ...options }).outputFiles[0].text;

const target = "wasm32-unknown-unknown";
const flags = ["--config", `target.${target}.rustflags=["-Ctarget-feature=+simd128"]`];
run("cargo", "build", "--locked", "--release", "--package", "pentad-wasm", "--target", target, ...flags);
const folder = JSON.parse(run("cargo", "metadata", "--no-deps", "--format-version", "1")).target_directory;
run("cargo", "run", "--locked", "--package", "pentad-bindgen", `${folder}/${target}/release/pentad_wasm.wasm`, "dist");
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: "inherit" });

const options = {
  loader: { ".wasm": "binary" },
  define: { WORKER_SOURCE: JSON.stringify(bundle("js/worker.ts", { format: "iife", minify: true })) },
};
writeFileSync("dist/pentad.js", bundle("js/index.ts", options));
const script = `<script type="module">${bundle("js/example/page.ts", options)}</script>\n`;
writeFileSync("dist/example.html", readFileSync("js/example/page.html", "utf8") + script);
copyFileSync("../../LICENSE", "dist/LICENSE");
