// A service that is slow, busy or away.

import assert from "node:assert/strict";
import { startNginx, startService } from "./harness.js";
import { DESKTOP, gateway, inEachBrowser, PHONE } from "./scenario.js";

inEachBrowser((scenario) => {
  scenario("a hung service makes the figures stale, and a late answer is dropped", "", async (it) => {
    gateway.holds = true;
    await it.drag("h8", "b3");
    await it.shows("trouble", /slow to answer/);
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
    await it.shows("trouble", /^The service is not answering\. Trying again…$/);
    replica = await startService(replica.port);
    await it.shows("distance", /^1$/);
    assert.equal(await it.text("trouble"), "");
  });

  scenario(
    "a 429 is retried, and no click or path is lost while waiting",
    "#piece=leaper&leapB=2",
    async (it) => {
      gateway.refusals = 1;
      await it.button("Next path").click();
      await it.shows("trouble", /busy\. Trying again/);
      await it.shows("position", /^Path 2 of/);
      gateway.holds = true;
      for (let click = 0; click < 3; click++) await it.button("Next path").click();
      gateway.holds = false;
      for (const forward of gateway.held.splice(0)) forward();
      await it.shows("position", /^Path 5 of/);
      await it.type("Second length of the leap", "");
      assert.match(await it.text("curl"), /"max_paths": 5/);
      await it.enter("Second length of the leap", "0");
      await it.shows("distance", /^14$/);
    },
  );

  for (const [size, options] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    scenario(
      `on a ${size} no hint covers an outage or a missing path`,
      "#piece=shogi&targets=b3",
      async (it, context) => {
        await it.choose("Target");
        await it.square("c4").click();
        await it.shows("notice", /one target/);
        await it.sees("verdict", /^No path/);
        gateway.refusals = 1000;
        context.after(() => {
          gateway.refusals = 0;
        });
        await it.square("c5").click();
        await it.sees("trouble", /busy/);
        assert.deepEqual([await it.text("distance"), await it.text("count")], ["–", "–"]);
        if (size === "phone") {
          await it.page.locator("#curl").scrollIntoViewIfNeeded();
          await it.sees("trouble", /busy/);
        }
      },
      options,
    );
  }
});
