import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { plan, settingsOfStack } from "../planning";

describe("the prod stack's URNs", () => {
  // To Pulumi a renamed child is a deleted one. Add a line for a new child; change one only along with an alias.
  it("are the ones that released stacks hold", async () => {
    const pinned = readFileSync(path.join(__dirname, "fixtures/prod-urns.txt"), "utf8").trim().split("\n");
    const { resources } = await plan(settingsOfStack("prod"), "prod");
    assert.deepEqual(
      resources.map(({ urn }) => urn),
      pinned,
    );
  });
});
