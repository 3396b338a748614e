// The classic `azure` provider's inputs under ARM's names, as far as the count, name, version, identity and network policy rules read.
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
    scaleSetPriority: props.priority,
    nodeLabels: props.nodeLabels,
    nodeTaints: props.nodeTaints,
    osType: props.osType,
    orchestratorVersion: props.orchestratorVersion,
  };
}

export function classicCluster(props: Json): Json {
  const { defaultNodePool: pool, servicePrincipal: principal } = props;
  return {
    name: props.name,
    resourceGroupName: props.resourceGroupName,
    location: props.location,
    dnsPrefix: props.dnsPrefix,
    nodeResourceGroup: props.nodeResourceGroup,
    kubernetesVersion: props.kubernetesVersion,
    currentKubernetesVersion: props.currentKubernetesVersion,
    networkProfile: props.networkProfile,
    supportPlan: props.supportPlan,
    identity: props.identity,
    servicePrincipalProfile: isObject(principal) ? { ...principal, secret: principal.clientSecret } : principal,
    agentPoolProfiles: isObject(pool) ? [{ ...classicPool(pool), mode: "System" }] : pool,
  };
}
