// What a Linux node has left for pods. Source: "Node resource reservations" in Microsoft's AKS documentation.

/** CPU in millicores, memory in MiB, and places for pods. */
export interface Capacity {
  cpu: number;
  memory: number;
  pods: number;
}

const EVICTION_THRESHOLD_MIB = 100;
/** The kernel reports a little less than the VM's nominal memory. The share is an estimate. */
const REPORTED_MEMORY_SHARE = 0.975;

function reservedCpu(vcpus: number): number {
  return vcpus <= 2 ? 20 + 40 * vcpus : 140 + 10 * (vcpus - 4);
}

/** As AKS reserves from Kubernetes 1.29 on. */
export function allocatable(vcpus: number, memoryGiB: number, maxPods: number): Capacity {
  const memory = Math.floor(memoryGiB * 1024 * REPORTED_MEMORY_SHARE);
  const reservedMemory = Math.min(20 * maxPods + 50, memoryGiB * 256);
  return {
    cpu: vcpus * 1000 - reservedCpu(vcpus),
    memory: memory - reservedMemory - EVICTION_THRESHOLD_MIB,
    pods: maxPods,
  };
}
