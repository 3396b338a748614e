// What the add-ons' pods ask for.
import { KNATIVE_DEPLOYMENTS } from "../../catalog/knative";
import { ingressGroupsOf, replicasOf } from "../services/ingress/classes";
import { type Size, size, sizesOf, type Workload } from "../services/sizing";
import type { PlatformSettings } from "../settings/platform";
import { knativeNetworkOf, knativeSidecarsOf } from "./choices";

export const ISTIO_SIZES = { istiod: size(250, 1024, 2000), gateway: size(100, 512, 2000) };
export const KNATIVE_OPERATOR_SIZES = { operator: size(100, 512), webhook: size(50, 128) };

/** Istio's and Knative's webhooks fail closed, so one pod must answer while the other's node is drained. */
export const REPLICAS = 2;

const pods = (name: string, replicas: Workload["replicas"], container: Size): Workload => ({
  name,
  replicas,
  containers: [container],
});

function istioWorkloads(settings: PlatformSettings): Workload[] {
  const { enabled, mode, canaryRevision, resourceOverrides } = settings.addons.istio;
  if (!enabled) return [];
  if (mode === "managed") {
    // Allowances: the defaults of Istio's charts, at AKS's two replicas for each revision.
    const replicas = canaryRevision ? 4 : 2;
    return [pods("AKS's istiod", replicas, size(500, 2048)), pods("AKS's Istio gateway", replicas, size(100, 128))];
  }
  const { istiod, gateway } = sizesOf(ISTIO_SIZES, resourceOverrides);
  const hasIngressNodes = ingressGroupsOf(settings, {}).length > 0;
  const gateways = hasIngressNodes ? [] : [pods("istio-ingressgateway", replicasOf(settings, {}).min, gateway)];
  return [pods("istiod", REPLICAS, istiod), ...gateways];
}

function knativeWorkloads(settings: PlatformSettings): Workload[] {
  const network = knativeNetworkOf(settings);
  if (!network) return [];
  return [
    pods("knative-operator", 1, KNATIVE_OPERATOR_SIZES.operator),
    pods("knative-operator-webhook", 1, KNATIVE_OPERATOR_SIZES.webhook),
    ...[...KNATIVE_DEPLOYMENTS.serving, ...KNATIVE_DEPLOYMENTS[network]].map(({ name, cpu, memory }) =>
      pods(`Knative's ${name}`, REPLICAS, size(cpu, memory)),
    ),
    ...knativeSidecarsOf(settings).map((name) => pods(`the sidecar of Knative's ${name}`, REPLICAS, size(10, 192))),
  ];
}

/** Those of their pods that run on the system nodes. Of Kyma's, only its network plugin does. */
export function addonWorkloads(settings: PlatformSettings): Workload[] {
  const kyma = settings.addons.kyma.enabled ? [pods("Kyma's istio-cni-node", "each-node", size(100, 512))] : [];
  return [...istioWorkloads(settings), ...knativeWorkloads(settings), ...kyma];
}
