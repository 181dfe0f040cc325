// How answers and requests are shown.

import assert from "node:assert/strict";
import { eventually, INSECURE_HOST, startService } from "./harness.js";
import { gateway, inEachBrowser } from "./scenario.js";

inEachBrowser((scenario) => {
  scenario(
    "many targets out of reach are counted",
    "#question=trip&piece=shogi&targets=b1,c1,d1,e1,f1",
    (it) => it.shows("verdict", /^No path leads from a1 to b1, c1, d1 or 2 other targets\.$/),
  );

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

  scenario("the horse's leg, one target, ties and both kinds of number are explained", "", async (it) => {
    await it.page.getByRole("link", { name: "A hobbled horse" }).click();
    await it.shows("distance", /^3$/);
    assert.ok((await it.squares("leg")).includes("c1"));
    await it.page.locator("#piece").selectOption("knight");
    await it.shows("distance", /^1$/);
    await it.choose("Target");
    await it.square("d2").click();
    await it.shows("notice", /one target, so it moved/);
    await it.ask("nearest");
    await it.square("a3").click();
    await it.shows("summary", /d2 and a3 are equally near/);
    await it.ask("trip");
    await it.page.getByLabel("Heat map").check();
    await it.shows("numbers", /order of the stops.*distance from the piece/);
  });

  scenario("a tour is drawn as a line, or its reason is given", "#question=closed_tour", async (it) => {
    assert.equal((await it.page.locator("#line").getAttribute("points")).split(" ").length, 65);
    assert.deepEqual((await it.runCurl()).path_algebraic, await it.path());
    await it.square("f8").click();
    await it.shows("summary", /no tour.*32 squares of one and 31 of the other/);
    await it.drag("a1", "b1");
    await it.ask("open_tour");
    await it.shows("distance", /^62$/);
  });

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
    "the cheapest target is called so, and those out of reach are marked",
    "#question=nearest&targets=b3,h8&walls=f7,g6&forest=c2",
    async (it) => {
      await it.shows("summary", /cheapest target to reach is b3/);
      await eventually(async () => assert.deepEqual(await it.squares("unreachable"), ["h8"]));
      await it.ask("trip");
      await it.shows("summary", /No path leads from a1 to h8/);
      assert.deepEqual(await it.squares("unreachable"), ["h8"]);
    },
  );

  scenario("a horse's tour is a line of whole moves", "#piece=horse&question=open_tour", async (it) => {
    assert.equal((await it.page.locator("#line").getAttribute("points")).split(" ").length, 64);
  });

  scenario("a trip that is given up shows its best order, marked as not proved", "", async (it, context) => {
    const impatient = await startService(0, "--max-branch-steps=50000");
    context.after(() => impatient.stop());
    await it.page.goto(`http://${impatient.address}/#question=trip&targets=${stars}`);
    await it.shows(
      "summary",
      /not proved the best\. No order takes fewer than \d+ moves\. It is( \w+,){29} \w+\.$/,
    );
    assert.ok((await it.path()).length > 30);
    assert.deepEqual((await it.runCurl()).path_algebraic, await it.path());
    assert.equal(await it.text("trouble"), "");
  });
});
