// The package as a user gets it: packed, and installed in an empty folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [root, folder] = [join(import.meta.dirname, ".."), mkdtempSync(join(tmpdir(), "pentad-"))];
const run = (program, ...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8" }).trim();
const native = (...words) => JSON.parse(run(join(root, "../../target/debug/pbrain-pentad"), ...words, "--json"));
after(() => rmSync(folder, { recursive: true }));

writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
run("npm", "install", "--silent", "--no-audit", run("npm", "pack", "--silent", root));
const installed = join(folder, "node_modules/pentad/dist/pentad.js");
const { Engine, Game } = await import(pathToFileURL(installed));
const THREE = "h8 a1 i8 a15 j8 o1";

test("a script has types, plays a move in Node.js, and ends by itself", () => {
  const script = `import { Engine, Game } from "pentad";
    console.log((await new Engine().search(new Game({ moves: "${THREE} g8 f8 " + "a2" }), { nodes: 1000 })).best_move);`;
  for (const name of ["play.js", "play.ts"]) writeFileSync(join(folder, name), script);
  run(
    process.execPath,
    join(root, "node_modules/typescript/bin/tsc"),
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "play.ts",
  );
  assert.equal(run(process.execPath, "play.js"), "k8");
});

test("the referee names what is illegal, and changes nothing", () => {
  const game = new Game({ rule: "renju", moves: "g8 a1 i8 a3 h7 a5 h9 a7" });
  for (const [point, cause] of [
    ["h8", /forbidden/],
    ["g8", /taken/],
    ["p1", /off the board/],
    ["b1 b2", /one point/],
  ]) {
    assert.throws(() => game.play(point), cause);
  }
  assert.deepEqual([game.forbiddenPoints, game.legalMoves.length, game.undo()], [["h8"], 216, "a7"]);
  assert.throws(() => new Game({ size: 4 }), /5/);
});

test("it searches the same nodes as the native engine", async (context) => {
  const [bench, engine] = [native("bench"), new Engine()];
  let time = 0;
  for (const { rule, size, position, best, nodes } of bench.positions) {
    const report = await engine.search(new Game({ rule, size, moves: position }), { depth: bench.depth });
    assert.deepEqual([report.best_move, report.nodes], [best, nodes], position);
    time += report.time_ms;
  }
  context.diagnostic(`${bench.nodes} nodes ${Math.round((1000 * bench.nodes) / time)} nps`);
});

test("work is stopped, and the engine goes on", async () => {
  const [engine, game, control] = [new Engine(), new Game({ moves: "h8 h9 c3 i9" }), new AbortController()];
  const onReport = ({ depth }) => depth === 5 && control.abort();
  const endless = { time: 1e9, signal: control.signal };
  assert.equal((await engine.search(game, { ...endless, onReport })).depth, 5);
  assert.ok(game.legalMoves.includes((await engine.search(game, endless)).best_move));
  await assert.rejects(engine.solve(game, { time: 1e9, signal: AbortSignal.timeout(50) }), { name: "TimeoutError" });
  const waiting = [engine.search(game, { time: 1e9 }), engine.solve(game)];
  engine.close();
  await Promise.all(waiting.map((request) => assert.rejects(request, { name: "AbortError" })));
  await assert.rejects(engine.search(game, { nodes: -1 }), /-1/);
  assert.equal((await engine.solve(new Game({ moves: THREE }))).result, "win");
});

test("levels repeat with a seed, and the puzzles are the command's", async () => {
  const move = async (seed) => (await new Engine({ level: 1, seed }).search(new Game({ moves: "h8 i9" }))).best_move;
  assert.equal(await move(1), await move(1));
  assert.ok(new Set(await Promise.all([1, 2, 3, 4].map(move))).size > 1);
  assert.deepEqual(await new Engine().puzzles({ date: "2027-01-01" }), native("puzzles", "--date=2027-01-01"));
});

test("Chromium plays from a plain server, and the example from its file", async (context) => {
  const server = createServer(({ url }, response) => {
    response.setHeader("Content-Type", url === "/" ? "text/html" : "text/javascript");
    response.end(url === "/" ? "" : readFileSync(installed));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? run("which", "chromium") });
  context.after(() => Promise.all([browser.close(), server.close()]));
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const score = await page.evaluate(async (moves) => {
    const { Engine, Game } = await import("/pentad.js");
    return (await new Engine().search(new Game({ moves }))).score;
  }, THREE);
  assert.equal(score, "+M3");

  await page.goto(pathToFileURL(join(root, "dist/example.html")).href);
  await page.getByRole("button", { name: "h8" }).click();
  await page.locator(".white").waitFor();
  assert.equal(await page.getByRole("status").textContent(), "Your move.");
});
