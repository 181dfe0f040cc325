// Drives the playground in headless Chromium, behind a path prefix as a gateway would serve it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const PREFIX = "/games/knight";
const target = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../target", import.meta.url));

const service = spawn(`${target}/debug/knight-service`, ["--port=0"], { env: {} });
after(() => service.kill());
const [firstLine] = await once(createInterface(service.stdout), "line");

const gateway = createServer((incoming, outgoing) => {
  if (!incoming.url.startsWith(`${PREFIX}/`)) {
    outgoing.writeHead(404).end();
    return;
  }
  const url = `http://${JSON.parse(firstLine).address}${incoming.url.slice(PREFIX.length)}`;
  const onward = request(url, { method: incoming.method, headers: incoming.headers }, (answer) => {
    answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
  });
  incoming.pipe(onward.on("error", () => outgoing.destroy()));
}).listen(0, "127.0.0.1");
after(() => gateway.close());

const browser = await chromium.launch({
  executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
after(() => browser.close());

async function open(options = {}) {
  const page = await browser.newPage(options);
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(`http://127.0.0.1:${gateway.address().port}${PREFIX}/`);
  const shows = (id, text) => page.locator(`#${id}`).getByText(text, { exact: true }).waitFor();
  await shows("count", "108");
  const square = (x, y) => page.locator("tr").nth(y).locator("td").nth(x);
  const path = () => page.locator("#line").getAttribute("points");
  return { page, errors, shows, square, path };
}

test("places the ends, blocks a square on the path, and sees a new path", async () => {
  const { page, errors, shows, square, path } = await open();
  await page.getByRole("radio", { name: "Source" }).check();
  await square(1, 1).click();
  await page.getByRole("radio", { name: "Destination" }).check();
  await square(4, 4).click();
  await shows("position", "Path 1 of 2");
  const first = await path();
  await page.getByRole("button", { name: "Next path" }).click();
  const second = await path();
  assert.deepEqual([first, second].sort(), ["1,1 2,3 4,4", "1,1 3,2 4,4"]);

  await page.getByRole("radio", { name: "Block" }).check();
  await square(...second.split(" ")[1].split(",").map(Number)).click();
  await shows("count", "1");
  assert.equal(await path(), first);
  assert.equal(await page.locator("td.step:not(.source, .destination)").getAttribute("data-text"), "1");

  const copied = execFileSync("sh", ["-c", await directCurl(page)], { encoding: "utf8", stdio: "pipe" });
  assert.equal(JSON.parse(copied).path.join(" "), first);
  assert.deepEqual(errors, []);
});

/** The command shown, aimed past the gateway, which cannot answer while this process waits. */
async function directCurl(page) {
  const command = await page.locator("#curl").inputValue();
  assert.ok(command.includes(`${page.url()}knight/shortest`));
  return command.replace(page.url(), `http://${JSON.parse(firstLine).address}/`);
}

test("works by keyboard at a phone's width, with the heat map", async () => {
  const { page, errors, shows, square } = await open({ viewport: { width: 320, height: 640 } });
  await page.getByRole("radio", { name: "Block" }).focus();
  for (const key of ["Tab", "s", "ArrowRight", "ArrowDown", "d"]) {
    await page.keyboard.press(key);
  }
  await shows("distance", "4");
  await page.getByLabel("Heat map").press("Space");
  await page.locator("td.warm").first().waitFor();
  assert.equal(await square(7, 7).getAttribute("data-text"), "6");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  assert.deepEqual(errors, []);
});

test("shows the service's own message", async () => {
  const { page, path } = await open();
  await page.getByLabel("First length").fill("1001");
  await page.keyboard.press("Tab");
  await page.getByRole("alert").getByText("must be an integer from 0 to 1000").waitFor();
  assert.equal(await path(), "");
});

test("a late answer never replaces a newer one", async () => {
  const { page, errors, shows, square } = await open();
  // Holds back the next answer, and ignores the abort that would spare the page from it.
  await page.evaluate(() => {
    const real = window.fetch;
    window.fetch = async (url, { signal: _, ...options }) => {
      window.fetch = real;
      const released = new Promise((resolve) => {
        window.release = resolve;
      });
      const body = await (await real(url, options)).json();
      window.isHeld = true;
      await released;
      return { ok: true, json: async () => body };
    };
  });
  await square(1, 5).press("d");
  await square(2, 3).press("d");
  await shows("distance", "2");
  await page.evaluate(async () => {
    const tick = () => new Promise((resolve) => setTimeout(resolve, 10));
    while (!window.isHeld) await tick();
    window.release();
    await tick();
  });
  assert.equal(await page.locator("#distance").textContent(), "2");
  assert.deepEqual(errors, []);
});
