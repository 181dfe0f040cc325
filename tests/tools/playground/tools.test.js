// What the tools and the keys do on the board.

import assert from "node:assert/strict";
import { eventually } from "./harness.js";
import { inEachBrowser } from "./scenario.js";

inEachBrowser((scenario) => {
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
      await it.page.mouse.move(x + 5, frame.y + frame.height + 10);
      await it.page.mouse.up();
      const tops = await it.page
        .locator("#board .wall")
        .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().top));
      assert.ok(tops.length > 10 && Math.max(...tops) < frame.y + frame.height);
      assert.ok(!(await it.squares("wall")).includes("c1"));
    },
    { viewport: { width: 1280, height: 600 } },
  );

  scenario(
    "terrain is painted like walls, and counts in the answer and the heat map",
    "#targets=c5&heat=true",
    async (it) => {
      await it.choose("Forest");
      await it.drag("b3", "b4");
      await it.shows("cost", /^4$/);
      await it.choose("Swamp");
      await it.square("b3").click();
      assert.deepEqual([await it.squares("forest"), await it.squares("swamp")], [["b4"], ["b3"]]);
      await it.shows("distance", /^4$/);
      await eventually(async () => assert.equal(await it.square("b3").getAttribute("data-text"), "5"));
      assert.equal((await it.runCurl()).cost, 4);
    },
  );

  scenario(
    "what a question ignores is drawn pale, and is not lost",
    "#question=open_tour&targets=c3,d4&forest=e5",
    async (it) => {
      assert.deepEqual(
        [await it.squares("ignored-target"), await it.squares("ignored-terrain")],
        [["c3", "d4"], ["e5"]],
      );
      await it.shows("numbers", /ignores the pale targets and terrain\.$/);
      await it.ask("shortest");
      await it.shows("numbers", /ignores the pale targets\.$/);
      assert.deepEqual(
        [await it.squares("target"), await it.squares("ignored-target")],
        [["c3", "d4"], ["d4"]],
      );
    },
  );

  scenario("Erase takes the terrain from under a target", "#walls=f8,g8&swamp=d8", async (it) => {
    await it.drag("h8", "d8");
    await it.choose("Erase");
    assert.deepEqual(await it.marks(), [["a1"], ["d8"], ["f8", "g8"]]);
    await it.square("d8").click();
    assert.deepEqual([await it.squares("swamp"), await it.squares("target")], [[], ["d8"]]);
    await it.square("f8").focus();
    await it.page.keyboard.press("Backspace");
    assert.deepEqual(await it.squares("wall"), ["g8"]);
  });

  scenario(
    "a drag that starts on a wall takes only walls away",
    "#question=trip&targets=d4,h8&walls=a4,f4&forest=b4&swamp=c4",
    async (it) => {
      await it.drag("a4", "g4");
      await it.hasLink("#question=trip&targets=d4,h8&forest=b4&swamp=c4");
    },
  );

  scenario("an Erase drag may start on a target", "#question=trip&targets=c3,e3,h8&walls=d3", async (it) => {
    await it.choose("Erase");
    await it.drag("c3", "e3");
    assert.deepEqual(await it.marks(), [["a1"], ["h8"], []]);
  });

  scenario(
    "a pale target gives way to a wall or the piece",
    "#question=closed_tour&targets=h8,c3",
    async (it) => {
      await it.square("h8").click();
      await it.shows("notice", /^Removed the pale target on h8\.$/);
      await it.drag("a1", "c3");
      assert.deepEqual(await it.marks(), [["c3"], [], ["h8"]]);
    },
  );

  scenario(
    "on a heat map, only what is in reach has a colour, and numbers only where they fit",
    "#piece=shogi&forest=c1&targets=c5&heat=true",
    async (it) => {
      const style = (name, property, part) =>
        it
          .square(name)
          .evaluate((cell, [property, part]) => getComputedStyle(cell, part)[property], [property, part]);
      await eventually(async () => assert.ok((await it.squares("warm")).length > 0));
      assert.equal(await style("c1", "backgroundColor"), await style("e1", "backgroundColor"));
      assert.notEqual(await style("a5", "fontSize", "::after"), "0px");
      await it.type("Width", "40");
      await it.enter("Height", "40");
      await eventually(async () => assert.equal(await style("a5", "fontSize", "::after"), "0px"));
    },
  );
});
