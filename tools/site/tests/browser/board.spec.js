import { expect, test } from "./site.js";

test("two people finish a game on one device, which never scrolls", async ({ you }) => {
  await you.start("Pass the device");
  await expect(you.status).toHaveText("Coral to move");
  await you.play("h8 h9 i8 i9 j8 j9 l8 l9 m8");
  await expect(you.cell("m8")).toHaveAccessibleName("m8, Coral, last move");
  await you.expectToFit();
  await you.play("a1 k8");
  await expect(you.status).toHaveText("Coral wins");
  await expect(you.page.getByRole("gridcell", { name: "winning line" })).toHaveCount(6);
  await you.expectToFit();

  await you.press("Review");
  await expect(you.page.locator("#graph circle").first()).toBeVisible();
  await expect(you.page.locator("#counter")).toHaveText("11 / 11");
});

test("a finger aims before it places, and a mouse does not", async ({ you }) => {
  await you.start("Pass the device");
  await you.use(you.cell("c3"));
  await you.use(you.cell("d4"));
  if (you.hasTouch) await you.use(you.cell("d4"));
  await expect(you.cell("d4")).toHaveAccessibleName(you.hasTouch ? /Coral/ : /Teal/);
  await expect(you.cell("c3")).toHaveAccessibleName(you.hasTouch ? /empty/ : /Coral/);
});

test("a keyboard plays", async ({ you }) => {
  await you.start("Pass the device", { options: ["11 × 11"] });
  await you.page.getByRole("button", { name: "Settings" }).focus();
  for (const key of ["Tab", "ArrowUp", "ArrowRight", "Enter"]) await you.page.keyboard.press(key);
  await expect(you.cell("g7")).toHaveAccessibleName("g7, Coral, last move");
});

test("renju shows a forbidden point and refuses it", async ({ you }) => {
  await you.start("Pass the device", { options: ["Renju"] });
  await you.play("g8 a1 i8 a3 h7 a5 h9 a7");
  await expect(you.cell("h8")).toHaveAccessibleName("h8, forbidden");
  await you.choose("h8");
  await expect(you.page.locator("#toast")).toHaveText(/h8 is forbidden for Coral/i);
});

test("a dealt game starts with stones, and the settings are remembered", async ({ you }) => {
  await you.start("Pass the device", { start: "dealt" });
  await you.press("Settings");
  for (const name of ["Dark", "Black and white"]) await you.page.getByRole("radio", { name }).check();
  await you.page.reload();
  await expect(you.page.getByRole("gridcell", { name: "Black" })).toHaveCount(3);
  await expect(you.page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("the first page is light, and the rules have their diagrams", async ({ you }) => {
  const sizes = [];
  you.page.on("response", (response) => sizes.push(Number(response.headers()["content-length"] ?? 0)));
  await you.page.goto(you.url, { waitUntil: "networkidle" });
  const total = sizes.reduce((sum, size) => sum + size);
  expect(total > 10_000 && total < 300_000, `${total} bytes`).toBe(true);
  await you.go("/learn");
  await expect(you.page.getByRole("img", { name: "Coral on" })).toHaveCount(6);
});
