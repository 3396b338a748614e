import { parse } from "yaml";
import { NETWORK_LAYERS, type NetworkLayer } from "../../../catalog/requirements";
import { type Checks, fail, type Finding, pass, type Round, skip, warn, worstOf } from "../check";
import { controlPlanes, ingressGateways } from "../find/istio";
import {
  CONTOUR_PROXIES,
  GATEWAY_CLASSES,
  glooServices,
  knativeConfig,
  knativeControllers,
  knativeDeployments,
  kourierServices,
  networkLayer,
} from "../find/knative";
import { judgeCrds } from "../installation";
import { appLabel, isTrue, type KubeObject, type Labels, type Service, withReason } from "../objects";
import { judgeGateway, podsBehind, SERVICES } from "../workloads";
import { knativeNeedsIstio } from "./istio";

/** Knative routes outside traffic through one gateway, and traffic within the cluster through another. */
type Side = "external" | "local";

interface Layer {
  /** Fails when what the layer builds on is not there. */
  foundation?: (round: Round) => Promise<Finding | undefined>;
  gateway: (round: Round, side: Side) => Promise<Finding>;
}

const API_GATEWAYS = "gateway.networking.k8s.io/v1/gateways";
const COMES_WITH_KNATIVE = skip("It comes with Knative Serving, which is not installed");

const UNKNOWN_LAYER = warn(
  `The ingress class in config-network is none of ${NETWORK_LAYERS.join(", ")}`,
  "Correct it, or check that layer with its own tools.",
);

const isInstalled = async (round: Round) => (await knativeControllers(round)).length > 0;

function judgeService(round: Round, name: string, service: Service | undefined): Promise<Finding> | Finding {
  if (service) return judgeGateway(round, service);
  return fail(`The gateway's Service ${name} is missing`, "Install the gateway, or name yours in Knative's settings.");
}

/** The gateways that a ConfigMap lists for one side, as YAML. */
function listedGateways<Entry>(config: Labels, side: Side): Entry[] {
  return (parse(config[`${side}-gateways`] ?? "") as Entry[] | null) ?? [];
}

interface IstioGateway {
  namespace: string;
  name: string;
  /** A host name: `<service>.<namespace>.svc.cluster.local`. */
  service: string;
}

function istioGateways(config: Labels, side: Side): IstioGateway[] {
  const prefix = side === "external" ? "gateway" : "local-gateway";
  const olderForm = Object.entries(config).flatMap(([key, service = ""]) => {
    const [start, ...rest] = key.split(".");
    const [name = "", namespace = "knative-serving"] = rest.reverse();
    return start === prefix && name !== "mesh" ? { namespace, name, service } : [];
  });
  const configured = [...listedGateways<IstioGateway>(config, side), ...olderForm];
  if (configured.length > 0) return configured;
  const [name, service] =
    side === "external"
      ? ["knative-ingress-gateway", "istio-ingressgateway"]
      : ["knative-local-gateway", "knative-local-gateway"];
  return [{ namespace: "knative-serving", name, service: `${service}.istio-system` }];
}

async function judgeIstioGateway(round: Round, { namespace, name, service: host }: IstioGateway): Promise<Finding> {
  const [serviceName = "", serviceNamespace = namespace] = host.split(".");
  const [service, gateway] = await Promise.all([
    round.reader.get<Service>(SERVICES, serviceName, serviceNamespace),
    round.reader.get<KubeObject<{ selector?: Labels }>>("networking.istio.io/v1/gateways", name, namespace),
  ]);
  const finding = await judgeService(round, `${serviceNamespace}/${serviceName}`, service);
  if (!service || finding.status === "fail") return finding;
  if (!gateway) return fail(`The Istio Gateway ${namespace}/${name} is missing`, "Install Knative's net-istio again.");
  const selector = gateway.spec?.selector;
  if (!selector || (await podsBehind(round, service, selector)).length > 0) return finding;
  return fail(
    `The Istio Gateway ${namespace}/${name} selects no pod in ${serviceNamespace}`,
    "Give it the gateway pods' `istio` label, under `spec.ingress.istio` in the KnativeServing.",
  );
}

/** Before Knative is installed, all that it needs is a gateway with the label that its own Gateways will select. */
async function judgeIstioBeforehand(round: Round): Promise<Finding> {
  const gateways = await ingressGateways(round);
  if (gateways.length === 0) return skip("Istio has no ingress gateway");
  if (gateways.some(({ spec }) => spec?.selector?.istio === "ingressgateway")) {
    return pass("A gateway has the label istio=ingressgateway, which Knative selects");
  }
  return warn(
    "No gateway has the label istio=ingressgateway, which Knative selects by default",
    "Name your gateway's label under `spec.ingress.istio` in the KnativeServing, and its Service in config-istio.",
  );
}

