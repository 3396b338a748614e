import assert from "node:assert/strict";
import { modelDeployment } from "../../../cli/plan/deployment-model";

const step = (name: string, type: string, ...dependsOn: string[]) => ({ urn: name, name, type, dependsOn });
const RELEASE = "kubernetes:helm.sh/v3:Release";

describe("the model of a first deployment", () => {
  const steps = [
    step("group", "azure-native:resources:ResourceGroup"),
    step("role", "azure-native:authorization:RoleAssignment", "group"),
    step("account", "azure-native:storage:StorageAccount", "group"),
    step("cluster", "azure-native:containerservice:ManagedCluster", "role"),
    step("pool-b", "azure-native:containerservice:AgentPool", "cluster"),
    step("pool-a", "azure-native:containerservice:AgentPool", "cluster"),
    step("crds", RELEASE, "cluster"),
    step("chart", RELEASE, "crds", "account", "pool-b", "pool-a", "a component"),
  ];

  it("takes the longest chain, and counts steps that run side by side once", () => {
    const { minutes, chain } = modelDeployment(steps);
    assert.equal(minutes, 10.3);
    assert.deepEqual(
      chain.map(({ name, minutes }) => `${name} ${minutes}`),
      ["group 0.05", "role 0.25", "cluster 6", "pool-a 3", "chart 1"],
    );
  });

  it("does not depend on the order of registration", () => {
    assert.deepEqual(modelDeployment(steps.toReversed()), modelDeployment(steps));
  });

  it("gives a storage account half a minute, and nothing no time", () => {
    assert.equal(modelDeployment(steps.slice(0, 3)).minutes, 0.55);
    assert.deepEqual(modelDeployment([]), { minutes: 0, chain: [] });
  });
});
