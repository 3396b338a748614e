import assert from "node:assert/strict";
import { describeWithData } from "../../conformance";
import { plan, settingsOfStack, STACKS } from "../../planning";
import { azureSchemaFaults } from "./azure";

// `plan()` makes the same check in every other test.
describeWithData("Microsoft's ARM schemas", () => {
  for (const stack of STACKS) {
    it(`accept the ${stack} stack`, async () => {
      assert.deepEqual(azureSchemaFaults((await plan(settingsOfStack(stack))).resources), []);
    });
  }

  const spoilt: [title: string, type: string, inputs: object, fault: RegExp][] = [
    [
      "an unknown property",
      "ManagedCluster",
      { aadProfile: { manged: true } },
      /aadProfile\/manged is not in the schema/,
    ],
    ["an unknown input", "AgentPool", { nodeCount: 3 }, /nodeCount is not in the schema/],
    ["a word outside an enum", "AgentPool", { osDiskType: "managed" }, /osDiskType must be equal to one of/],
    ["a number outside its range", "AgentPool", { osDiskSizeGB: 4096 }, /osDiskSizeGB must be <= 2048/],
    ["an illegal name", "AgentPool", { agentPoolName: "My-Pool" }, /name must match/],
  ];
  for (const [title, type, inputs, fault] of spoilt) {
    it(`refuse ${title}`, async () => {
      const [resource] = (await plan()).all(type);
      assert.ok(resource);
      assert.match(azureSchemaFaults([{ ...resource, inputs: { ...resource.inputs, ...inputs } }]).join("\n"), fault);
    });
  }
});
