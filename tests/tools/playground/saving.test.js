// Save as SVG.

import assert from "node:assert/strict";
import { eventually } from "./harness.js";
import { inEachBrowser } from "./scenario.js";

/** Runs in the page. It saves the file, and describes both that and the page by what a reader would see. */
async function saveAndDescribe() {
  const text = await new Promise((resolve) => {
    const { click } = HTMLAnchorElement.prototype;
    URL.createObjectURL = (blob) => resolve(blob.text()) ?? "#";
    HTMLAnchorElement.prototype.click = () => {
      HTMLAnchorElement.prototype.click = click;
    };
    document.getElementById("save").click();
  });
  const file = new DOMParser().parseFromString(text, "image/svg+xml");
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const cells = all(document, "[data-square]");
  const corner = cells[0].getBoundingClientRect();
  const placeOf = ({ x, y }) => [x - corner.x, y - corner.y].map((it) => 40 * Math.round(it / corner.width));
  const isRead = (cell) => cell.dataset.text && getComputedStyle(cell, "::after").fontSize !== "0px";
  const isPatterned = (cell) => getComputedStyle(cell).backgroundImage !== "none";
  const groups = (values) => values.map((value) => values.indexOf(value));
  const squares = all(file, ".squares g");
  return {
    page: {
      places: cells.map((it) => `translate(${placeOf(it.getBoundingClientRect()).join(" ")})`),
      colours: groups(cells.map((it) => getComputedStyle(it).backgroundColor)),
      patterned: cells.map(isPatterned),
      texts: cells.filter(isRead).map((it) => [it.dataset.square, it.dataset.text]),
      line: document.getElementById("line").getAttribute("points"),
      labels: all(document, "#board [role$=header]").flatMap((it) => it.textContent || []),
    },
    file: {
      places: squares.map((it) => it.getAttribute("transform")),
      colours: groups(squares.map((it) => it.firstChild.outerHTML)),
      patterned: squares.map((it) => it.children.length > 1),
      texts: all(file, ".markers text").map((it) => [it.parentNode.dataset.square, it.textContent]),
      line: file.querySelector("polyline").getAttribute("points"),
      labels: all(file, ".coordinates text").map((it) => it.textContent),
    },
    caption: all(file, ".caption text")
      .map((it) => it.textContent)
      .join(" "),
  };
}

async function assertSavedAsShown(it) {
  await it.settled();
  await eventually(async () =>
    assert.equal(await it.page.locator("#save").getAttribute("aria-disabled"), "false"),
  );
  const { page, file, caption } = await it.page.evaluate(saveAndDescribe);
  assert.deepEqual(file, page);
  assert.ok(page.line && caption.includes(await it.text("summary")), caption);
  assert.equal(await it.text("save"), "Saved");
}

inEachBrowser((scenario) => {
  scenario("the file is the page, for every example, with and without the heat map", "", async (it) => {
    for (const example of await it.page.locator("#examples a").all()) {
      await example.click();
      await it.shows("caption", /./);
      await assertSavedAsShown(it);
      await it.page.getByLabel("Heat map").click();
      await assertSavedAsShown(it);
    }
  });

  scenario("the file has a later path, and terrain", "#targets=d4&path=2&forest=h1", assertSavedAsShown);
});
