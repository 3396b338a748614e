import { allocatable } from "../../catalog/allocatable";
import type { VmSize } from "../../catalog/vm-sizes";
import { maxPodsOf, sharesOf } from "../nodes/groups";
import type { NodeGroupSettings } from "../settings/nodes";
import type { PlatformSettings } from "../settings/platform";
import { type Fit, fit } from "./fit";
import { aksWorkloads, coreWorkloads } from "./workloads";

/** How the core services and AKS's own pods fall on a system group. A size whose memory is not known has enough. */
export function systemFit(settings: PlatformSettings, group: NodeGroupSettings, size: VmSize): Fit {
  const shares = sharesOf(settings, group);
  const { min = 0, max = 0 } = shares[0] ?? {};
  const node = allocatable(size.usableVcpus, size.memoryGiB ?? Infinity, maxPodsOf(settings, group.maxPods));
  const workloads = [...aksWorkloads(settings), ...coreWorkloads(settings)];
  return fit(workloads, { allocatable: node, zones: shares.length, min, max });
}

export function describeRequest({ cpu, memory }: { cpu: number; memory: number }): string {
  return `${(cpu / 1000).toFixed(1)} vCPU and ${(memory / 1024).toFixed(1)} GiB`;
}
