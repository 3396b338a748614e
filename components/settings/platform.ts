import type { z } from "zod";
import { clusterFields, storageDriverFields } from "./cluster";
import { controlPlaneLogFields } from "./control-plane-logs";
import { block, section } from "./fields";
import { nodeGroups } from "./nodes";

export const platformSchema = block("Platform", {
  ...clusterFields,
  nodeGroups,
  logging: section("Logging", { ...controlPlaneLogFields }).describe("Where logs go."),
  storage: section("Storage", { ...storageDriverFields }).describe("Storage beyond Azure Disks."),
});

export type PlatformSettings = z.output<typeof platformSchema>;
