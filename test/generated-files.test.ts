import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { GENERATED_FILES } from "../scripts/generated-files";
import { ROOT } from "./command";

describe("generated files", () => {
  for (const [file, content] of Object.entries(GENERATED_FILES)) {
    it(`${file} is current`, () => {
      assert.ok(readFileSync(path.join(ROOT, file), "utf8") === content(), "It is stale. Run `npm run generate`.");
    });
  }
});
