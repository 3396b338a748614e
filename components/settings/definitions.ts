// Each component's schema, with the checks that span its settings.
import { type NodeGroups, userGroupsOf } from "../nodes/groups";
import { capacityProblems } from "./checks/capacity";
import { CLUSTER_CHECKS } from "./checks/cluster";
import { NETWORK_CHECKS } from "./checks/network";
import { groupNameProblems, groupProblems, systemNodeProblems } from "./checks/nodes";
import { WORKLOAD_IDENTITY_CHECKS, withoutClusterProblems } from "./checks/workload-identity";
import { clusterSchema, type ClusterSettings } from "./cluster";
import { nodeGroupSchema, type NodeGroupSettings } from "./nodes";
import { platformSchema, type PlatformSettings } from "./platform";
import { below, type Problems, runChecks } from "./problems";
import type { Definition } from "./read";
import { workloadIdentitySchema, type WorkloadIdentitySettings } from "./workload-identity";

const CHECKS_OF_ANY_CLUSTER = [...CLUSTER_CHECKS, ...NETWORK_CHECKS, systemNodeProblems];

export const clusterDefinition: Definition<ClusterSettings> = {
  schema: clusterSchema,
  checks: [...CHECKS_OF_ANY_CLUSTER, (cluster) => capacityProblems(cluster, {})],
};

function userGroupProblems(platform: PlatformSettings): Problems {
  const groups = userGroupsOf(platform);
  const checks = Object.keys(groups).flatMap((name) => [
    () => below(["nodeGroups", name], groupNameProblems(name)),
    () => below(["nodeGroups", name], groupProblems(platform, name, groups[name] as NodeGroupSettings)),
  ]);
  return runChecks(checks);
}

export const platformDefinition: Definition<PlatformSettings> = {
  schema: platformSchema,
  checks: [
    ...CHECKS_OF_ANY_CLUSTER,
    userGroupProblems,
    (platform) => capacityProblems(platform, userGroupsOf(platform)),
  ],
};

/** A group is judged with the groups that joined the cluster before it. */
export function nodeGroupDefinition(
  { settings, groups }: { settings: ClusterSettings; groups: NodeGroups },
  name: string,
): Definition<NodeGroupSettings> {
  return {
    schema: nodeGroupSchema,
    checks: [
      () => below(["groupName"], groupNameProblems(name, groups)),
      (group) => groupProblems(settings, name, group),
      (group) => below(["cluster"], capacityProblems(settings, { ...groups, [name]: group })),
    ],
  };
}

export function workloadIdentityDefinition(hasCluster: boolean): Definition<WorkloadIdentitySettings> {
  return {
    schema: workloadIdentitySchema,
    checks: hasCluster ? WORKLOAD_IDENTITY_CHECKS : [...WORKLOAD_IDENTITY_CHECKS, withoutClusterProblems],
  };
}
