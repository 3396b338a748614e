import type { z } from "zod";
import { blobStoreFields } from "./blob-store";
import { clusterFields, storageDriverFields } from "./cluster";
import { controlPlaneLogFields } from "./control-plane-logs";
import { block, section } from "./fields";
import { nodeGroups } from "./nodes";
import { serviceFields } from "./services";
import { serviceLoggingFields } from "./services/logging";
import { serviceStorageFields } from "./services/storage";

export const platformSchema = block("Platform", {
  ...clusterFields,
  nodeGroups,
  logging: section("Logging", { ...controlPlaneLogFields, ...serviceLoggingFields }).describe("Where logs go."),
  storage: section("Storage", { ...storageDriverFields, ...serviceStorageFields, ...blobStoreFields }).describe(
    "Storage beyond Azure Disks.",
  ),
  ...serviceFields,
});

export type PlatformSettings = z.output<typeof platformSchema>;
