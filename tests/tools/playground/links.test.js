// Links, examples and the way to the manual and back.

import assert from "node:assert/strict";
import { eventually } from "./harness.js";
import { gateway, inEachBrowser } from "./scenario.js";

inEachBrowser((scenario) => {
  scenario("a link is the board, through reload, leaving, Back and undo", "", async (it) => {
    await it.type("Width", "20");
    await it.enter("Height", "12");
    await it.page.getByLabel("Piece", { exact: true }).and(it.page.locator("select")).selectOption("leaper");
    await it.square("t12").click();
    await it.hasLink("#width=20&height=12&piece=leaper&walls=t12");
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
    // The call must return before the page goes.
    await it.page.evaluate(() => setTimeout(() => history.back(), 100));
    await assertRestored();
    await it.page.getByRole("button", { name: "Undo" }).click();
    await eventually(async () => assert.deepEqual(await it.squares("wall"), []));
    // The address can lag behind an edit, and going to the same address does nothing.
    await it.hasLink("#width=20&height=12&piece=leaper");
    await it.page.goto(link);
    await assertRestored();
  });

  scenario("a damaged link says what it could not read", "#width=900&walls=c3&piece=toString", async (it) => {
    await it.shows("notice", /width, piece could not be read/);
    assert.deepEqual(await it.squares("wall"), ["c3"]);
  });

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

  scenario("a damaged list keeps the names that can be read", "#question=Tour&walls=c3,D4,e", async (it) => {
    assert.deepEqual(await it.squares("wall"), ["c3", "d4"]);
    await it.shows("notice", /“e” in walls could not be read/);
    await it.shows("summary", /best order is h8, and back to a1/);
    await it.page.goto(`${gateway.url}#walls=c3,e5.`);
    await eventually(async () =>
      assert.deepEqual([await it.squares("wall"), await it.text("notice")], [["c3", "e5"], ""]),
    );
  });

  scenario(
    "a released link keeps its meaning",
    "#question=closed_tour&walls=a1,h8,z9&forest=c3&swamp=c3",
    async (it) => {
      assert.deepEqual([...(await it.marks()), await it.squares("swamp")], [["a1"], ["h7"], ["h8"], ["c3"]]);
      await it.page.goto(`${gateway.url}#source=k1&targets=c3,d4&walls=c3,d4`);
      await it.shows("curl", /"source": "h1",\s+"destination": "c3",\s+"board": \{"blocked": \["d4"\]\}/);
    },
  );

  scenario(
    "the manual leads back to the same board, and its pages have titles and aligned tables",
    "",
    async (it) => {
      await it.square("c3").click();
      await it.square("d4").click();
      await it.page.getByRole("link", { name: "API" }).click();
      await it.page.getByRole("link", { name: "Playground", exact: true }).click();
      await it.hasLink("#walls=c3,d4");
      await it.page.goto(`${gateway.url}docs`);
      assert.equal(it.page.url(), `${gateway.url}docs/api`);
      await it.page.goto(`${gateway.url}docs/performance`);
      assert.equal(await it.page.title(), "Performance · knight-service");
      const alignments = await it.page
        .locator("table")
        .first()
        .locator("th")
        .evaluateAll((all) => all.map((it) => getComputedStyle(it).textAlign));
      assert.deepEqual(alignments.slice(0, 2), ["left", "right"]);
    },
  );

  const OFF_THE_BOARD = "#source=z20&targets=y30&walls=m3,m4";

  scenario("a link that does not fit says so, and stays to be mended", OFF_THE_BOARD, async (it) => {
    const notice =
      /^The link does not fit its board of 8 × 8\. Removed 2 walls\. Moved the piece and 1 target\.$/;
    await it.shows("notice", notice);
    // Neither a click that changes nothing nor an edit that is undone loses it.
    await it.square("h8").click();
    await it.square("c3").click();
    await it.button("Undo").click();
    await it.shows("notice", notice);
    await it.hasLink(OFF_THE_BOARD);
    await it.page.goto(`${gateway.url}${OFF_THE_BOARD}&width=26&height=30`);
    await eventually(async () => assert.deepEqual(await it.marks(), [["z20"], ["y30"], ["m3", "m4"]]));
    await it.page.goto(`${gateway.url}#width=5`);
    await it.shows("curl", /"width": 5/);
    assert.equal(await it.text("notice"), "");
  });
});
