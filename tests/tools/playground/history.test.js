// Undo, Redo and the address bar.

import assert from "node:assert/strict";
import { eventually } from "./harness.js";
import { inEachBrowser } from "./scenario.js";

inEachBrowser((scenario) => {
  scenario("Undo has a stack of its own, with Redo", "#width=20", async (it) => {
    await it.square("c3").click();
    await it.square("e5").click();
    await it.type("Width", "");
    for (let undo = 0; undo < 2; undo++) await it.button("Undo").click();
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
      [await it.squares("wall"), await it.button("Undo").getAttribute("aria-disabled")],
      [[], "true"],
    );
    await it.button("Redo").click();
    assert.deepEqual(await it.squares("wall"), ["c3"]);
    await it.enter("Width", "9");
    await it.square("d4").focus();
    await it.page.keyboard.press("Control+z");
    assert.equal(await it.page.evaluate(() => document.activeElement.dataset.square), "d4");
    assert.equal(await it.page.getByLabel("Width").inputValue(), "20");
  });

  scenario("Ctrl+Z during a drag takes back only that drag", "", async (it) => {
    await it.square("c3").click();
    await it.square("d5").hover();
    await it.page.mouse.down();
    await it.square("f5").hover();
    await it.page.keyboard.press("Control+z");
    await it.square("g5").hover();
    await it.page.mouse.up();
    assert.deepEqual(await it.squares("wall"), ["c3"]);
  });

  scenario("the address is right after hundreds of quick edits", "", async (it) => {
    await it.square("d4").evaluate((cell) => {
      const press = (key, ctrlKey) =>
        cell.dispatchEvent(new KeyboardEvent("keydown", { key, ctrlKey, bubbles: true }));
      for (let edit = 0; edit < 250; edit++) press("w", false);
      for (let undo = 0; undo < 249; undo++) press("z", true);
    });
    await it.hasLink("#walls=d4");
  });

  /** Everything that the page shows of the state, by square or by setting. */
  const picture = (page) =>
    page.evaluate(() => {
      const kinds = ["piece", "target", "wall", "forest", "swamp"];
      const squares = [...document.querySelectorAll("[data-square]")].map((cell) => [
        cell.dataset.square,
        kinds.filter((kind) => cell.classList.contains(kind)).join(" "),
      ]);
      const settings = ["question", "width", "height"].map((id) => [id, document.getElementById(id).value]);
      return Object.fromEntries([...squares, ...settings]);
    });

  scenario(
    "random edits change only what is in view, and Undo and Redo retrace them",
    "#targets=h8,c5,f2",
    async (it) => {
      let seed = 1;
      const pick = (list) => {
        seed = (seed * 48271) % 2147483647;
        return list[seed % list.length];
      };
      const pictures = [await picture(it.page)];
      for (let edit = 0; edit < 70; edit++) {
        const before = pictures.at(-1);
        const squares = Object.keys(before).filter((key) => /\d/.test(key));
        const kind = pick(["click", "click", "drag", "drag", "question", "size"]);
        const from = pick(squares);
        const to = kind === "drag" ? pick(squares.filter((square) => square[1] === from[1])) : from;
        if (kind === "question") {
          await it.ask(pick(["shortest", "nearest", "trip", "open_tour"]));
        } else if (kind === "size") {
          await it.enter(pick(["Width", "Height"]), pick(["5", "6", "8", "9"]));
        } else {
          await it.choose(pick(["Piece", "Target", "Wall", "Wall", "Forest", "Swamp", "Erase"]));
          await it.drag(from, to);
        }
        const after = await picture(it.page);
        const [first, last] = [from, to].sort();
        const isTouched = (square) =>
          kind !== "question" &&
          kind !== "size" &&
          square[1] === from[1] &&
          square >= first &&
          square <= last;
        const paint = (text = "") => text.replace(/piece|target/, "").trim();
        for (const square of Object.keys(after).filter((key) => /\d/.test(key) && !isTouched(key))) {
          // A marker may have left it, or have been moved there by a new size. Nothing comes back from outside.
          assert.equal(paint(after[square]), paint(before[square]), `edit ${edit} changed ${square}`);
          assert.ok(
            kind !== "question" || after[square] === before[square] || !/target/.test(Object.values(before)),
          );
        }
        if (JSON.stringify(after) !== JSON.stringify(before)) pictures.push(after);
      }
      assert.ok(pictures.length > 40);
      for (const expected of [...pictures].reverse().slice(1)) {
        await it.button("Undo").click();
        assert.deepEqual(await picture(it.page), expected);
      }
      assert.equal(await it.button("Undo").getAttribute("aria-disabled"), "true");
      for (const expected of pictures.slice(1)) {
        await it.button("Redo").click();
        assert.deepEqual(await picture(it.page), expected);
      }
    },
  );

  scenario("a reload just after an edit keeps it", "", async (it) => {
    await it.page.evaluate(() => {
      document.body.dataset.isOld = "true";
      for (const square of ["c3", "d4", "e5"]) {
        const cell = document.querySelector(`[data-square="${square}"]`);
        cell.dispatchEvent(new KeyboardEvent("keydown", { key: "w", bubbles: true }));
      }
      setTimeout(() => location.reload(), 30);
    });
    await eventually(async () => {
      assert.equal(await it.page.locator("body[data-is-old]").count(), 0);
      assert.deepEqual(await it.squares("wall"), ["c3", "d4", "e5"]);
    });
  });
});
