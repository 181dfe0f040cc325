// The number fields.

import assert from "node:assert/strict";
import { eventually } from "./harness.js";
import { inEachBrowser, PHONE } from "./scenario.js";

inEachBrowser((scenario) => {
  scenario("an unusable number gets a note, and nothing moves", "#piece=leaper", async (it) => {
    const place = () => it.page.getByRole("button", { name: "Clear walls" }).boundingBox();
    const before = await place();
    await it.type("Width", "100");
    await it.shows("size-note", /^Enter 2 to 40\. It stays 8 × 8\.$/);
    await it.type("First length of the leap", "");
    await it.shows("leap-note", /^Enter 0 to 39/);
    await it.settled();
    assert.deepEqual([await place(), await it.text("trouble")], [before, ""]);
  });

  scenario(
    "a click after typing only enters the number, and a quick drag blocks all that it crosses",
    "#source=a8",
    async (it) => {
      await it.type("Width", "40");
      await it.square("c3").click();
      await it.shows("curl", /"width": 40/);
      assert.deepEqual(await it.squares("wall"), []);
      await it.drag("a5", "an5");
      assert.equal((await it.squares("wall")).length, 40);
      await it.page.keyboard.press("Control+z");
      await eventually(async () => assert.deepEqual(await it.squares("wall"), []));
    },
  );

  scenario("a refused number is no edit, so Redo and the last size are kept", "", async (it) => {
    for (const square of ["c3", "d4"]) await it.square(square).click();
    for (let undo = 0; undo < 2; undo++) await it.button("Undo").click();
    await it.enter("Width", "50");
    await it.button("Redo").click();
    assert.deepEqual([await it.squares("wall"), await it.value("Width")], [["c3"], "8"]);
    await it.enter("Width", "20");
    await it.shows("curl", /"width": 20/);
    await it.enter("Width", "50");
    await it.shows("size-note", /stays 20 × 8/);
    await it.page.keyboard.press("Escape");
    assert.deepEqual([await it.value("Width"), await it.text("size-note")], ["20", ""]);
  });

  scenario("the two boxes of a leap are judged together", "#piece=leaper", async (it) => {
    await it.type("Second length of the leap", "0");
    await it.enter("First length of the leap", "0");
    await it.shows("leap-note", /not both 0/);
    await it.enter("Second length of the leap", "3");
    await it.shows("curl", /"leaper": \[0, 3\]/);
    await it.enter("Second length of the leap", "0");
    await it.enter("First length of the leap", "1");
    await it.shows("curl", /"leaper": \[1, 0\]/);
    assert.equal(await it.text("leap-note"), "");
  });

  scenario(
    "a new size really clips and moves, and Undo brings it all back",
    "#width=20&height=12&source=s11&targets=t12&walls=p3",
    async (it) => {
      await it.type("Width", "8");
      await it.enter("Height", "8");
      const [[piece], targets, walls] = await it.marks();
      await it.drag(piece, "c3");
      assert.deepEqual([await it.squares("target"), walls], [targets, []]);
      for (let undo = 0; undo < 2; undo++) await it.button("Undo").click();
      assert.deepEqual(await it.marks(), [["s11"], ["t12"], ["p3"]]);
    },
  );

  const DRAWING = "#width=20&height=12&source=b2&targets=s11&walls=j1,j2,j3,k1";

  scenario(
    "neither a pause, the wheel nor the other box enters a number",
    DRAWING,
    async (it) => {
      const before = await it.marks();
      await it.type("Width", "2");
      await it.page.waitForTimeout(1200);
      await it.page.keyboard.press("5");
      await it.page.getByLabel("Width").hover();
      await it.page.mouse.wheel(0, 60);
      await eventually(async () => assert.ok(await it.page.evaluate(() => window.scrollY > 0)));
      await it.page.keyboard.press("Tab");
      assert.equal(await it.value("Width"), "25");
      assert.match(await it.text("curl"), /"width": 20/);
      await it.page.keyboard.press("Tab");
      await it.shows("curl", /"width": 25/);
      assert.deepEqual([await it.marks(), await it.text("size-note")], [before, ""]);
    },
    { viewport: { width: 1280, height: 600 } },
  );

  scenario(
    "a leap of 0, Tab, 0 is refused whole",
    "#piece=leaper",
    async (it) => {
      await it.type("First length of the leap", ["0", "Tab", "0", "Tab"]);
      await it.shows("leap-note", /not both 0\. It stays 1 by 3/);
      assert.ok(await it.page.evaluate(() => document.documentElement.scrollWidth <= 320));
    },
    PHONE,
  );

  scenario("a resize says what it removed, and either Undo brings that back", DRAWING, async (it) => {
    const before = await it.marks();
    for (const undo of [
      () => it.page.keyboard.press("Control+z"),
      () => it.button("Undo the resize").click(),
    ]) {
      await it.page.getByLabel("Width").focus();
      for (let press = 0; press < 12; press++) await it.page.keyboard.press("ArrowDown");
      await it.page.keyboard.press("Enter");
      await it.shows("size-note", /^Removed 4 walls\. Moved 1 target\.$/);
      await undo();
      assert.deepEqual(
        [await it.marks(), await it.value("Width"), await it.text("size-note")],
        [before, "20", ""],
      );
    }
    await it.type("Width", "8");
    await it.square("c3").click();
    await it.shows("size-note", /^Removed 4 walls/);
  });

  scenario("the note on a resize outlasts a change of a setting", DRAWING, async (it) => {
    const before = await it.marks();
    await it.type("Width", "8");
    await it.page.getByLabel("Heat map").click();
    await it.shows("size-note", /^Removed 4 walls/);
    await it.button("Undo the resize").click();
    assert.deepEqual(await it.marks(), before);
  });

  scenario("Undo with an empty size takes back only the typing", "", async (it) => {
    await it.square("c3").click();
    await it.type("Width", "");
    await it.button("Undo").click();
    assert.deepEqual([await it.squares("wall"), await it.value("Width")], [["c3"], "8"]);
  });
});
