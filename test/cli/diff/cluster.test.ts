import assert from "node:assert/strict";
import { formatMarkdown } from "../../../cli/diff/markdown";
import { rowsOf } from "../../../cli/diff/rows";
import { azureId } from "../../planning";
import { assertBlocked, diff, diffSound, of, textOf, verdicts, withServices } from "./diffing";

const OPEN = { deletionProtection: false };
const RETIRED = { "bootstrapPool.retired": true };
const MANUAL = { "maintenance.automaticUpgrades": false };
const HELD = "nodeGroups.workers.kubernetesVersion";

describe("diff, of upgrades", () => {
  it("rolls every pool, and asks for the bootstrap pool to be retired and automatic upgrades to be off", async () => {
    const upgrade = await diff({}, { clusterVersion: "1.37" });
    assert.ok(upgrade.ok);
    assert.deepEqual(
      of(upgrade, "AgentPool").map(({ impact }) => impact),
      Array(4).fill("roll-nodes"),
    );
    assert.match(upgrade.warnings.join(), /Retire the bootstrap pool first.*automaticUpgrades: false/);
    assert.deepEqual((await diff({}, { clusterVersion: "1.37" }, { ...RETIRED, ...MANUAL })).warnings, []);
  });

  it("leaves a held group alone, and never lets it skip or go back", async () => {
    const held = await verdicts({}, { clusterVersion: "1.37", [HELD]: "1.36" }, MANUAL);
    assert.deepEqual(
      of(held, "AgentPool").map(({ group }) => group),
      ["system", "system"],
    );
    assertBlocked(await diff({}, { [HELD]: "1.35" }, MANUAL), [HELD], /back from `1.36` to `1.35`/);
    assert.equal((await verdicts({ [HELD]: "1.35" }, { clusterVersion: "1.37" }, MANUAL)).ok, false);
  });

  it("blocks skipping or lowering a minor version, protected or not", async () => {
    const skip = await diff({ clusterVersion: "1.34" }, { skuTier: "STANDARD" }, OPEN);
    assertBlocked(skip, ["clusterVersion"], /skip.*Deploy `1.35` first/);
    assertBlocked(await diff({}, { clusterVersion: "1.35" }), ["clusterVersion"], /cannot downgrade/);
  });
});

describe("diff, of what would be lost", () => {
  it("blocks a replacement when either side is protected, and names only the setting that forces it", async () => {
    const replaced = { networkPlugin: "azure", "tags.Team": "b" };
    assertBlocked(await diff({}, { ...replaced, ...OPEN }), ["networkPlugin"], /replaces the cluster/);
    assertBlocked(await diff(OPEN, replaced), ["networkPlugin"], /replaces the cluster/);
  });

  it("shows as many blocked resources in its rows as it counts", async () => {
    const { changes } = await withServices.verdicts({}, { networkPlugin: "azure" });
    for (const { impact, reason } of changes) if (impact === "blocked") assert.match(reason, /\. Safe way: \w/);
    const followers = changes.flatMap((change) => (change.consequence ? [change] : []));
    const [first = assert.fail(), ...rest] = followers.filter(({ impact }) => impact === "delete");
    assert.deepEqual(
      rowsOf([{ ...first, impact: "blocked" }, ...rest]).map(({ impact, what }) => `${impact} ${what}`),
      ["blocked 1 other resource", `delete ${rest.length} other resources`],
    );
  });

  it("says loudly what goes once protection has been lifted", async () => {
    assert.match((await diffSound(textOf(OPEN), undefined)).warnings.join(), /deletes nothing by itself/);
    assert.match((await diff({}, OPEN)).warnings.join(), /Protection is lifted from .*ManagedCluster/);
    for (const result of [await diff({}, { networkPlugin: "azure" }, OPEN), await diffSound(textOf(OPEN), undefined)]) {
      assert.deepEqual([result.ok, of(result, "ManagedCluster")[0]?.impact], [true, "delete"]);
      assert.match(result.warnings.join(), /DESTROYS the cluster/);
      assert.match(formatMarkdown([result]), /^## AKS changes: this DESTROYS data/m);
    }
  });

  it("blocks what Azure would refuse half-way, even with protection off", async () => {
    const size = "bootstrapPool.vmSize";
    assertBlocked(await diff({}, { [size]: "Standard_D4s_v4" }, OPEN), [size], /bootstrap pool/);
    assertBlocked(await diff({}, { subnetCidrBlock: "10.9.0.0/16" }, OPEN), ["subnetCidrBlock"], /subnet/);
    const [first, second] = ["a", "b"].map((name) => azureId(`Microsoft.Network/virtualNetworks/net/subnets/${name}`));
    assertBlocked(
      await diff({ subnetId: first }, { subnetId: second }, { ...OPEN, ...RETIRED }),
      ["subnetId"],
      /vnetSubnetID/,
    );
  });

  it("lets the bootstrap pool be retired only in a cluster that exists, and never brought back", async () => {
    assert.match((await diff({}, RETIRED)).changes[0]?.reason ?? "", /az aks nodepool delete/);
    assertBlocked(await diff(RETIRED, {}), ["bootstrapPool.retired"], /cannot bring back/);
    assertBlocked(await diffSound(undefined, textOf(RETIRED)), [], /cannot create a cluster/);
    assertBlocked(
      await diff({}, { networkPlugin: "azure" }, { ...OPEN, ...RETIRED }),
      ["networkPlugin"],
      /cannot create/,
    );
  });

  it("creates a new stack, and blocks the removal of a protected one", async () => {
    const created = await withServices.diffSound(undefined, textOf({}));
    assert.deepEqual(
      [created.ok, created.warnings, [...new Set(created.changes.map(({ impact }) => impact))]],
      [true, [], ["create"]],
    );
    assertBlocked(await withServices.diffSound(textOf({}), undefined), [], /deletes the cluster.*pulumi destroy/);
  });

  it("does not take a principal's new role for its old one under another name", async () => {
    const someone = [{ objectId: "44444444-4444-4444-4444-444444444444", type: "User" }];
    const admins = { adminGroupObjectIds: ["11111111-1111-1111-1111-111111111111"] };
    assert.ok((await verdicts({ previewers: someone }, { deployers: someone }, admins)).ok);
  });

  it("warns when an inbound or outbound address changes", async () => {
    const moved = { managedOutboundIpCount: 2, "coreServicesConfig.ingressInternalCore.public": true };
    assert.match(
      (await withServices.verdicts({}, moved)).warnings.join(),
      /outbound addresses change.*load balancer \S+ gets a new address/,
    );
  });

  it("warns when access narrows or logs are kept for less time, and not when they widen", async () => {
    const days = "logging.controlPlane.storageAccount.retentionDays";
    const wide = { clusterEndpointAccessCidrs: ["203.0.112.0/23"], [days]: 90, "storage.file.enabled": true };
    assert.match(
      (await verdicts(wide, {})).warnings.join(),
      /203.0.112.0\/23` lose the API server.*fileCSIDriver.*more than 30 days old/,
    );
    assert.deepEqual((await verdicts({}, wide)).warnings, []);
  });
});
