// The classic `azure` provider's inputs under ARM's names, as far as the count, name, version and identity rules read.
import { isObject, type Json } from "./fields";

export function classicPool(props: Json): Json {
  return {
    name: props.name,
    kubernetesClusterId: props.kubernetesClusterId,
    // Version 6 of the provider renamed the switch.
    enableAutoScaling: props.autoScalingEnabled ?? props.enableAutoScaling,
    count: props.nodeCount,
    minCount: props.minCount,
    maxCount: props.maxCount,
    mode: props.mode,
    osType: props.osType,
    orchestratorVersion: props.orchestratorVersion,
  };
}

export function classicCluster(props: Json): Json {
  const pool = props.defaultNodePool;
  return {
    name: props.name,
    resourceGroupName: props.resourceGroupName,
    location: props.location,
    dnsPrefix: props.dnsPrefix,
    nodeResourceGroup: props.nodeResourceGroup,
    kubernetesVersion: props.kubernetesVersion,
    supportPlan: props.supportPlan,
    identity: props.identity,
    servicePrincipalProfile: props.servicePrincipal,
    agentPoolProfiles: isObject(pool) ? [{ ...classicPool(pool), mode: "System" }] : pool,
  };
}
