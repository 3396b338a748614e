// Minor version upgrades of the control plane.
import { minorOf, versionSupport } from "../../catalog/versions";
import { blocked, type Context, NEW_CLUSTER, textInput, type Verdict } from "./change";
import type { Step } from "./steps";

export function versionJump(from: string, to: string): { kind: "lower" | "step" | "skip"; next: string } {
  const [old = 0, next = 0] = [minorOf(from), minorOf(to)];
  return { kind: next < old ? "lower" : next > old + 1 ? "skip" : "step", next: `1.${old + 1}` };
}

const RETIRE_FIRST =
  "Retire the bootstrap pool first: deploy `bootstrapPool.retired: true`, and then delete that pool. It is sent no version, so it may stay behind.";

const AUTOMATIC_UPGRADES =
  "Azure may refuse a minor upgrade while automatic upgrades are on (unconfirmed). The documented way round is three deployments: `maintenance.automaticUpgrades: false`, the upgrade, and automatic upgrades on again.";

export function judgeControlPlaneUpgrade({ old, resource }: Step, { today }: Context): Verdict {
  const [from = "", to = ""] = [old, resource].map((it) => textInput(it, "kubernetesVersion"));
  const properties = [["kubernetesVersion"]];
  const jump = versionJump(from, to);
  if (jump.kind === "lower") {
    return blocked(`Azure cannot downgrade a cluster from \`${from}\` to \`${to}\`.`, NEW_CLUSTER, properties);
  }
  if (jump.kind === "skip") {
    const safeWay = `upgrade one minor version at a time. Deploy \`${jump.next}\` first.`;
    return blocked(`The cluster would skip a minor version, from \`${from}\` to \`${to}\`.`, safeWay, properties);
  }

  const isAutomatic = [old, resource].some((it) => textInput(it, "autoUpgradeProfile", "upgradeChannel") !== "none");
  const support = versionSupport(minorOf(to) ?? 0, today, resource.inputs.supportPlan === "AKSLongTermSupport");
  const advice = [old?.inputs.agentPoolProfiles !== undefined && RETIRE_FIRST, isAutomatic && AUTOMATIC_UPGRADES];
  const warnings = advice.filter((line) => line !== false);
  return {
    impact: "update",
    properties,
    reason: [
      `The control plane goes from \`${from}\` to \`${to}\`, before any pool. This cannot be undone. Pods keep running.`,
      ...(advice[0] ? ["Retire the bootstrap pool first."] : []),
      ...(advice[1] ? ["Turn automatic upgrades off for it."] : []),
    ].join(" "),
    warnings: support.status === "ended" ? [...warnings, `\`${to}\` is out of support too. Upgrade again.`] : warnings,
  };
}
