// Drives the playground in each browser, behind a path prefix as a gateway would serve it.

import assert from "node:assert/strict";
import { exec } from "node:child_process";
import { after, before, describe, test } from "node:test";
import { promisify } from "node:util";
import {
  BROWSERS,
  eventually,
  INSECURE_HOST,
  startNginx,
  startPrefixGateway,
  startService,
} from "./harness.js";

const DESKTOP = { viewport: { width: 1200, height: 800 } };
const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true };

const service = await startService();
const gateway = await startPrefixGateway(service);
after(() => Promise.all([gateway.stop(), service.stop()]));

/** A page, and the ways that these tests look at it. */
function view(page) {
  const square = (name) => page.locator(`[data-square="${name}"]`);
  const text = (id) => page.locator(`#${id}`).textContent();
  const settled = () => page.locator("#answer:not(.stale) #summary:not(:empty)").waitFor();
  return {
    page,
    square,
    text,
    settled,
    shows: (id, expected) => eventually(async () => assert.match(await text(id), expected)),
    squares: (role) =>
      page.locator(`#board .${role}`).evaluateAll((all) => all.map((it) => it.dataset.square).sort()),
    path: () => settled().then(() => page.locator("#path li").allTextContents()),
    type: async (label, keys) => {
      await page.getByLabel(label, { exact: true }).focus();
      for (const key of ["Control+a", "Backspace", ...keys]) await page.keyboard.press(key);
    },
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
}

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

    scenario("a1 is at the bottom left, and the request and the path use names", "", async (it) => {
      const [a1, h8] = await Promise.all(["a1", "h8"].map((name) => it.square(name).boundingBox()));
      assert.ok(a1.x < h8.x && a1.y > h8.y);
      await it.drag("a1", "g1");
      assert.match(
        await it.text("curl"),
        /-d '\{\n {2}"source": "g1",\n {2}"destination": "h8",\n {2}"count_paths": true\n\}'$/,
      );
      const path = await it.path();
      assert.deepEqual([path[0], path.at(-1), path.length], ["g1", "h8", 5]);
    });

    scenario("a link is the board, through reload, leaving, Back and undo", "", async (it) => {
      await it.type("Width", "20");
      await it.type("Height", "12");
      await it.page
        .getByLabel("Piece", { exact: true })
        .and(it.page.locator("select"))
        .selectOption("leaper");
      await it.square("t12").click();
      const link = await it.page.evaluate(() => location.href);
      const assertRestored = () =>
        eventually(async () => {
          assert.deepEqual(await it.squares("wall"), ["t12"]);
          assert.equal(await it.page.getByLabel("Width").inputValue(), "20");
          assert.match(await it.text("curl"), /"width": 20, "height": 12.*"leaper": \[1, 3\]/s);
        });
      await it.page.reload();
      await assertRestored();
      await it.page.goto(`${gateway.url}docs/api`);
      await it.page.evaluate(() => history.back());
      await assertRestored();
      await it.page.getByRole("button", { name: "Undo" }).click();
      await eventually(async () => assert.deepEqual(await it.squares("wall"), []));
      await it.page.goto(link);
      await assertRestored();
    });

    scenario(
      "a damaged link says what it could not read",
      "#width=900&walls=c3&piece=toString",
      async (it) => {
        await it.shows("notice", /width, piece could not be read/);
        assert.deepEqual(await it.squares("wall"), ["c3"]);
      },
    );

    scenario("shrinking the board loses nothing", "#source=g8&walls=e4,f5", async (it) => {
      await it.type("Width", "2");
      const markers = [...(await it.squares("piece")), ...(await it.squares("target"))];
      assert.equal(new Set(markers).size, 2);
      await it.page.keyboard.press("0");
      assert.deepEqual(await Promise.all(["piece", "target", "wall"].map(it.squares)), [
        ["g8"],
        ["h8"],
        ["e4", "f5"],
      ]);
    });

    scenario("an unusable number gets a note, and nothing moves", "#piece=leaper", async (it) => {
      const place = () => it.page.getByRole("button", { name: "Clear walls" }).boundingBox();
      const before = await place();
      await it.type("Width", "100");
      await it.shows("size-note", /^Enter 2 to 40\. The width stays 8\.$/);
      await it.type("First length of the leap", "");
      await it.shows("leap-note", /^Enter 0 to 39/);
      await it.settled();
      assert.deepEqual([await place(), await it.text("trouble")], [before, ""]);
    });

    scenario(
      "a click after typing blocks one square, and a quick drag all that it crosses",
      "#source=a8",
      async (it) => {
        await it.type("Width", "40");
        await it.square("c3").click();
        assert.deepEqual(await it.squares("wall"), ["c3"]);
        await it.square("c3").click();
        await it.drag("a5", "an5");
        assert.equal((await it.squares("wall")).length, 40);
        await it.page.keyboard.press("Control+z");
        await eventually(async () => assert.deepEqual(await it.squares("wall"), []));
      },
    );

    scenario("markers cannot be painted over or put on each other", "", async (it) => {
      await it.drag("f8", "h8");
      await it.shows("notice", /target on h8/);
      await it.drag("h8", "a1");
      await it.shows("notice", /piece stands on a1/);
      assert.deepEqual(await Promise.all(["piece", "target", "wall"].map(it.squares)), [
        ["a1"],
        ["h8"],
        ["f8", "g8"],
      ]);
    });

    scenario(
      "the command gives the path shown, which the heat map leaves alone",
      "#width=30&height=30&targets=ac25&walls=k9",
      async (it) => {
        const seen = [await it.path()];
        assert.deepEqual((await it.runCurl()).path_algebraic, seen[0]);
        for (const number of [2, 3]) {
          await it.page.getByRole("button", { name: "Next path" }).click();
          await it.shows(
            "position",
            new RegExp(`^Path ${number} of [\\d,]+ \\(the service lists the first 1,000\\)`),
          );
          seen.push(await it.path());
        }
        assert.equal(new Set(seen.map(String)).size, 3);
        assert.deepEqual((await it.runCurl()).paths_algebraic.at(-1), seen[2]);
        await it.page.getByLabel("Heat map").check();
        await it.page.locator("#legend").waitFor();
        assert.deepEqual(await it.path(), seen[2]);
      },
    );

    scenario(
      "several targets: the nearest, and a trip numbered in order",
      "#question=nearest&targets=c5",
      async (it) => {
        await it.page.getByRole("radio", { name: "Target" }).check();
        await it.square("b3").click();
        await it.shows("summary", /nearest target is b3/);
        await it.page.getByLabel("Find").selectOption("trip");
        await it.shows("summary", /best order is b3, c5\./);
        assert.deepEqual(
          await Promise.all(["b3", "c5"].map((name) => it.square(name).getAttribute("data-text"))),
          ["1", "2"],
        );
        assert.deepEqual((await it.runCurl()).path_algebraic, await it.path());
        await it.page.getByRole("radio", { name: "Erase" }).check();
        await it.square("b3").click();
        assert.deepEqual(await it.squares("target"), ["c5"]);
      },
    );

    scenario(
      "the horse is hobbled, and the shogi knight cannot go back",
      "#piece=horse&targets=b3&walls=a2,b1",
      async (it) => {
        await it.shows("summary", /No path leads from a1 to b3/);
        await it.page.goto(`${gateway.url}#piece=shogi&targets=b3`);
        await it.shows("distance", /^1$/);
        await it.page.goto(`${gateway.url}#piece=shogi&source=b3&targets=a1`);
        await it.shows("distance", /None/);
      },
    );

    scenario("every example has a path, and the API link is a page", "#walls=c3", async (it) => {
      for (const link of await it.page.locator("#examples a").all()) {
        const before = await it.text("curl");
        await link.click();
        await eventually(async () => assert.notEqual(await it.text("curl"), before));
        assert.ok((await it.path()).length > 1);
        assert.equal(await it.text("notice"), "");
        assert.equal(await it.text("caption"), await link.getAttribute("title"));
      }
      await it.page.getByRole("link", { name: "API" }).click();
      await it.page.getByRole("link", { name: "Recipes" }).click();
      await it.page.getByRole("heading", { name: "A torus" }).waitFor();
    });

    scenario("the keyboard does it all, with the focus ring above the piece", "", async (it) => {
      await it.page.getByRole("button", { name: "Redo" }).focus();
      await it.page.keyboard.press("Tab");
      const [ring, piece] = await it
        .square("a1")
        .evaluate((cell) =>
          ["::before", "::after"]
            .map((part) => getComputedStyle(cell, part))
            .map((style) => [Number(style.zIndex), style.borderTopWidth]),
        );
      assert.ok(ring[0] > piece[0] && ring[1] === "3px");
      for (const key of ["ArrowRight", "w", "ArrowUp", "t"]) await it.page.keyboard.press(key);
      await it.shows("distance", /^4$/);
      assert.deepEqual(await it.squares("wall"), ["b1"]);
    });

    scenario("a hung service makes the figures stale, and a late answer is dropped", "", async (it) => {
      gateway.holds = true;
      await it.drag("h8", "b3");
      await it.shows("trouble", /slow to answer.*out of date/);
      assert.equal(await it.page.locator("#line").getAttribute("points"), "");
      gateway.holds = false;
      await it.drag("b3", "c5");
      await it.shows("distance", /^2$/);
      for (const forward of gateway.held.splice(0)) forward();
      await it.runCurl();
      assert.deepEqual([await it.path(), await it.text("trouble")], [["a1", "b3", "c5"], ""]);
    });

    scenario("behind nginx, it says that the service is down, and recovers", "", async (it, context) => {
      let replica = await startService();
      const nginx = await startNginx(replica);
      context.after(() => Promise.all([nginx.stop(), replica.stop()]));
      await it.page.goto(nginx.url);
      await it.settled();
      await replica.stop();
      await it.drag("h8", "b3");
      await it.shows(
        "trouble",
        /^The service is not answering\. Trying again… These figures are out of date\.$/,
      );
      replica = await startService(replica.port);
      await it.shows("distance", /^1$/);
      assert.equal(await it.text("trouble"), "");
    });

    const button = (it, label) => it.page.getByRole("button", { name: label, exact: true });
    const choose = (it, tool) => it.page.getByRole("radio", { name: tool }).check();
    const ask = (it, question) => it.page.getByLabel("Find").selectOption(question);
    const marks = (it) => Promise.all(["piece", "target", "wall"].map(it.squares));

    scenario("Undo has a stack of its own, with Redo", "#width=20", async (it) => {
      await it.square("c3").click();
      await it.type("Width", "");
      await button(it, "Undo").click();
      assert.deepEqual(
        [await it.squares("wall"), await it.page.getByLabel("Width").inputValue()],
        [["c3"], "20"],
      );
      await it.square("d4").focus();
      for (let edit = 0; edit < 60; edit++) await it.page.keyboard.press(edit % 2 ? "e" : "w");
      for (let undo = 0; undo < 60; undo++) await it.page.keyboard.press("Control+z");
      assert.deepEqual(await it.squares("wall"), ["c3"]);
      for (let undo = 0; undo < 5; undo++) await it.page.keyboard.press("Control+z");
      assert.deepEqual(
        [await it.squares("wall"), await button(it, "Undo").getAttribute("aria-disabled")],
        [[], "true"],
      );
      await button(it, "Redo").click();
      assert.deepEqual(await it.squares("wall"), ["c3"]);
      await it.type("Width", "9");
      await it.square("d4").focus();
      await it.page.keyboard.press("Control+z");
      assert.equal(await it.page.evaluate(() => document.activeElement.dataset.square), "d4");
      assert.equal(await it.page.getByLabel("Width").inputValue(), "20");
    });

    scenario(
      "an edit wins over what is hidden, and changes nothing else",
      "#targets=b2,f5,h1,c7",
      async (it) => {
        await it.drag("b2", "f5");
        await it.square("h1").click();
        await ask(it, "nearest");
        assert.deepEqual(await marks(it), [["a1"], ["c7", "f5"], ["h1"]]);
        await it.type("Width", "4");
        await it.drag("a1", "b1");
        await it.type("Width", "8");
        assert.deepEqual(await marks(it), [["b1"], ["c7", "f5"], ["h1"]]);
      },
    );

    scenario(
      "a drag past the edge of what is in sight stays in sight",
      "#width=40&height=40&source=a40",
      async (it) => {
        await it.square("c38").hover();
        const [{ x }, frame] = await Promise.all([
          it.square("c38").boundingBox(),
          it.page.locator("#frame").boundingBox(),
        ]);
        await it.page.mouse.down();
        await it.page.mouse.move(x + 5, frame.y + frame.height + 60);
        await it.page.mouse.up();
        const tops = await it.page
          .locator("#board .wall")
          .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().top));
        assert.ok(tops.length > 10 && Math.max(...tops) < frame.y + frame.height);
      },
    );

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
      "a damaged list keeps the names that can be read",
      "#question=Tour&walls=c3,D4,e",
      async (it) => {
        assert.deepEqual(await it.squares("wall"), ["c3", "d4"]);
        await it.shows("notice", /“e” in walls could not be read/);
        await it.shows("summary", /best order is h8, and back to a1/);
        await it.page.goto(`${gateway.url}#walls=c3,e5.`);
        await eventually(async () =>
          assert.deepEqual([await it.squares("wall"), await it.text("notice")], [["c3", "e5"], ""]),
        );
      },
    );

    scenario("the horse's leg, one target, ties and both kinds of number are explained", "", async (it) => {
      await it.page.getByRole("link", { name: "A hobbled horse" }).click();
      await it.shows("distance", /^3$/);
      assert.ok((await it.squares("leg")).includes("c1"));
      await it.page.locator("#piece").selectOption("knight");
      await it.shows("distance", /^1$/);
      await choose(it, "Target");
      await it.square("d2").click();
      await it.shows("notice", /one target, so it moved/);
      await ask(it, "nearest");
      await it.square("a3").click();
      await it.shows("summary", /d2 and a3 are equally near/);
      await ask(it, "trip");
      await it.page.getByLabel("Heat map").check();
      await it.shows("numbers", /order of the stops.*distance from the piece/);
    });

    scenario(
      "a 429 is retried, and no click or path is lost while waiting",
      "#piece=leaper&leapB=2",
      async (it) => {
        gateway.refusals = 1;
        await button(it, "Next path").click();
        await it.shows("trouble", /busy\. Trying again/);
        await it.shows("position", /^Path 2 of/);
        gateway.holds = true;
        for (let click = 0; click < 3; click++) await button(it, "Next path").click();
        gateway.holds = false;
        for (const forward of gateway.held.splice(0)) forward();
        await it.shows("position", /^Path 5 of/);
        await it.type("Second length of the leap", "");
        assert.match(await it.text("curl"), /"max_paths": 5/);
        await it.page.keyboard.press("0");
        await it.shows("distance", /^14$/);
      },
    );

    scenario("a tour is drawn as a line, or its reason is given", "#question=closed_tour", async (it) => {
      assert.equal((await it.page.locator("#line").getAttribute("points")).split(" ").length, 65);
      assert.deepEqual((await it.runCurl()).path_algebraic, await it.path());
      await it.square("h8").click();
      await it.shows("summary", /no tour.*32 squares of one and 31 of the other/);
      await it.drag("a1", "b1");
      await ask(it, "open_tour");
      await it.shows("distance", /^62$/);
    });

    scenario(
      "terrain is painted like walls, and counts in the answer and the heat map",
      "#targets=c5&heat=true",
      async (it) => {
        await choose(it, "Forest");
        await it.drag("b3", "b4");
        await it.shows("cost", /^4$/);
        await choose(it, "Swamp");
        await it.square("b3").click();
        assert.deepEqual([await it.squares("forest"), await it.squares("swamp")], [["b4"], ["b3"]]);
        await it.shows("distance", /^4$/);
        await eventually(async () => assert.equal(await it.square("b3").getAttribute("data-text"), "5"));
        assert.equal((await it.runCurl()).cost, 4);
      },
    );

    const stars = Array.from({ length: 30 }, (_, at) => `${"bcdefg"[at % 6]}${2 + Math.floor(at / 6)}`);
    scenario("a trip takes more than 18 stars", `#question=trip&targets=${stars}`, async (it) => {
      assert.deepEqual(
        [(await it.squares("target")).length, (await it.text("summary")).split(",").length],
        [30, 30],
      );
    });

    scenario("Copy works on plain HTTP", "", async (it) => {
      await it.page.goto(gateway.url.replace("127.0.0.1", INSECURE_HOST));
      await it.settled();
      assert.equal(await it.page.evaluate(() => "clipboard" in navigator), false);
      await it.page.getByRole("button", { name: "Copy" }).click();
      await it.shows("copy", /Copied/);
      await it.page.evaluate(() => document.body.appendChild(document.createElement("textarea")).focus());
      await it.page.keyboard.press("Control+v");
      assert.equal((await it.page.locator("textarea").inputValue()).trim(), await it.text("curl"));
    });

    scenario(
      "on a phone a large board scrolls under a finger, with the answer in view",
      "#width=40&height=40&source=a40&targets=h33",
      async (it) => {
        assert.ok(await it.page.evaluate(() => document.documentElement.scrollWidth <= 320));
        assert.ok((await it.square("c38").boundingBox()).width >= 17);
        const size = await it.square("h33").evaluate((cell) => getComputedStyle(cell, "::after").fontSize);
        assert.ok(Number.parseFloat(size) >= 11);
        await it.square("c38").scrollIntoViewIfNeeded();
        // Only Chromium lets a test make real touches.
        if (name === "Chromium") {
          const { x, y } = await it.square("f37").boundingBox();
          const session = await it.page.context().newCDPSession(it.page);
          const touch = (type, left) =>
            session.send("Input.dispatchTouchEvent", {
              type,
              touchPoints: left === undefined ? [] : [{ x: x - left, y: y + 9 }],
            });
          await it.square("c38").tap();
          await touch("touchStart", 0);
          for (const left of [30, 60, 90, 120]) await touch("touchMove", left);
          await touch("touchEnd");
          await eventually(async () =>
            assert.ok(await it.page.locator("#frame").evaluate((frame) => frame.scrollLeft > 50)),
          );
          assert.deepEqual(await it.squares("wall"), ["c38"]);
        }
        const scrolled = await it.page.locator("#figures").evaluate((answer) => {
          window.scrollTo(0, 400);
          return [window.scrollY, Math.round(answer.getBoundingClientRect().y)];
        });
        assert.deepEqual(scrolled, [400, 0]);
      },
      PHONE,
    );
  });
}
