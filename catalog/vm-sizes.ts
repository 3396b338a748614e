/** A fact that is undefined is not known for that size. */
export interface VmSize {
  /** Azure's spelling, such as `Standard_D4s_v5`. */
  name: string;
  /** The family that vCPU quota is counted in. */
  family: string;
  vcpus: number;
  memoryGiB: number | undefined;
  arch: "amd64" | "arm64";
  gpu: boolean;
  /** The B series, which system pools cannot use. */
  burstable: boolean;
  hostEncryption: boolean | undefined;
  ultraSsd: boolean | undefined;
  /** Whether it has a temp disk. */
  tempDisk: boolean;
  /** Whether it has NVMe data disks beside the temp disk, as the L series does. */
  nvmeDisks: boolean;
  /** The largest ephemeral OS disk that AKS can place on it. 0 when it cannot have one. */
  ephemeralOsDiskGiB: number | undefined;
  /** The day that Azure retires its series. */
  retires: string | undefined;
}

/** Finds a size that AKS knows, in any letter case. */
export function findVmSize(name: string): VmSize | undefined {
  throw new Error(`no table for ${name}`);
}
