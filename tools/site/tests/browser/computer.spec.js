import { execFileSync } from "node:child_process";
import { expect, program, test } from "./site.js";

const stones = (you) => you.page.getByRole("gridcell", { name: /Coral|Teal/ });

/** Plays Coral to the end, with the moves that `choose` finds for the stones of each side. */
async function playOut(you, choose) {
  const points = async (side) =>
    (
      await you.page
        .getByRole("gridcell", { name: side })
        .evaluateAll((cells) => cells.map((cell) => cell.dataset.point))
    ).join(" ");
  for (;;) {
    await expect(you.status).toHaveText(/Your turn|win|Draw/);
    if ((await you.status.textContent()) !== "Your turn") return;
    await you.play(choose(await points("Coral"), await points("Teal")));
  }
}

function best(black, white) {
  const position = ["--black", black, "--white", white, "--to-move", "black"];
  const analysis = execFileSync(program("pbrain-pentad"), [
    "analyze",
    ...position,
    "--nodes=20000",
    "--lines=1",
    "--json",
  ]);
  return JSON.parse(analysis).lines[0].move;
}

test("a clean win earns a star, and one with a hint does not", async ({ you }) => {
  await you.start("Rivet");
  await you.press("Hint");
  await expect(you.detail).toHaveText(/Hint: play [a-o]\d+/);
  await playOut(you, best);
  await expect(you.detail).toHaveText(/no undo and no hint/);
  const game = you.page.url();
  await you.go("/");
  await expect(you.page.getByRole("img", { name: "no star yet" })).toHaveCount(4);

  await you.go(game);
  await you.press("Rematch");
  await expect(stones(you)).toHaveCount(0);
  await playOut(you, best);
  await expect(you.status).toHaveText("You win!");
  await you.go("/");
  await expect(you.button(/Rivet/).getByRole("img", { name: "star earned" })).toBeVisible();
});

test("the computer opens as Coral, and a game can be taken back and resigned", async ({ you }) => {
  await you.start("Vesper", { options: ["Teal"] });
  await expect(stones(you)).toHaveCount(1);
  await you.play("a1");
  await expect(stones(you)).toHaveCount(3);
  await you.expectToFit();
  await you.press("Undo");
  await expect(stones(you)).toHaveCount(1);
  await you.confirm("Resign", "Resign");
  await expect(you.status).toHaveText("Vesper wins");
});

test("the coach warns of a threat, and names the move that lost", async ({ you }) => {
  await you.start("Bramble");
  await you.press("Coach");
  const warnings = [];
  const aimless = "a1 o1 a15 o15 a4 o4 a12 o12 d1 l1 d15 l15 h1 h15 a8".split(" ");
  for (const point of aimless) {
    await expect(you.status).toHaveText(/Your turn|wins/);
    if ((await you.status.textContent()) !== "Your turn") break;
    warnings.push(await you.detail.textContent());
    if (/empty/.test(await you.cell(point).getAttribute("aria-label"))) await you.play(point);
  }
  expect(warnings.join()).toMatch(/Coach: .* is a four/);
  await expect(you.detail).toHaveText(/Coach: move \d+, [a-o]\d+, lost the game/);
});
