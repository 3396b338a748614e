// The combinations of pool properties that AKS refuses, over azure-native's own names for them.
import { MIN_PODS_IN_A_POOL, spotPriceFault } from "./pools";
import { minorOf } from "./versions";
import { findVmSize } from "./vm-sizes";

/** An absent property is Azure's default. Each rule reads only what it needs, and only when it needs it. */
export interface PoolFacts {
  mode?: string;
  vmSize?: string;
  osType?: string;
  osSKU?: string;
  osDiskType?: string;
  osDiskSizeGB?: number;
  kubeletDiskType?: string;
  availabilityZones?: readonly string[];
  maxPods?: number;
  count?: number;
  maxCount?: number;
  nodeTaints?: readonly string[];
  scaleSetPriority?: string;
  scaleSetEvictionPolicy?: string;
  spotMaxPrice?: number;
  upgradeSettings?: { maxSurge?: string; maxUnavailable?: string };
  linuxOSConfig?: object;
  enableFIPS?: boolean;
  enableUltraSSD?: boolean;
  enableEncryptionAtHost?: boolean;
}

export interface PoolFault {
  /** The property to change. */
  property: keyof PoolFacts;
  message: string;
}

type Faults = Generator<PoolFault>;

/** Azure reads these words in any letter case. */
const is = (value: string | undefined, word: string) => value?.toLowerCase() === word.toLowerCase();
const sizeOf = (pool: PoolFacts) => (pool.vmSize === undefined ? undefined : findVmSize(pool.vmSize));

export function* systemPoolFaults(pool: PoolFacts): Faults {
  if (!is(pool.mode, "System")) return;
  if (is(pool.osType, "Windows")) yield { property: "osType", message: "a system pool must run Linux" };
  const size = sizeOf(pool);
  if (size && (size.burstable || size.usableVcpus < 2 || (size.memoryGiB ?? Infinity) < 4)) {
    const message = `a system pool cannot use ${size.name}: it needs 2 vCPU and 4 GiB, outside the B series`;
    yield { property: "vmSize", message };
  }
  for (const taint of pool.nodeTaints ?? []) {
    if (/^CriticalAddonsOnly[=:]|:PreferNoSchedule$/.test(taint)) continue;
    const message = `a system pool takes only CriticalAddonsOnly or PreferNoSchedule taints. Move ${taint} to a user pool`;
    yield { property: "nodeTaints", message };
  }
}

export function* spotFaults(pool: PoolFacts): Faults {
  const { spotMaxPrice } = pool;
  if (!is(pool.scaleSetPriority, "Spot")) {
    // Azure reports -1 on regular pools.
    if (spotMaxPrice !== undefined && spotMaxPrice !== -1) {
      yield { property: "spotMaxPrice", message: "only a spot pool has a price. Make the pool spot, or remove it" };
    }
    return;
  }
  if (is(pool.mode, "System")) yield { property: "mode", message: "a system pool cannot be spot. Use a user pool" };
  const priceFault = spotMaxPrice === undefined ? undefined : spotPriceFault(spotMaxPrice);
  if (priceFault) yield { property: "spotMaxPrice", message: priceFault };
  if (pool.upgradeSettings?.maxSurge) {
    yield { property: "upgradeSettings", message: "a spot pool does not surge in an upgrade. Remove maxSurge" };
  }
  const size = sizeOf(pool);
  if (size?.burstable && !/_v\d/.test(size.name)) {
    yield { property: "vmSize", message: `${size.name} is not sold as spot. Choose another series` };
  }
}

export function* diskFaults(pool: PoolFacts): Faults {
  if (is(pool.osDiskType, "Ephemeral")) {
    const size = sizeOf(pool);
    const room = size?.ephemeralOsDiskGiB;
    if (size && room === 0) {
      const message = `${size.name} has no local disk for an ephemeral OS disk. Use a managed disk, or a size that has one`;
      yield { property: "osDiskType", message };
    } else if (size && room !== undefined && (pool.osDiskSizeGB ?? 0) > room) {
      const message = `an ephemeral OS disk on ${size.name} is at most ${room} GiB. Make it smaller, or use a larger size`;
      yield { property: "osDiskSizeGB", message };
    }
  }
  if (is(pool.kubeletDiskType, "Temporary")) {
    const size = sizeOf(pool);
    if (size?.tempDisk === false) {
      yield { property: "kubeletDiskType", message: `${size.name} has no temp disk. Use a size that has one` };
    }
  }
}

export function* hardwareFaults(pool: PoolFacts): Faults {
  const size = sizeOf(pool);
  if (pool.enableUltraSSD && !pool.availabilityZones?.length) {
    yield { property: "enableUltraSSD", message: "ultra disks need a pool in availability zones" };
  }
  if (pool.enableUltraSSD && size?.ultraSsd === false) {
    yield { property: "enableUltraSSD", message: `${size.name} cannot attach ultra disks. Choose another size` };
  }
  if (pool.enableEncryptionAtHost && size?.hostEncryption === false) {
    const message = `${size.name} has no encryption at host. Choose another size, or turn it off`;
    yield { property: "enableEncryptionAtHost", message };
  }
}

export function* podRoomFaults(pool: PoolFacts): Faults {
  const { maxPods } = pool;
  if (maxPods === undefined || maxPods >= MIN_PODS_IN_A_POOL) return;
  const nodes = pool.maxCount ?? pool.count ?? 0;
  if (nodes > 0 && nodes * maxPods < MIN_PODS_IN_A_POOL) {
    const message = `a pool needs room for ${MIN_PODS_IN_A_POOL} pods, but ${nodes} x ${maxPods} is ${nodes * maxPods}. Raise either`;
    yield { property: "maxPods", message };
  }
}

/** The first Kubernetes minor that no longer runs each system. */
const UNUSABLE_FROM_MINOR: Record<string, number | undefined> = { windows2019: 33, windows2022: 37 };

/** @param kubernetesVersion The pool's version, when it is known. */
export function* operatingSystemFaults(pool: PoolFacts, kubernetesVersion: string | undefined): Faults {
  const limit = UNUSABLE_FROM_MINOR[pool.osSKU?.toLowerCase() ?? ""];
  if (limit !== undefined && (minorOf(kubernetesVersion ?? "") ?? 0) >= limit) {
    const message = `AKS does not run ${pool.osSKU ?? ""} on Kubernetes 1.${limit} or later. Use a newer system or an older version`;
    yield { property: "osSKU", message };
  }
  if ((is(pool.osType, "Windows") || pool.enableFIPS) && sizeOf(pool)?.confidential) {
    const message = "a confidential VM runs neither Windows nor a FIPS image. Choose another size";
    yield { property: "vmSize", message };
  }
  if (is(pool.osType, "Windows")) {
    if (sizeOf(pool)?.arch === "arm64")
      yield { property: "osType", message: "Windows does not run on arm64. Use amd64" };
    if (pool.linuxOSConfig) yield { property: "linuxOSConfig", message: "sysctls are for Linux pools. Remove them" };
  } else if (pool.enableFIPS && !/^azurelinux/i.test(pool.osSKU ?? "") && sizeOf(pool)?.arch === "arm64") {
    yield { property: "osSKU", message: "FIPS on arm64 needs Azure Linux. Use it, or amd64" };
  }
}
