// A server of its own for each test, and visitors who use it as people do.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";

export const program = (name) => fileURLToPath(new URL(`../../../../target/debug/${name}`, import.meta.url));

class Server {
  constructor(folder) {
    this.folder = folder;
  }

  async start(...options) {
    const port = this.url ? new URL(this.url).port : "0";
    const stdio = ["ignore", "pipe", "inherit"];
    this.process = spawn(program("pentad-site"), ["--port", port, "--data", this.folder, ...options], { stdio });
    this.url = String(await once(this.process.stdout, "data")).match(/http\S+/)[0];
  }

  async kill() {
    this.process.kill("SIGKILL");
    await once(this.process, "exit");
  }
}

class Visitor {
  constructor(page, url, hasTouch) {
    Object.assign(this, { page, url, hasTouch, status: page.locator("#status"), detail: page.locator("#detail") });
  }

  go(path) {
    return this.page.goto(new URL(path, this.url).href);
  }

  use(locator) {
    return this.hasTouch ? locator.tap() : locator.click();
  }

  button(name) {
    return this.page.getByRole("button", { name }).or(this.page.getByRole("link", { name })).last();
  }

  press(name) {
    return this.use(this.button(name));
  }

  async confirm(name, yes) {
    await this.press(name);
    await this.use(this.page.getByRole("dialog").getByRole("button", { name: yes }));
  }

  cell(point) {
    return this.page.locator(`[data-point=${point}]`);
  }

  async choose(point) {
    await expect(this.page.locator(".board.live")).toBeVisible();
    if (this.hasTouch) await this.cell(point).tap();
    await this.use(this.cell(point));
  }

  async play(points) {
    for (const point of points.split(" ")) {
      await this.choose(point);
      await expect(this.cell(point)).toHaveAccessibleName(/Coral|Teal/);
    }
  }

  async start(opponent, { start = "empty", options = [] } = {}) {
    await this.go("/");
    await this.use(this.page.locator(".tile", { hasText: opponent }));
    await this.page.getByLabel("Start from").selectOption(start);
    for (const name of options) await this.page.getByRole("radio", { name }).check();
    await this.press("Start");
    await expect(this.cell("a1")).toBeVisible();
  }

  async expectToFit() {
    const overflow = await this.page.evaluate(() => {
      const { scrollWidth, scrollHeight } = document.documentElement;
      return [scrollWidth - innerWidth, scrollHeight - innerHeight];
    });
    expect(overflow).toEqual([0, 0]);
  }
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  server: async ({}, use, { outputDir }) => {
    const server = new Server(outputDir);
    await server.start();
    await use(server);
    await server.kill();
  },

  // Each call is another browser. No page may throw, break the security policy or load from elsewhere.
  visitor: async ({ browser, server, viewport, isMobile, hasTouch }, use) => {
    const [contexts, faults] = [[], []];
    await use(async () => {
      const context = await browser.newContext({ viewport, isMobile, hasTouch });
      contexts.push(context);
      context.on("weberror", (error) => faults.push(error.error().stack));
      context.on("console", (message) => /Content Security/.test(message.text()) && faults.push(message.text()));
      context.on("request", (request) => {
        if (/^http/.test(request.url()) && !request.url().startsWith(server.url)) faults.push(request.url());
      });
      return new Visitor(await context.newPage(), server.url, hasTouch);
    });
    for (const context of contexts) await context.close();
    expect(faults).toEqual([]);
  },

  you: async ({ visitor }, use) => use(await visitor()),
});

export { expect };
