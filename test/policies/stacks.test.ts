import assert from "node:assert/strict";
import { aksPlatform, TODAY } from "../command";

async function violationsOf(profile: string, ...stacks: string[]): Promise<string[]> {
  const files = stacks.map((stack) => `stacks/Pulumi.${stack}.yaml`);
  const { stdout, status } = await aksPlatform(["plan", ...files, "--json", "--today", TODAY, "--profile", profile]);
  assert.equal(status, 0, stdout.slice(0, 2000));
  const reports = [JSON.parse(stdout) as { violations: { policy: string; level: string }[] }].flat();
  return reports.flatMap(({ violations }) => violations.map(({ level, policy }) => `${level} ${policy}`));
}

describe("the example stacks under the policy profiles", () => {
  it("have nothing to report under baseline", async () => {
    assert.deepEqual(await violationsOf("baseline", "dev", "staging", "prod"), []);
  });

  it("have only advice under production, for prod", async () => {
    const violations = await violationsOf("production", "prod");
    assert.deepEqual(
      violations.filter((violation) => !violation.startsWith("advisory")),
      [],
    );
  });
});
