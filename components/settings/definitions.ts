// Each component's schema, with the checks that span its settings.
import type { z } from "zod";
import { type NodeGroups, userGroupsOf } from "../nodes/groups";
import { ADDON_CHECKS } from "./checks/addons";
import { privateEndpointProblems } from "./checks/blob-store";
import { capacityProblems } from "./checks/capacity";
import { CLUSTER_CHECKS } from "./checks/cluster";
import { DNS_CHECKS } from "./checks/dns";
import { INGRESS_CHECKS } from "./checks/ingress";
import { loggingProblems } from "./checks/logging";
import { MANAGED_MESH_CHECKS, meshAgreementProblems, unmanagedMeshProblems } from "./checks/managed-mesh";
import { MONITORING_CHECKS } from "./checks/monitoring";
import { NETWORK_CHECKS } from "./checks/network";
import { groupNameProblems, groupProblems, systemNodeProblems } from "./checks/nodes";
import { SERVICE_BASE_CHECKS } from "./checks/services";
import { STORAGE_CHECKS } from "./checks/storage";
import { systemDiskProblems, systemFitProblems } from "./checks/system-fit";
import { WORKLOAD_IDENTITY_CHECKS, withoutClusterProblems } from "./checks/workload-identity";
import { clusterSchema, type ClusterSettings } from "./cluster";
import { nodeGroupSchema, type NodeGroupSettings } from "./nodes";
import { platformSchema, type PlatformSettings } from "./platform";
import { below, type Problems, runChecks, SettingsError } from "./problems";
import { type Definition, readSettings, wasRead } from "./read";
import { coreServicesSchema } from "./services";
import { join } from "./unread";
import { workloadIdentitySchema, type WorkloadIdentitySettings } from "./workload-identity";

const CHECKS_OF_ANY_CLUSTER = [...CLUSTER_CHECKS, ...NETWORK_CHECKS, ...MANAGED_MESH_CHECKS, systemNodeProblems];

/** They see the whole platform's settings, whether `Platform` or `CoreServices` was given them. */
const SERVICE_CHECKS: Definition<PlatformSettings>["checks"] = [
  ...SERVICE_BASE_CHECKS,
  ...DNS_CHECKS,
  ...INGRESS_CHECKS,
  ...STORAGE_CHECKS,
  privateEndpointProblems,
  loggingProblems,
  ...MONITORING_CHECKS,
  ...ADDON_CHECKS,
  systemFitProblems,
  systemDiskProblems,
];

export const clusterDefinition: Definition<ClusterSettings> = {
  schema: clusterSchema,
  checks: [...CHECKS_OF_ANY_CLUSTER, unmanagedMeshProblems, (cluster) => capacityProblems(cluster, {})],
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
    ...SERVICE_CHECKS,
  ],
};

/** A program in plain JavaScript has no type check to say this. */
export function requireCluster(cluster: unknown): void {
  if (!cluster) throw new SettingsError([{ path: ["cluster"], message: "is required. Give the `Cluster` to join" }]);
}

/** The arguments of `CoreServices`, joined with the settings of its cluster and of the groups that it has so far. */
export function readServiceSettings(args: {
  cluster: { settings: ClusterSettings; groups: NodeGroups };
}): PlatformSettings {
  if (wasRead(args)) return args as unknown as PlatformSettings;
  const { cluster, ...given } = args;
  requireCluster(cluster);
  const whole = (own: z.output<typeof coreServicesSchema>): PlatformSettings =>
    join(join(cluster.settings, own), {
      nodeGroups: cluster.groups,
      get logging() {
        return join(cluster.settings.logging, own.logging);
      },
      get storage() {
        return join(cluster.settings.storage, own.storage);
      },
    });
  const agreement = (platform: PlatformSettings) => meshAgreementProblems(cluster.settings, platform);
  const checks = [...SERVICE_CHECKS, agreement].map(
    (check) => (own: z.output<typeof coreServicesSchema>) => check(whole(own)),
  );
  return whole(readSettings({ schema: coreServicesSchema, checks }, given));
}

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
