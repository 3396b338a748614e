import assert from "node:assert/strict";
import * as pulumi from "@pulumi/pulumi";
import { recordResources } from "../../cli/plan/record";
import { Cluster } from "../../components";
import { MINIMAL } from "../planning";

describe("a child's aliases", () => {
  it("leave out azure-native's old API versions, and keep every other", async () => {
    const aliases: string[] = [];
    const note: pulumi.ResourceTransformation = ({ opts }) => {
      aliases.push(...(opts.aliases ?? []).map((alias) => JSON.stringify(alias)));
      return undefined;
    };
    const deployers = [{ objectId: "44444444-4444-4444-4444-444444444444", type: "User" as const }];
    await recordResources("test", () => {
      // An ancestor's transformations run after the component's own.
      const parent = new pulumi.ComponentResource("test:index:Parent", "parent", {}, { transformations: [note] });
      new Cluster("main", { ...MINIMAL, deployers }, { parent });
    });
    assert.doesNotMatch(aliases.join(), /\/v20\d{6}/);
    assert.match(aliases.join(), /main-first-caller/);
  });
});
