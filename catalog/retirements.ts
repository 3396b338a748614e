// What AKS retires, and when. Source: the retirement notices of MicrosoftDocs/azure-aks-docs, as of CALENDAR_DATE.

/** The first day without support. */
export const FEATURE_RETIREMENTS = {
  availabilitySets: "2025-09-30",
  basicLoadBalancer: "2025-09-30",
  kubenet: "2028-03-31",
  networkPolicyManager: "2028-09-30",
  httpApplicationRouting: "2025-03-03",
  podIdentity: "2025-10-01",
  appRoutingNginx: "2026-12-01",
  openServiceMesh: "2027-09-30",
} as const;

export interface NodeSystem {
  name: string;
  /** The first day without security updates. */
  retires: string;
}

const UBUNTU_18 = { name: "Ubuntu 18.04", retires: "2025-06-17" };
const UBUNTU_20 = { name: "Ubuntu 20.04", retires: "2027-03-17" };
const UBUNTU_22 = { name: "Ubuntu 22.04", retires: "2027-06-30" };
const AZURE_LINUX_2 = { name: "Azure Linux 2", retires: "2025-11-30" };
const WINDOWS_2019 = { name: "Windows Server 2019", retires: "2026-03-01" };
const WINDOWS_2022 = { name: "Windows Server 2022", retires: "2028-06-30" };

const SYSTEMS_BY_IMAGE: readonly [RegExp, NodeSystem][] = [
  [/^AKSUbuntu-1804/i, UBUNTU_18],
  [/^AKSUbuntu-2004/i, UBUNTU_20],
  [/^AKSUbuntu-2204/i, UBUNTU_22],
  [/^AKS(AzureLinux|CBLMariner)-V[12]/i, AZURE_LINUX_2],
  [/^AKSWindows-2019/i, WINDOWS_2019],
  [/^AKSWindows-2022/i, WINDOWS_2022],
];

/** The retiring system in a running pool's `nodeImageVersion`, if any. */
export function retiringSystemOfImage(image: string): NodeSystem | undefined {
  return SYSTEMS_BY_IMAGE.find(([pattern]) => pattern.test(image))?.[1];
}

/**
 * The retiring system that a pool gets, if any. `sku` is in lower case, and `windows` where a Windows pool names none.
 * `pool` is read only for the SKUs whose system depends on it.
 */
export function retiringSystemOfSku(sku: string, pool: { minor(): number; fips(): boolean }): NodeSystem | undefined {
  switch (sku) {
    case "ubuntu":
      // Ubuntu 24.04 has no FIPS image.
      return pool.fips() || pool.minor() < 35 ? UBUNTU_22 : undefined;
    case "ubuntu2204":
      return UBUNTU_22;
    case "azurelinux":
    case "cblmariner":
    case "mariner":
      return pool.minor() < 32 ? AZURE_LINUX_2 : undefined;
    case "windows":
      return pool.minor() < 36 ? WINDOWS_2022 : undefined;
    case "windows2019":
      return WINDOWS_2019;
    case "windows2022":
      return WINDOWS_2022;
    default:
      return undefined;
  }
}
