import assert from "node:assert/strict";
import { parseJson } from "../../cli/read-json";

const nested = (levels: number) => "[".repeat(levels) + "]".repeat(levels);

describe("reading JSON", () => {
  for (const [form, start] of Object.entries({ plain: "", "with comments": "// A note\n" })) {
    it(`takes 200 levels, and names the file and the limit past them: ${form}`, () => {
      assert.equal(JSON.stringify(parseJson(start + nested(200), "a.json")), nested(200));
      for (const levels of [201, 100_000]) {
        assert.throws(() => parseJson(start + nested(levels), "a.json"), /a\.json: .* limit of 200 levels/);
      }
    });
  }
});
