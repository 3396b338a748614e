import type { Rule } from "../rule";
import managedIdentity from "./identity/managed-identity";
import kubernetesVersion from "./upgrades/kubernetes-version";
import autoscalerBounds from "./pools/autoscaler-bounds";
import clusterNamePattern from "./governance/cluster-name-pattern";

export const RULES_BY_TOPIC: Record<string, readonly Rule[]> = {
  "Identity and access": [managedIdentity],
  "Versions and upgrades": [kubernetesVersion],
  "What Azure accepts of a pool": [autoscalerBounds],
  "Names and governance": [clusterNamePattern],
};

export const RULES: readonly Rule[] = Object.values(RULES_BY_TOPIC).flat();
