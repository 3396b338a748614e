import assert from "node:assert/strict";
import { dataIn } from "../../../cli/diff/losses";
import { formatMarkdown } from "../../../cli/diff/markdown";
import { jsonReport } from "../../../cli/diff/report";
import { formatText } from "../../../cli/diff/text";
import { planSettings } from "../../../cli/plan/plan-stack";
import { settingsOfStack, STACKS } from "../../planning";
import { assertBlocked, of, textOf, withServices } from "./diffing";

const { diff, diffSound, savedPlan, verdicts } = withServices;
const MONITORING = { monitoring: undefined };
const LOKI = "coreServicesConfig.loki";

describe("diff, of services", () => {
  it("shows a release's new values as an update, and marks it in the picture", async () => {
    const result = await diff({}, { "coreServicesConfig.certManager.values": { replicaCount: 5 } });
    assert.deepEqual(
      result.changes.map(({ name, impact }) => [name, impact]),
      [["platform-cert-manager", "update"]],
    );
    assert.match(formatMarkdown([result]), /\["cert-manager<br\/>update"\]:::is4/);
  });

  it("replaces a storage class whose parameters change, and blocks the loss of the retained disks' group", async () => {
    const path = "storage.retainedDiskResourceGroupName";
    const result = await diff({}, { [path]: "rg-disks" });
    assertBlocked(result, [path], /deletes the resource group and everything in it/);
    assert.deepEqual(
      of(result, "StorageClass").map(({ action }) => action),
      ["replace", "replace", "replace"],
    );
  });

  it("blocks the loss of stored metrics and of their namespace, but not of a namespace with no volumes", async () => {
    const result = await diff(MONITORING, {});
    const blocked = result.changes.filter(({ impact }) => impact === "blocked");
    assert.deepEqual(blocked.map(({ name }) => name).sort(), [
      "platform-monitoring",
      "platform-thanos",
      "platform-thanos",
    ]);
    assert.equal(of(result, "Namespace").find(({ name }) => name.endsWith("-crds"))?.impact, "delete");
  });

  it("finds nothing holding data that a plain preview would let go", async () => {
    for (const stack of STACKS) {
      const side = await planSettings(settingsOfStack(stack), stack);
      const holders = side.resources.filter((resource) => dataIn(resource, side));
      assert.ok(holders.length >= 5);
      assert.deepEqual(
        holders.filter(({ protect }) => !protect).map(({ urn }) => urn),
        [],
      );
    }
  });

  it("warns of a shorter retention, and of volume claims that cannot follow", async () => {
    const change = { [`${LOKI}.retentionDays`]: 7, [`${LOKI}.values`]: { write: { persistence: { size: "1Gi" } } } };
    assert.match(
      (await verdicts({}, change, { logging: undefined })).warnings.join(),
      /more than 7 days old.*volume claims of `platform-loki`/,
    );
  });

  it("says when a setting's effect may be hidden in an unknown value", async () => {
    const { changes, warnings } = await diff(
      {},
      { "coreServicesConfig.ingressInternalCore.wildcardDnsSuffix": "nip.io" },
    );
    assert.deepEqual(changes, []);
    assert.match(warnings.join(), /No effect of `\S+wildcardDnsSuffix` can be seen offline/);
  });

  it("compares secrets, and prints none, whether encrypted or typed in the clear", async () => {
    const secrets = (marker: string) => ({
      ...MONITORING,
      "coreServicesConfig.grafana.adminPassword": { secure: `v1:${marker}` },
      "coreServicesConfig.alertmanager.receivers": [
        { name: "chat", webhook_configs: [{ url: `https://example.com/${marker}` }] },
      ],
    });
    const result = await diff(secrets("marker-one"), secrets("marker-two"));
    assert.deepEqual(
      [...new Set(result.changes.flatMap(({ paths }) => paths))].sort(),
      Object.keys(secrets("")).slice(1).sort(),
    );

    const text = textOf(secrets("marker-one"));
    const saved = await savedPlan(text);
    assert.doesNotMatch(
      [formatText([result]), formatMarkdown([result]), JSON.stringify(jsonReport([result])), saved].join(),
      /marker-/,
    );
    const same = await diffSound(saved, text);
    assert.deepEqual(same.changes, []);
    assert.match(same.warnings.join(), /A saved plan holds no secrets/);
  });
});
