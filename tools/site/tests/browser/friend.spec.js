import { expect, test } from "./site.js";

async function invite(host, visitor, terms) {
  await host.start("Invite a friend", terms);
  await host.expectToFit();
  const [link, guest] = [await host.page.locator("#link").inputValue(), await visitor()];
  await guest.go(link);
  await expect(host.status).toHaveText("Your turn");
  return [guest, link];
}

test("a friend joins by link, others watch, and a restart loses nothing", async ({ you, visitor, server }) => {
  const [friend, link] = await invite(you, visitor);
  const watcher = await visitor();
  await watcher.go(link);
  await expect(watcher.page.locator("#facts")).toHaveText(/you are watching/);
  await you.play("h8");
  await friend.play("h9");

  await server.kill();
  await expect(you.status).toHaveText("Reconnecting…");
  await server.start();
  await you.play("i8");
  await friend.page.reload();
  await friend.play("i9");
  await expect(watcher.page.getByRole("gridcell", { name: /Coral|Teal/ })).toHaveCount(4);

  await expect(you.page.locator("#white")).toHaveText(/here/);
  await friend.go("/learn");
  await expect(you.page.locator("#white")).toHaveText(/away/);
});

test("a draw is offered, declined and accepted, and the rematch changes colours", async ({ you, visitor }) => {
  const [friend] = await invite(you, visitor);
  await you.play("h8");
  await expect(you.button("Offer a draw")).toBeDisabled();
  await friend.play("h9");
  await you.confirm("Offer a draw", "Offer");
  await friend.press("Decline");
  await expect(you.detail).toHaveText(/declined/);
  await friend.confirm("Offer a draw", "Offer");
  await you.press("Accept");
  await expect(friend.status).toHaveText("Draw");

  await you.press("Rematch");
  await expect(friend.detail).toHaveText(/wants a rematch/);
  await friend.press("Rematch");
  await expect(friend.status).toHaveText("Your turn");
  await friend.play("c3");
  await expect(you.cell("c3")).toHaveAccessibleName(/Coral/);
  await you.confirm("Resign", "Resign");
  await expect(friend.status).toHaveText("You win!");
});

test("a preview that runs the page leaves the seat free, and a name stays text", async ({ you, visitor }) => {
  const [preview, link] = await invite(you, visitor);
  await preview.page.close();
  await expect(you.page.locator("#white")).toHaveText(/away/);
  const friend = await visitor();
  await friend.go(link);
  await friend.press("Your name");
  await friend.page.getByRole("textbox").fill("<img src=x> & co");
  await friend.press("Save");
  await expect(you.page.locator("#white bdi")).toHaveText("<img src=x> & co");
});

test("under Swap2 the colours change hands", async ({ you, visitor }) => {
  const [friend] = await invite(you, visitor, { start: "swap2" });
  for (const point of ["h8", "h9", "j10"]) await you.choose(point);
  await you.expectToFit();
  await you.press("Confirm");
  for (const point of ["c3", "d4"]) await friend.choose(point);
  await friend.press("Confirm");
  await you.press("Take Teal");
  await you.play("g7");
  await expect(friend.cell("g7")).toHaveAccessibleName(/Teal/);
  await expect(friend.status).toHaveText("Your turn");
});

test("under Yamaguchi a number is named, and fifth moves are offered and kept", async ({ you, visitor }) => {
  const [friend] = await invite(you, visitor, { start: "yamaguchi" });
  await expect(you.page.locator("#facts")).toHaveText(/renju/i);
  for (const point of ["h8", "h9", "j10"]) await you.choose(point);
  await you.page.getByLabel("Fifth moves to ask for").selectOption("2");
  await you.expectToFit();
  await you.press("Confirm");
  await friend.press("Take Coral");
  await you.choose("g7");
  await you.press("Confirm");
  for (const point of ["g8", "i8"]) await friend.choose(point);
  await friend.press("Confirm");
  await expect(you.detail).toHaveText("Keep one of g8 i8.");
  await you.play("i8 f6");
  await expect(friend.status).toHaveText("Your turn");
});
