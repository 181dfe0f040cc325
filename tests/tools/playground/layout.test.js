// Screens of several sizes, touch and forced colours.

import assert from "node:assert/strict";
import { eventually } from "./harness.js";
import { DESKTOP, gateway, inEachBrowser, PHONE } from "./scenario.js";

inEachBrowser((scenario, name) => {
  for (const [width, height] of [
    [390, 800],
    [320, 640],
    [800, 360],
    [1200, 800],
  ]) {
    scenario(
      `at ${width} x ${height} no part of the answer is cut off, and the manual fits`,
      "#width=40&height=40&targets=an40",
      async (it) => {
        await it.shows("count", /^10,400,600$/);
        const isCut = (all) =>
          all.some((it) => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 9);
        assert.equal(
          await it.page.locator("#count, #figures, #summary, #path, #position").evaluateAll(isCut),
          false,
        );
        await it.page.evaluate(() => window.scrollTo(0, 300));
        const figures = await it.page.locator("#figures").boundingBox();
        assert.ok(figures.y + figures.height < height / 5);
        await it.page.goto(`${gateway.url}docs/errors`);
        assert.equal(await it.page.locator("table").evaluateAll(isCut), false);
      },
      { viewport: { width, height } },
    );
  }

  scenario(
    "on a phone a wide board says that it goes on, a swipe scrolls and a tap paints, with the answer in view",
    "#width=40&height=40&source=a40&targets=h33",
    async (it) => {
      assert.ok(await it.page.evaluate(() => document.documentElement.scrollWidth <= 320));
      assert.ok((await it.square("c38").boundingBox()).width >= 14);
      const size = await it.square("h33").evaluate((cell) => getComputedStyle(cell, "::after").fontSize);
      assert.ok(Number.parseFloat(size) >= 11);
      assert.equal(await it.page.locator("#frame.goes-on").count(), 1);
      await it.square("c38").scrollIntoViewIfNeeded();
      // Only Chromium lets a test make real touches.
      if (name === "Chromium") {
        const { x, y } = await it.square("f37").boundingBox();
        const session = await it.page.context().newCDPSession(it.page);
        const swipe = async (fingers) => {
          for (const [step, left] of [0, 24, 48, 72, 96].entries()) {
            const touchPoints = fingers.map((down, id) => ({ id, x: x + 12 - left, y: y + 12 + down }));
            await session.send("Input.dispatchTouchEvent", {
              type: step ? "touchMove" : "touchStart",
              touchPoints,
            });
          }
          await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
        };
        assert.ok(await it.page.locator("#scrolls").isVisible());
        await it.square("c38").tap();
        const painted = ["c38"];
        await swipe([0]);
        await eventually(async () =>
          assert.ok(await it.page.locator("#frame").evaluate((frame) => frame.scrollLeft > 30)),
        );
        assert.deepEqual(await it.squares("wall"), painted);
      }
      const scrolled = await it.page.locator("#figures").evaluate((answer) => {
        window.scrollTo(0, 400);
        return [window.scrollY, Math.round(answer.getBoundingClientRect().y)];
      });
      assert.deepEqual(scrolled, [400, 0]);
    },
    PHONE,
  );

  const boxOf = (it, selector) => it.page.locator(selector).boundingBox();

  for (const [size, options] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    scenario(
      `on a ${size} no message or answer moves or covers a control`,
      "#question=closed_tour",
      async (it, context) => {
        const places = () =>
          Promise.all(
            ["#tools", "#frame", "#question"].map((selector) =>
              it.page
                .locator(selector)
                .evaluate((part) => Math.round(part.getBoundingClientRect().top + window.scrollY)),
            ),
          );
        const before = await places();
        await it.square("c3").click();
        await it.shows("verdict", /There is no tour/);
        const verdict = await boxOf(it, "#verdict");
        assert.ok(verdict.y > 0 && verdict.y + verdict.height < options.viewport.height);
        await it.square("a1").click();
        await it.shows("notice", /piece stands/);
        assert.deepEqual(await places(), before);
        gateway.holds = true;
        context.after(() => {
          gateway.holds = false;
        });
        await it.square("d4").click();
        await it.sees("trouble", /slow/);
        const [tools, trouble] = await Promise.all([boxOf(it, "#tools"), boxOf(it, "#trouble")]);
        assert.ok(trouble.y >= tools.y + tools.height);
        assert.deepEqual(await places(), before);
      },
      options,
    );
  }

  scenario(
    "at 1280 x 800 all 40 rows are in view, and a long tour moves no field",
    "#width=40&height=40",
    async (it) => {
      const [top, bottom, field] = await Promise.all(
        ['[data-square="a40"]', '[data-square="a1"]', "#width"].map((selector) => boxOf(it, selector)),
      );
      const frame = await boxOf(it, "#frame");
      assert.ok(top.y >= frame.y && bottom.y + bottom.height <= Math.min(800, frame.y + frame.height));
      await it.ask("open_tour");
      await it.shows("distance", /^1599$/);
      assert.deepEqual(await boxOf(it, "#width"), field);
    },
  );

  // Only Chromium lets a test force the colours.
  if (name === "Chromium") {
    scenario(
      "with forced colours the squares, the walls and the chosen tool differ",
      "#walls=c3&forest=d3",
      async (it) => {
        const look = (locator) => locator.evaluate((part) => getComputedStyle(part).background);
        const parts = [
          ...["a2", "b2", "c3", "d3"].map(it.square),
          it.page.locator("#tools label:has(:checked)"),
          it.page.locator("body"),
        ];
        assert.equal(new Set(await Promise.all(parts.map(look))).size, parts.length);
      },
      { ...DESKTOP, forcedColors: "active" },
    );
  }

  scenario(
    "on a phone the board is in view while stepping through paths",
    "",
    async (it) => {
      await it.page.locator("#stepper").evaluate((it) => it.scrollIntoView({ block: "end" }));
      await it.button("Next path").dispatchEvent("click");
      await it.sees("position", /^Path 2 of/);
      await it.sees("board", /a/);
    },
    PHONE,
  );
});
