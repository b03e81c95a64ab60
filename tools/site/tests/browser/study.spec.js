import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { expect, program, test } from "./site.js";

const TREE = "(;SZ[13]RU[renju]PB[<b>Ann];B[gg]C[<i>why</i>](;W[gf];B[hg])(;W[hf]))(;SZ[9];B[ee])";

test("a file's variations are stepped through, added to, kept and saved", async ({ you, server }) => {
  const counter = you.page.locator("#counter");
  await you.go("/study");
  await you.press("Open or new");
  await you.page
    .getByLabel("Or a file")
    .setInputFiles({ name: "a.sgf", mimeType: "text/plain", buffer: Buffer.from(TREE) });
  await you.press(/^Open$/);
  await expect(you.page.locator("h1")).toHaveText("<b>Ann v White Renju 13 × 13");
  await expect(you.page.getByRole("combobox", { name: "Game" }).locator("option")).toHaveCount(2);
  await you.press("First position");
  await expect(counter).toHaveText("0 / 3");
  await you.press("Next move");
  await expect(you.page.locator("#comment")).toHaveText("<i>why</i>");
  await you.press(/^h8$/);
  await expect(counter).toHaveText("2 / 2");
  await you.play("a1");

  await server.kill();
  await server.start();
  await you.page.reload();
  await expect(you.cell("a1")).toHaveAccessibleName(/Coral/);
  const [download] = await Promise.all([you.page.waitForEvent("download"), you.press("Save SGF")]);
  const saved = (await readFile(await download.path(), "utf8")).replaceAll("\n", "");
  expect(saved).toContain("(;W[gf];B[hg])(;W[hf];B[am])");
});

test("pasted moves are analysed as they change, and proven", async ({ you }) => {
  await you.go("/study");
  await expect(you.cell("a1")).toBeVisible();
  await you.page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "1. h8 a1 2. i8");
    dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  });
  await expect(you.page.locator("#counter")).toHaveText("3 / 3");
  await you.press("Analyse");
  await expect(you.page.locator(".line")).toHaveCount(3);
  await you.play("o1");
  await expect(you.page.locator(".line").first()).toHaveText(/100%\+M/);

  await you.press("Prove");
  await expect(you.page.locator("#engine")).toHaveText(/Coral wins against every defence/);
  await you.press("Next move");
  await expect(you.page.locator("#variations button").first()).toBeVisible();
  await you.press("Last move");
  await expect(you.status).toHaveText("Coral wins.");
});

test("what cannot be read is refused with its cause", async ({ you }) => {
  await you.go("/study");
  await you.press("Open or new");
  await you.page.getByRole("textbox", { name: "Moves" }).fill("https://www.renju.net/game/14077/");
  await you.press(/^Open$/);
  await expect(you.page.locator("#toast")).toHaveText(/download/);
});

test("the page of `review --html` draws with the same code", async ({ you }, { outputDir }) => {
  const path = `${outputDir}/review.html`;
  execFileSync(program("pbrain-pentad"), [
    "review",
    "h8 g8 i8 a1 j8 a15 k8 o1 o15 a8 l8",
    "--nodes=500",
    "--html",
    path,
  ]);
  await you.page.goto(pathToFileURL(path).href);
  await you.press("Last move");
  await expect(you.page.locator("#board .stone")).toHaveCount(11);
  await expect(you.page.locator("#graph .missed_win")).toBeVisible();
});

test("with a database, marks and comments are edited and survive a kill", async ({ you, server }) => {
  const restart = async () => {
    await server.kill();
    await server.start("--db", `${server.folder}/notes.db`);
    await you.go("/study");
  };
  const comment = you.page.getByLabel("Comment in the database");
  await restart();
  await you.play("h8 h9");
  await you.page.getByLabel("Mark on the last move").fill("妙");
  await comment.fill("<b>Слабо</b>");
  await you.play("a1");
  await expect(comment).toHaveValue("");

  await restart();
  await you.press("Previous move");
  await expect(comment).toHaveValue("<b>Слабо</b>");
  await you.press("Previous move");
  await expect(you.page.locator(".tag.stored")).toHaveText(["妙", "妙", "妙", "妙"]);
});
