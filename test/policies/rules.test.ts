import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import path from "node:path";
import { UNKNOWN } from "../../policies/index";
import { isObject } from "../../policies/model/fields";
import { RULES } from "../../policies/rules";
import { ROOT } from "../command";
import { type Case, CASES } from "./cases";
import { allFindings, stackWith, verdictOf } from "./stack";

function run(rule: string, { today, settings, ...changes }: Case) {
  const config = { all: "disabled", [rule]: { enforcementLevel: "mandatory", ...settings } } as const;
  return allFindings(stackWith(changes), config, today);
}

function leavesUnknown(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(leavesUnknown);
  if (!isObject(value)) return UNKNOWN;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, leavesUnknown(inner)]));
}

function unknownTwin({ today, settings, ...changes }: Case): Case {
  return { ...(leavesUnknown(changes) as Case), today, settings };
}

describe("policy rules", () => {
  it("are one a file, all in the pack, and all have cases", () => {
    const files = readdirSync(path.join(ROOT, "policies/rules"), { recursive: true, encoding: "utf8" })
      .filter((file) => path.dirname(file) !== ".")
      .map((file) => path.basename(file, ".ts"));
    const names = RULES.map(({ name }) => name).sort();
    assert.deepEqual(files.sort(), names);
    assert.deepEqual(Object.keys(CASES).sort(), names);
  });

  for (const [rule, { pass = [{}], fail, undecided }] of Object.entries(CASES)) {
    const unknowns = undecided ?? fail.slice(0, 1).map(([, change]) => unknownTwin(change));
    it(`${rule} passes, fails${unknowns.length > 0 ? " and is undecided" : ""}`, () => {
      for (const change of pass) assert.equal(verdictOf(run(rule, change)), "pass", JSON.stringify(change));
      assert.ok(fail.length > 0);
      for (const [words, change] of fail) {
        const messages = run(rule, change).flatMap(({ verdict, message }) => (verdict === "fail" ? message : []));
        assert.ok(messages.join().includes(words), `no "${words}" in ${JSON.stringify(messages)}`);
      }
      for (const change of unknowns) assert.equal(verdictOf(run(rule, change)), "undecided", JSON.stringify(change));
    });
  }
});
