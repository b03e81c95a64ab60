import { execFileSync } from "node:child_process";
import { expect, program, test } from "./site.js";

test("the day's five are those of the command, and solving them makes a streak", async ({ you }) => {
  await you.go("/puzzles");
  await expect(you.status).toHaveText(/win in 2/);
  const [date] = (await you.page.locator("#facts").textContent()).match(/[\d-]{10}/);
  const puzzles = JSON.parse(execFileSync(program("pbrain-pentad"), ["puzzles", "--date", date, "--json"]));
  const yesterday = new Date(Date.parse(date) - 86_400_000).toISOString().slice(0, 10);
  const solved = JSON.stringify({ [yesterday]: ["2.0", "2.1", "2.2", "2.3", "2.4"] });
  await you.page.evaluate((days) => localStorage.setItem("pentad.1.puzzles", days), solved);

  const [{ position, solution }] = puzzles;
  const taken = [...position.match(/[a-k]\d+/g), ...solution];
  const wrong = ["a1", "k1", "a11", "k11"].find((corner) => !taken.includes(corner));
  await you.play(wrong);
  await expect(you.detail).toHaveText(/answers [a-k]\d+/);
  await expect(you.page.locator(".stone:not(.ghost)")).toHaveCount(taken.length - 1);
  await you.expectToFit();
  await you.press("Try again");

  await you.press("Hint");
  await expect(you.page.getByRole("gridcell", { name: /(Coral|Teal).*hint/ })).toHaveCount(3);
  await expect(you.cell(solution[0])).toHaveAccessibleName(`${solution[0]}, empty`);
  await you.press("Show the move");
  await expect(you.detail).toHaveText(`Play ${solution[0]}.`);

  for (const [index, puzzle] of puzzles.entries()) {
    if (index > 0) await you.press("Next puzzle");
    await you.play(`${puzzle.solution[0]} ${puzzle.solution[2]}`);
  }
  await you.press("Try wins in 3");
  await expect(you.status).toHaveText(/win in 3/);
  await you.page.reload();
  await expect(you.page.locator("#facts")).toHaveText(/5 of 5 solved today. Streak: 2 days/);
});
