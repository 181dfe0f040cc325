// Drives the playground in each browser, behind a path prefix as a gateway would serve it.

import assert from "node:assert/strict";
import { exec } from "node:child_process";
import { after, before, describe, test } from "node:test";
import { promisify } from "node:util";
import { BROWSERS, eventually, startPrefixGateway, startService } from "./harness.js";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true };

const service = await startService();
export const gateway = await startPrefixGateway(service);
after(() => Promise.all([gateway.stop(), service.stop()]));

function isInSight(part) {
  const { left, right, top, bottom } = part.getBoundingClientRect();
  return [top + 3, bottom - 3].every((y) => part.contains(document.elementFromPoint((left + right) / 2, y)));
}

/** A page, and the ways that these tests look at it. */
function view(page) {
  const square = (name) => page.locator(`[data-square="${name}"]`);
  const text = (id) => page.locator(`#${id}`).textContent();
  const settled = () => page.locator("#answer:not(.stale) #summary:not(:empty)").waitFor();
  const it = {
    page,
    square,
    text,
    settled,
    shows: (id, expected) => eventually(async () => assert.match(await text(id), expected)),
    /** The element has this text, and all of it is in the window with nothing over it. */
    sees: (id, expected) =>
      eventually(async () => {
        assert.match(await text(id), expected);
        assert.ok(await page.locator(`#${id}`).evaluate(isInSight), `#${id} is out of sight`);
      }),
    squares: (role) =>
      page.locator(`#board .${role}`).evaluateAll((all) => all.map((it) => it.dataset.square).sort()),
    path: () => settled().then(() => page.locator("#path li").allTextContents()),
    type: async (label, keys) => {
      await page.getByLabel(label, { exact: true }).focus();
      for (const key of ["Control+a", "Backspace", ...keys]) await page.keyboard.press(key);
    },
    enter: async (label, keys) => {
      await it.type(label, keys);
      await page.keyboard.press("Enter");
    },
    value: (label) => page.getByLabel(label, { exact: true }).inputValue(),
    button: (label) => page.getByRole("button", { name: label, exact: true }),
    choose: (tool) => page.getByRole("radio", { name: tool }).check(),
    ask: (question) => page.getByLabel("Find").selectOption(question),
    marks: () => Promise.all(["piece", "target", "wall"].map(it.squares)),
    hasLink: (fragment) =>
      eventually(async () => assert.equal(await page.evaluate(() => location.hash), fragment)),
    drag: async (from, to) => {
      await square(from).hover();
      await page.mouse.down();
      const box = await square(to).boundingBox();
      await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
      await page.mouse.up();
    },
    runCurl: async () =>
      JSON.parse((await promisify(exec)(await text("curl"), { env: { PATH: process.env.PATH } })).stdout),
  };
  return it;
}

/** Calls `define` for each browser, with its name and a function that adds a scenario. */
export function inEachBrowser(define) {
  for (const [name, launch] of Object.entries(BROWSERS)) {
    describe(name, () => {
      let browser;
      before(async () => {
        browser = await launch();
      });
      after(() => browser.close());

      /** Runs `steps` on a new page, which must raise no error. */
      const scenario = (title, fragment, steps, options = DESKTOP) =>
        test(title, async (context) => {
          const page = await browser.newPage(options);
          context.after(() => page.close());
          const errors = [];
          page.on("pageerror", (error) => errors.push(error.message));
          await page.goto(gateway.url + fragment);
          await view(page).settled();
          await steps(view(page), context);
          assert.deepEqual(errors, []);
        });

      define(scenario, name);
    });
  }
}
