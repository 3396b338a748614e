// The platform's names for VM sizes: a type, a variant, a version and a size.
import { findVmSize, type VmSize } from "./vm-sizes";

export const NODE_SIZES = [
  "large",
  "xlarge",
  "2xlarge",
  "4xlarge",
  "8xlarge",
  "12xlarge",
  "16xlarge",
  "18xlarge",
  "20xlarge",
  "24xlarge",
  "26xlarge",
] as const;

export type NodeSize = (typeof NODE_SIZES)[number];

/** The VM series of each version, by `arch/type/variant`. `#` stands for the number of vCPUs. */
const SERIES: Record<string, Record<string, string> | undefined> = {
  "amd64/gp/default": { v1: "D#s_v4", v2: "D#s_v5", v3: "D#s_v6" },
  "amd64/gp/amd": { v2: "D#as_v5", v3: "D#as_v6" },
  "arm64/gp/default": { v1: "D#ps_v5", v3: "D#ps_v6" },
  "amd64/gpd/default": { v1: "D#ds_v4", v2: "D#ds_v5", v3: "D#ds_v6" },
  "amd64/gpd/amd": { v2: "D#ads_v5", v3: "D#ads_v6" },
  "arm64/gpd/default": { v1: "D#pds_v5", v3: "D#pds_v6" },
  "amd64/mem/default": { v1: "E#s_v4", v2: "E#s_v5", v3: "E#s_v6" },
  "amd64/mem/amd": { v2: "E#as_v5", v3: "E#as_v6" },
  "arm64/mem/default": { v1: "E#ps_v5", v3: "E#ps_v6" },
  "amd64/memd/default": { v1: "E#ds_v4", v2: "E#ds_v5", v3: "E#ds_v6" },
  "amd64/memd/amd": { v2: "E#ads_v5", v3: "E#ads_v6" },
  "arm64/memd/default": { v1: "E#pds_v5", v3: "E#pds_v6" },
  "amd64/cpu/default": { v1: "F#s_v2" },
  "amd64/cpu/amd": { v3: "F#als_v6" },
  "amd64/stor/default": { v1: "L#s_v2", v2: "L#s_v3", v3: "L#s_v4" },
  "amd64/stor/amd": { v2: "L#as_v3", v3: "L#as_v4" },
};

export interface NodeType {
  arch: string;
  type: string;
  variant: string;
}

/** The type's series by version, oldest first. Empty when there is no such type. */
export function seriesOf({ arch, type, variant }: NodeType): Record<string, string> {
  return SERIES[`${arch}/${type}/${variant}`] ?? {};
}

export function allNodeTypes(): NodeType[] {
  return Object.keys(SERIES).map((key) => {
    const [arch = "", type = "", variant = ""] = key.split("/");
    return { arch, type, variant };
  });
}

/** Undefined when Azure does not make the series in that size. */
export function sizeInSeries(series: string, size: NodeSize): VmSize | undefined {
  const vcpus = size === "large" ? 2 : 4 * (parseInt(size, 10) || 1);
  return findVmSize(`Standard_${series.replace("#", String(vcpus))}`);
}
