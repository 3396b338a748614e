// Which ingress classes there are, and what their settings come to.
import { contains, toRange } from "../../../catalog/cidr";
import { addonEntrancesOf } from "../../addons/choices";
import { podRangeOf, subnetRangeOf } from "../../network/choices";
import { userGroupsOf, zoneCount } from "../../nodes/groups";
import { nodeLabelKeys } from "../../nodes/markers";
import type { NodeGroupSettings } from "../../settings/nodes";
import type { PlatformSettings } from "../../settings/platform";
import type { Path } from "../../settings/problems";
import type { ControllerSettings, EntranceSettings } from "../../settings/services/ingress";

export const CORE_CLASS = "core-internal";
const INGRESS_TAINT_KEY = "ingress";

/** A load balancer with a wildcard certificate, and where its settings are. */
export interface Entrance<Own = EntranceSettings> {
  name: string;
  path: Path;
  own: Own;
}

export function controllersOf(settings: PlatformSettings): Entrance<ControllerSettings & { default?: boolean }>[] {
  const core = settings.coreServicesConfig.ingressInternalCore;
  return [
    { name: CORE_CLASS, path: ["coreServicesConfig", "ingressInternalCore"], own: core },
    ...Object.entries(settings.ingressControllers).map(([name, own]) => ({
      name,
      path: ["ingressControllers", name],
      own,
    })),
  ];
}

/** Every entrance. Their domains decide the DNS zones, the ACME zones and the default issuer. */
export function entrancesOf(settings: PlatformSettings): Entrance[] {
  return [...controllersOf(settings), ...addonEntrancesOf(settings)];
}

export function zoneTypeOf(entrance: EntranceSettings): "public" | "private" {
  return (entrance.publicDns ?? entrance.public) ? "public" : "private";
}

const PRIVATE_RANGE = "10.0.0.0/8";

export function sourceRangesOf(settings: PlatformSettings, entrance: EntranceSettings): string[] {
  if (entrance.lbSourceCidrs) return entrance.lbSourceCidrs;
  if (entrance.public) return settings.clusterEndpointAccessCidrs ?? [];
  const own = [subnetRangeOf(settings), podRangeOf(settings)].filter((range) => range !== undefined);
  return [PRIVATE_RANGE, ...own.filter((range) => !contains(toRange(PRIVATE_RANGE), toRange(range)))];
}

export function replicasOf(settings: PlatformSettings, { minReplicas, maxReplicas }: Partial<ControllerSettings>) {
  const min = minReplicas ?? Math.min(Math.max(2, zoneCount(settings)), maxReplicas ?? Infinity);
  return { min, max: maxReplicas ?? 2 * min };
}

export function canRunIngress({ nodeOs, maxCapacity }: NodeGroupSettings): boolean {
  return !nodeOs.startsWith("windows") && maxCapacity > 0;
}

/** The groups that run a controller. None means the system nodes. A further taint reserves a group for a class that names it. */
export function ingressGroupsOf(settings: PlatformSettings, { nodeGroup }: Partial<ControllerSettings>) {
  const isShared = (group: NodeGroupSettings) =>
    group.labels[nodeLabelKeys(settings.labelDomain).tier] === "ingress" &&
    canRunIngress(group) &&
    !group.spot &&
    group.taints.every(({ key }) => key === INGRESS_TAINT_KEY);
  return Object.entries(userGroupsOf(settings)).filter(([name, group]) =>
    nodeGroup === undefined ? isShared(group) : name === nodeGroup,
  );
}
