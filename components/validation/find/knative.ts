import { NETWORK_LAYERS, type NetworkLayer } from "../../../catalog/requirements";
import { type Round, shared } from "../check";
import { versionIn } from "../installation";
import { appLabel, type ConfigMap, type Labels, type Service, type Workload } from "../objects";
import { DEPLOYMENTS, SERVICES } from "../workloads";
import { controlPlanes } from "./istio";

export const GATEWAY_CLASSES = "gateway.networking.k8s.io/v1/gatewayclasses";
export const CONTOUR_PROXIES = "projectcontour.io/v1/httpproxies";

/** Serving's Deployments, with those of its network layer. */
export const knativeDeployments = shared(({ reader }) =>
  reader.list<Workload>(DEPLOYMENTS, { labelSelector: "app.kubernetes.io/name=knative-serving" }),
);

/** Knative's images are digests, so its version is in a label. */
export async function knativeControllers(round: Round) {
  return (await knativeDeployments(round))
    .filter((deployment) => appLabel(deployment, "component") === "controller")
    .map((deployment) => ({ deployment, version: versionIn(appLabel(deployment, "version")) }));
}

/** One of Serving's ConfigMaps. It has nothing in it before Serving is installed. */
export async function knativeConfig(round: Round, name: string): Promise<Labels> {
  const [controller] = await knativeControllers(round);
  const namespace = controller?.deployment.metadata.namespace ?? "knative-serving";
  return (await round.reader.get<ConfigMap>("v1/configmaps", name, namespace))?.data ?? {};
}

export const kourierServices = shared(({ reader }) =>
  reader.list<Service>(SERVICES, { labelSelector: "networking.knative.dev/ingress-provider=kourier" }),
);

export const glooServices = shared(({ reader }) =>
  reader.list<Service>(SERVICES, { labelSelector: "gloo in (knative-external-proxy,knative-internal-proxy)" }),
);

/**
 * The layer that was asked for, or the one that Serving is set to, or else one that the cluster has.
 * It is undefined when Serving is set to a layer that is not known here.
 */
export const networkLayer = shared(async (round): Promise<NetworkLayer | undefined> => {
  if (round.options.network) return round.options.network;
  const config = await knativeConfig(round, "config-network");
  const ingressClass = config["ingress-class"] ?? config["ingress.class"];
  if (ingressClass)
    return NETWORK_LAYERS.find((name) => ingressClass.trim() === `${name}.ingress.networking.knative.dev`);
  // Istio is Knative's own default.
  if ((await knativeControllers(round)).length > 0 || (await controlPlanes(round)).length > 0) return "istio";
  if ((await kourierServices(round)).length > 0) return "kourier";
  if ((await glooServices(round)).length > 0) return "gloo";
  if (await round.reader.serves(CONTOUR_PROXIES)) return "contour";
  return (await round.reader.list(GATEWAY_CLASSES)).length > 0 ? "gateway-api" : "istio";
});
