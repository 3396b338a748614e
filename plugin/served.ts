import { clusterSchema } from "../components/settings/cluster";
import { nodeGroupSchema } from "../components/settings/nodes";
import { platformSchema } from "../components/settings/platform";
import { coreServicesSchema } from "../components/settings/services";
import { workloadIdentitySchema } from "../components/settings/workload-identity";

export const PACKAGE = "aks-platform";

export const tokenOf = (name: string) => `${PACKAGE}:index:${name}`;

/** The components that the plugin serves, each with the schema of its settings. */
export const SERVED = {
  Platform: platformSchema,
  Cluster: clusterSchema,
  NodeGroup: nodeGroupSchema,
  CoreServices: coreServicesSchema,
  WorkloadIdentity: workloadIdentitySchema,
};

export type Served = keyof typeof SERVED;