const LAYERS: Record<NetworkLayer, Layer> = {
  istio: {
    async foundation(round) {
      if ((await controlPlanes(round)).length > 0 || !(await knativeNeedsIstio(round))) return undefined;
      return fail("Knative has no network layer", "Install Istio, or name another layer with --network.");
    },
    async gateway(round, side) {
      if (!(await isInstalled(round))) return side === "local" ? COMES_WITH_KNATIVE : judgeIstioBeforehand(round);
      const gateways = istioGateways(await knativeConfig(round, "config-istio"), side);
      return worstOf(await Promise.all(gateways.map((gateway) => judgeIstioGateway(round, gateway))));
    },
  },
  kourier: {
    async gateway(round, side) {
      const name = side === "external" ? "kourier" : "kourier-internal";
      const service = (await kourierServices(round)).find(({ metadata }) => metadata.name === name);
      return (service ?? (await isInstalled(round))) ? judgeService(round, name, service) : COMES_WITH_KNATIVE;
    },
  },
  contour: {
    foundation: (round) => judgeCrds(round, [CONTOUR_PROXIES], "Install Contour."),
    async gateway(round, side) {
      const { visibility = "" } = await knativeConfig(round, "config-contour");
      const configured = parse(visibility) as Partial<Record<string, { service?: string }>> | null;
      const name =
        side === "external"
          ? (configured?.ExternalIP?.service ?? "contour-external/envoy")
          : (configured?.ClusterLocal?.service ?? "contour-internal/envoy");
      const [namespace, service = ""] = name.split("/");
      return judgeService(round, name, await round.reader.get<Service>(SERVICES, service, namespace));
    },
  },
  gloo: {
    async gateway(round, side) {
      const name = side === "external" ? "knative-external-proxy" : "knative-internal-proxy";
      const service = (await glooServices(round)).find(({ metadata }) => metadata.labels?.gloo === name);
      return judgeService(round, name, service);
    },
  },
  "gateway-api": {
    async foundation(round) {
      const resources = [GATEWAY_CLASSES, API_GATEWAYS, "gateway.networking.k8s.io/v1/httproutes"] as const;
      const crds = await judgeCrds(round, resources, "Install the Gateway API's standard CRDs.");
      const classes = await round.reader.list(GATEWAY_CLASSES);
      if (crds.status !== "pass" || classes.some((found) => isTrue(found, "Accepted"))) return crds;
      return fail("No GatewayClass is accepted", "Install a Gateway API controller, and see that it runs.");
    },
    async gateway(round, side) {
      if (!(await isInstalled(round))) return skip("Knative Serving, which names it, is not installed");
      const [listed] = listedGateways<{ gateway: string }>(await knativeConfig(round, "config-gateway"), side);
      const name = listed?.gateway ?? `istio-system/knative-${side === "local" ? "local-" : ""}gateway`;
      const [namespace, gatewayName = ""] = name.split("/");
      const gateway = await round.reader.get(API_GATEWAYS, gatewayName, namespace);
      if (!gateway) return fail(`The Gateway ${name} is missing`, "Create it, or name yours in config-gateway.");
      if (isTrue(gateway, "Programmed")) return pass(`The Gateway ${name} is programmed`);
      return fail(`Not programmed: ${withReason(gateway, "Programmed")}`, "`kubectl describe gateway` shows why.");
    },
  },
};

async function checkNetwork(round: Round) {
  const layer = await networkLayer(round);
  if (!layer) return UNKNOWN_LAYER;
  const foundation = await LAYERS[layer].foundation?.(round);
  if (foundation?.status === "fail") return foundation;
  // Gloo reads Knative's Ingresses itself. Every other layer has a controller beside Serving's.
  const adapter = `net-${layer}`;
  const hasAdapter =
    layer === "gloo" || (await knativeDeployments(round)).some((d) => appLabel(d, "component") === adapter);
  if (hasAdapter || !(await isInstalled(round))) return pass(`The network layer is ${layer}`);
  return fail(
    `The network layer is ${layer}, and its controller ${adapter} is not installed`,
    "Enable it under `spec.ingress` in the KnativeServing, or set `ingress-class` in config-network to the layer that you run.",
  );
}

const checkGateway = (side: Side) => async (round: Round) => {
  const layer = await networkLayer(round);
  return layer ? LAYERS[layer].gateway(round, side) : skip("The network layer is not known");
};

export const networkChecks: Checks = {
  "knative.network": checkNetwork,
  "knative.ingress-gateway": checkGateway("external"),
  "knative.local-gateway": checkGateway("local"),
};
