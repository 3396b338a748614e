import type { ValidateClusterOptions, ValidationReport } from "./types";

export type { NetworkLayer, Product } from "../../catalog/requirements";
export { ConnectionError, type ConnectionFailure } from "../kubernetes/connection-error";
export type { Kubeconfig, KubeconfigFile } from "../kubernetes/kubeconfig";
export type {
  CheckId,
  CheckResult,
  CheckStatus,
  Requirements,
  ValidateClusterOptions,
  ValidationReport,
} from "./types";

/**
 * Says whether a cluster can run, and is running, the platform, Istio, Knative or Kyma. It changes nothing.
 * A problem in the cluster is a failed check in the report.
 * @throws ConnectionError when the server cannot be reached or logged in to, and an Error for a bad option.
 */
export async function validateCluster(options: ValidateClusterOptions): Promise<ValidationReport> {
  // Programs that only deploy never load the checks.
  const { createValidator } = await import("./validator.js");
  return createValidator(options)();
}
