import assert from "node:assert/strict";
import { CLUSTER_NAME_PATTERN, clusterNameFault, dnsPrefixFault, poolNameFault } from "../../catalog/names";

function accepts(rule: string, fault: (name: string) => unknown, good: string[], bad: string[]): void {
  it(rule, () => {
    assert.deepEqual(
      [...good, ...bad].filter((name) => !fault(name)),
      good,
    );
  });
}

const long = (length: number) => "a".repeat(length);

describe("names", () => {
  accepts(
    "takes Azure's cluster names",
    clusterNameFault,
    ["a", "1", "My_aks-1", long(63)],
    ["", "-a", "a_", "a.b", "é", "a\n", long(64)],
  );
  accepts("takes DNS prefixes", dnsPrefixFault, ["a", "My-aks-1", long(54)], ["", "a_b", "a-", "-a", long(55)]);
  accepts(
    "takes Linux pool names",
    (name) => poolNameFault(name, false),
    ["a", "pool1", long(12)],
    ["", "1a", "Pool", "a-b", long(13)],
  );
  accepts("takes shorter Windows pool names", (name) => poolNameFault(name, true), [long(6)], [long(7)]);
  accepts(
    "wants aks-<n> as whole words",
    (name) => !CLUSTER_NAME_PATTERN.test(name),
    ["aks-1", "prod-aks-12", "prod-aks-1-east"],
    ["aks", "oaks-1", "aks-1a", "Prod-aks-1", "aks-1-", "-aks-1"],
  );
});
