// The pools of a group, as plain data.
import { BOOTSTRAP_POOL, SYSTEM_TAINT } from "../../catalog/pools";
import { resourceTags } from "../cluster/tags";
import type { ClusterSettings } from "../settings/cluster";
import { DEFAULT_MAX_SURGE, type NodeGroupSettings } from "../settings/nodes";
import { maxPodsOf, type Share, sharesOf, SYSTEM_GROUP } from "./groups";
import { machineProperties, vmSizeOf } from "./machine";
import { nodeTaints, platformLabels } from "./markers";
import { poolName } from "./pool-name";

/** With autoscaling on, a count would fight the autoscaler. With it off, Azure refuses bounds, even of 0. */
function scaling({ min, max }: Share) {
  return min === max
    ? { enableAutoScaling: false, count: max }
    : { enableAutoScaling: true, minCount: min, maxCount: max };
}

/** Every value is stated, so that none that Azure fills in shows as drift. Spot nodes are evicted, not drained. */
function upgradeSettings({ spot, maxSurge, drainTimeoutMinutes, nodeSoakMinutes }: NodeGroupSettings) {
  if (spot) return undefined;
  return {
    maxSurge: maxSurge ?? DEFAULT_MAX_SURGE,
    drainTimeoutInMinutes: drainTimeoutMinutes ?? 30,
    nodeSoakDurationInMinutes: nodeSoakMinutes ?? 0,
  };
}

export function planPools(cluster: ClusterSettings, groupName: string, group: NodeGroupSettings) {
  const size = vmSizeOf(group);
  const common = {
    ...machineProperties(cluster, group, size),
    mode: groupName === SYSTEM_GROUP ? "System" : "User",
    type: "VirtualMachineScaleSets",
    scaleDownMode: "Delete",
    orchestratorVersion: group.kubernetesVersion ?? cluster.clusterVersion,
    upgradeSettings: upgradeSettings(group),
    nodeLabels: { ...group.labels, ...platformLabels(cluster.labelDomain, groupName, group, size) },
    nodeTaints: nodeTaints(groupName, group),
    tags: { ...resourceTags(cluster), ...group.tags },
  };
  return sharesOf(cluster, group).map((share) => {
    const availabilityZones = share.zones.length > 0 ? share.zones.map(String) : undefined;
    const properties = { ...common, ...scaling(share), availabilityZones };
    // The placement group's key stands in for its ID, which is an Output.
    const name = poolName(groupName, share.zone, { ...properties, proximityPlacementGroupID: group.placementGroupKey });
    return { name, share, properties };
  });
}

/**
 * The cluster's one inline pool. Azure cannot change it through the cluster, so it follows nothing that can be tuned
 * later: no zones, no tags and no version.
 */
export function bootstrapPool(cluster: ClusterSettings) {
  return {
    name: BOOTSTRAP_POOL,
    mode: "System",
    type: "VirtualMachineScaleSets",
    vmSize: cluster.bootstrapPool.vmSize,
    count: 1,
    enableAutoScaling: false,
    osType: "Linux",
    osSKU: "Ubuntu",
    osDiskType: "Managed",
    osDiskSizeGB: 64,
    maxPods: maxPodsOf(cluster),
    enableEncryptionAtHost: true,
    enableNodePublicIP: false,
    enableFIPS: cluster.fips,
    nodeTaints: [SYSTEM_TAINT],
    upgradeSettings: { maxSurge: "1" },
  };
}
