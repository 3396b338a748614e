// Changes to a healthy cluster, each with what the checks must then say.
import { BOOTSTRAP_POOL } from "../../../components/nodes/pools";
import type { CheckId, ValidateClusterOptions } from "../../../components/validation";
import type { KubeObject } from "../../sandbox/kube-client";
import * as has from "./installations";
import {
  conditions,
  configMap,
  crd,
  crds,
  deployment,
  gateway,
  namespace,
  node,
  object,
  service,
  storageClass,
} from "./objects";

/** Each check's status and message, as `fail: ...`. `null` is for a check that is not in the report. */
export type Expected = Partial<Record<CheckId, RegExp | null>>;

export interface Change {
  put?: KubeObject[];
  remove?: KubeObject[];
  options?: Partial<ValidateClusterOptions>;
  expect: Expected;
}

const UPGRADE = { upgradeTo: "1.35" };
const BUDGET = (status: object, spec: object = { minAvailable: 1 }) =>
  object("policy/v1 PodDisruptionBudget", "default/db", { spec, status });
const BOOTSTRAP_NODE = node("b", "v1.34.0", true, { "kubernetes.azure.com/agentpool": BOOTSTRAP_POOL });
const REFUSED_PROBE = object("v1 Event", "default/adapter.1", {
  reason: "Unhealthy",
  message: "Readiness probe failed: HTTP probe failed with statuscode: 403",
  involvedObject: { kind: "Pod", namespace: "default", name: "adapter" },
});
const POD = object("v1 Pod", "default/adapter", { spec: { containers: [{ name: "main", image: "example.test/a" }] } });
const certificate = (status: object) => object("cert-manager.io/v1 Certificate", "default/web", { status });
const publicInfo = (...rules: object[]) =>
  object("rbac.authorization.k8s.io/v1 ClusterRole", "system:public-info-viewer", { rules });
export const PUBLIC_INFO = publicInfo({
  nonResourceURLs: ["/healthz", "/livez", "/readyz", "/version"],
  verbs: ["get"],
});
export const NODE = node("a", "v1.34.1");

export const CLUSTER_FAULTS: Record<string, Change> = {
  "an upgrade past the products' ranges": {
    options: { upgradeTo: "1.37", requirements: { kubernetes: { knative: "<1.37" } } },
    expect: {
      "kubernetes.platform": /^fail: The target, Kubernetes 1.37, is outside/,
      "kubernetes.istio": /^fail: .*Istio 1.29 \(>=1.31 <=1.35\)/,
      "kubernetes.knative": /^fail: .*<1.37/,
      "kubernetes.kyma": /^fail/,
      "kubernetes.support": /^pass/,
      "cert-manager.version": /^warn: .*outside the range of cert-manager 1.20.2/,
    },
  },
  "no nodes": { remove: [NODE], expect: { "nodes.ready": /^warn: .*no nodes/, "nodes.skew": /^skip/ } },
  "one node down": {
    put: [node("b", "v1.34.1", false)],
    expect: { "nodes.ready": /^warn: 1 of 2 nodes not ready: b/ },
  },
  "every node down": { remove: [NODE], put: [node("b", "v1.34.1", false)], expect: { "nodes.ready": /^fail/ } },
  "a node three versions behind": { put: [node("b", "v1.31.9")], expect: { "nodes.skew": /^pass/ } },
  "a node that an upgrade would leave four behind": {
    put: [node("b", "v1.31.9")],
    options: UPGRADE,
    expect: { "nodes.skew": /^fail: 1 node \(b\) at v1.31.9: more than 3/ },
  },
  "a node ahead": { put: [node("b", "v1.35.0")], options: UPGRADE, expect: { "nodes.skew": /^fail: .*newer than/ } },
  "a node of no version": { put: [node("b", "")], expect: { "nodes.skew": /^warn/ } },
  "an aggregated API that is down": {
    put: [
      object("apiregistration.k8s.io/v1 APIService", "v1.metrics.example.test", {
        spec: {
          group: "metrics.example.test",
          version: "v1",
          groupPriorityMinimum: 1,
          versionPriority: 1,
          service: { namespace: "default", name: "gone" },
        },
      }),
    ],
    expect: { "apis.aggregated": /^fail: Down: v1.metrics.example.test/ },
  },
  "a webhook that lost its Service": {
    put: [
      has.webhookConfiguration("old.example.test", "example.test", "things", {
        clientConfig: { service: { namespace: "default", name: "gone" } },
      }),
    ],
    expect: { "admission.webhooks": /^fail: .*old.example.test calls default\/gone/ },
  },
  "no default storage class": { remove: [storageClass("default")], expect: { "storage.default": /^warn: No/ } },
  "a balancer with no address": {
    put: [service("default/shop", { app: "shop" }, "pending")],
    expect: { "balancers.address": /^fail: No address yet: default\/shop$/ },
  },
  "health endpoints closed to probes": {
    put: [publicInfo({ nonResourceURLs: ["/version"], verbs: ["get"] })],
    expect: { "aks.health-endpoints": /^fail: .*403 to probes of \/healthz/ },
  },
  "health endpoints opened too far": {
    put: [publicInfo({ nonResourceURLs: ["/healthz", "/livez", "/readyz"], verbs: ["get", "post"] })],
    expect: { "aks.health-endpoints": /^warn: .*post/ },
  },
  "a pod kept unready by a 403": {
    put: [REFUSED_PROBE, POD],
    expect: { "aks.probes": /^fail: .*default\/adapter/ },
  },
  "a 403 from a pod that has gone": { put: [REFUSED_PROBE], expect: { "aks.probes": /^warn/ } },
  "obstacles, with no upgrade in sight": {
    put: [BUDGET({ expectedPods: 1, disruptionsAllowed: 0 }), BOOTSTRAP_NODE],
    expect: { "upgrade.disruption-budgets": /^warn: .*default\/db/, "upgrade.bootstrap-pool": /^warn/ },
  },
  "obstacles before an upgrade": {
    put: [BUDGET({ disruptionsAllowed: 0 }, { maxUnavailable: 0 }), BOOTSTRAP_NODE],
    options: UPGRADE,
    expect: { "upgrade.disruption-budgets": /^fail/, "upgrade.bootstrap-pool": /^fail: .*1 node/ },
  },
  "a budget over no pods": {
    put: [BUDGET({ observedGeneration: 1, disruptionsAllowed: 0 }, { maxUnavailable: 0 })],
    expect: { "upgrade.disruption-budgets": /^pass/ },
  },
  "a fault that is left out on request": {
    put: [BOOTSTRAP_NODE],
    options: { ...UPGRADE, skip: ["upgrade"] },
    expect: { "upgrade.bootstrap-pool": /^skip: Left out/ },
  },
};

export const PLATFORM_FAULTS: Record<string, Change> = {
  "an ingress controller with no ready pod": {
    put: [has.traefik({ ready: 0 })],
    expect: { "platform.installed": /^fail: .*traefik \(0\/1\)/, "platform.ingress": /^fail: .*0\/1/ },
  },
  "some replicas missing": {
    put: [has.traefik({ replicas: 3, ready: 2 })],
    expect: { "platform.installed": /^warn: .*2\/3/ },
  },
  "some replicas missing, when all are asked for": {
    put: [has.traefik({ replicas: 3, ready: 2 })],
    options: { allReplicas: true },
    expect: { "platform.installed": /^fail/ },
  },
  "another team's monitoring": {
    put: [namespace("monitoring"), deployment("monitoring/theirs", {}, { ready: 0 })],
    expect: { "platform.installed": /^pass/ },
  },
  "no ingress class": { remove: [has.INGRESS_CLASS], expect: { "platform.ingress": /^fail: The IngressClass/ } },
  "a storage class missing": {
    remove: [storageClass("azure-disk-premium-ssd-v2-retain")],
    expect: { "platform.storage-classes": /^fail: Missing: azure-disk-premium-ssd-v2-retain$/ },
  },
  "another identity's client ID": {
    put: [has.serviceAccount("other")],
    expect: { "identities.client-ids": /^fail: cert-manager\/cert-manager carries other, and its identity is 0f0e/ },
  },
  "a client ID in capitals": {
    put: [has.serviceAccount(has.CLIENT_ID.toUpperCase())],
    expect: { "identities.client-ids": /^pass/ },
  },
  "no service account": {
    remove: [has.serviceAccount("")],
    expect: { "identities.client-ids": /^fail: .*is missing/ },
  },
  "cert-manager renamed and mirrored": {
    put: [has.certManagerController("mirror.test:5000/certs:v1.21.1", { name: "certs" })],
    expect: { "cert-manager.installed": /^pass/, "cert-manager.version": /^pass: cert-manager 1.21.1/ },
  },
  "cert-manager by digest, with a label": {
    put: [has.certManagerController(`mirror.test:5000/certs@${has.DIGEST}`, { label: "v1.21.1" })],
    expect: { "cert-manager.version": /^pass: .*by its label/ },
  },
  "cert-manager with a tag that its label may not match": {
    put: [has.certManagerController("mirror.test/certs:latest", { label: "v1.21.1" })],
    expect: { "cert-manager.version": /^warn/ },
  },
  "cert-manager without its webhook": {
    remove: [has.CERT_MANAGER_WEBHOOK],
    expect: { "cert-manager.installed": /^fail: .*no webhook/ },
  },
  "an issuer and a certificate that are not ready": {
    put: [
      object("cert-manager.io/v1 ClusterIssuer", "zerossl", {
        status: conditions("Ready", false, "bad\n\u001b[2Jkey"),
      }),
      certificate(conditions("Ready", false, "Issuing")),
    ],
    expect: {
      "cert-manager.issuers": /^fail: Not ready: zerossl \(bad \[2Jkey\)$/,
      "cert-manager.certificates": /^fail: Not ready: default\/web \(Issuing\)$/,
    },
  },
  "a certificate that is ready and expired": {
    put: [certificate({ ...conditions("Ready"), notAfter: "2027-01-01T10:00:00Z" })],
    expect: { "cert-manager.certificates": /^fail: .*expired 2027-01-01/ },
  },
};

const ADD_ON = (image: string, revision = "asm-1-30") => [
  namespace("aks-istio-system"),
  has.istiod(`mcr.microsoft.com/oss/v2/istio/pilot${image}`, `aks-istio-system/istiod-${revision}`),
];
const NO_KYMA = { remove: [has.kymaIstio("")], options: { for: ["istio"] } } satisfies Partial<Change>;
const REGISTRY_ONLY = { mesh: "outboundTrafficPolicy:\n  mode: REGISTRY_ONLY" };
const CLOSED_MESH = [
  configMap("istio-system/istio", REGISTRY_ONLY),
  node("b", "v1.34.1", true, { "kubernetes.azure.com/cluster": "c" }),
];
const excluding = (excludeIPRanges: string) =>
  configMap("istio-system/istio-sidecar-injector", {
    values: JSON.stringify({ global: { proxy: { excludeIPRanges } } }),
  });
const tlsRule = (name: string, host: string, mode: string) =>
  object("networking.istio.io/v1 DestinationRule", `istio-system/${name}`, {
    spec: { host, trafficPolicy: { tls: { mode } } },
  });

export const ISTIO_FAULTS: Record<string, Change> = {
  "a patch too low": {
    put: [has.istiod("docker.io/istio/pilot:1.29.1-distroless")],
    expect: { "istio.version": /^fail: Istio 1.29.1 .* is not >=1.29.2/ },
  },
  "an old revision beside a good one, in another namespace": {
    put: [has.istiod(`mirror.test:5000/pilot:1.27.3@${has.DIGEST}`, "default/istiod-old")],
    expect: { "istio.version": /^fail: Istio 1.27.3 \(default\/istiod-old\)/, "istio.installed": /^pass/ },
  },
  "an old revision scaled to nothing": {
    put: [has.istiod("mirror.test/pilot:1.27.3", "default/istiod-old", { replicas: 0 })],
    expect: { "istio.version": /^pass/, "istio.installed": /^pass/ },
  },
  "istiod down": {
    put: [has.istiod("pilot:1.30.3", undefined, { ready: 0 })],
    expect: { "istio.installed": /^fail: Not ready/ },
  },
  "the AKS add-on": {
    ...NO_KYMA,
    remove: [...NO_KYMA.remove, has.ISTIOD],
    put: ADD_ON(":v1.30.5-3"),
    options: { for: ["istio"], requirements: { istio: ">=1.30.5" } },
    expect: { "istio.version": /^pass: Istio 1.30.5/, "istio.owner": /^pass: .*the AKS add-on$/ },
  },
  "an old add-on by digest": {
    put: ADD_ON(`@${has.DIGEST}`, "asm-1-27"),
    expect: { "istio.version": /^fail: Istio 1.27.x/ },
  },
  "a current add-on by digest": { put: ADD_ON(`@${has.DIGEST}`), expect: { "istio.version": /^warn/ } },
  "the add-on beside another Istio": {
    ...NO_KYMA,
    put: ADD_ON(":v1.30.5-3"),
    expect: { "istio.owner": /^fail: .*add-on/ },
  },
  "only application routing's istiod": {
    remove: [has.ISTIOD],
    put: [namespace("aks-istio-system"), has.istiod("pilot:v1.30.5-3", "aks-istio-system/istiod")],
    expect: { "istio.installed": /^fail: Istio is not installed/, "knative.network": /^fail: .*no network layer/ },
  },
  "Helm's Istio where Kyma is to go": {
    put: [has.istiod("pilot:1.30.3", undefined, { annotations: { "meta.helm.sh/release-name": "istiod" } })],
    options: { for: ["kyma"], pre: true },
    expect: { "istio.owner": /^fail: Kyma installs its own Istio.*Helm/ },
  },
  "no gateway": {
    remove: has.ISTIO_GATEWAY,
    expect: {
      "istio.gateway": /^fail/,
      "knative.ingress-gateway": /^fail: .*is missing/,
      "knative.local-gateway": /^fail: .*selects no workload/,
    },
  },
  "no gateway in a plain mesh": {
    remove: has.ISTIO_GATEWAY,
    options: { for: ["istio"] },
    expect: { "istio.gateway": /^warn/ },
  },
  "a closed mesh on AKS": { put: CLOSED_MESH, expect: { "aks.sidecars": /^fail: .*REGISTRY_ONLY/ } },
  "a closed mesh elsewhere": { put: CLOSED_MESH.slice(0, 1), expect: { "aks.sidecars": /^warn/ } },
  "a closed add-on": {
    put: [...ADD_ON(":v1.30.5-3"), configMap("aks-istio-system/istio-shared-configmap-asm-1-30", REGISTRY_ONLY)],
    expect: { "aks.sidecars": /^fail: aks-istio-system/ },
  },
  "a closed mesh with an entry for the server": {
    put: [
      ...CLOSED_MESH,
      object("networking.istio.io/v1 ServiceEntry", "istio-system/api", { spec: { hosts: ["*.azmk8s.io"] } }),
    ],
    expect: { "aks.sidecars": /^pass/ },
  },
  "a closed mesh that leaves the server out": {
    put: [...CLOSED_MESH, excluding("::1/128, 127.0.0.0/8")],
    expect: { "aks.sidecars": /^pass/ },
  },
  "a closed mesh that leaves something else out": {
    put: [...CLOSED_MESH, excluding("127.9.0.0/16")],
    expect: { "aks.sidecars": /^fail/ },
  },
  "the mesh's TLS for every host": {
    put: [tlsRule("all", "*.local", "ISTIO_MUTUAL")],
    expect: { "aks.sidecars": /^fail: .*istio-system\/all/ },
  },
  "the mesh's TLS for every host but the server": {
    put: [tlsRule("all", "*.local", "ISTIO_MUTUAL"), tlsRule("api", "kubernetes.default.svc.cluster.local", "DISABLE")],
    expect: { "aks.sidecars": /^pass/ },
  },
  "a Kyma module at work": {
    put: [has.kymaIstio("Processing")],
    expect: { "kyma.installed": /^fail: The istio module is Processing/ },
  },
  "a Kyma module with a warning": { put: [has.kymaIstio("Warning")], expect: { "kyma.installed": /^warn/ } },
  "a Kyma module missing": {
    remove: [has.KYMA_API_GATEWAY],
    expect: { "kyma.installed": /^fail: The api-gateway module/ },
  },
};

const KNATIVE_ONLY = { for: ["knative"] } as const;
const onLayer = (layer: string, put: KubeObject[], expect: Expected): Change => ({
  remove: [has.ISTIOD, ...has.ISTIO_GATEWAY],
  put: [has.knativeLayer(layer), has.knativeDeployment(`net-${layer}`), ...put],
  options: KNATIVE_ONLY,
  expect: { "istio.installed": null, ...expect },
});
const bothSides = (pattern: RegExp) => ({ "knative.ingress-gateway": pattern, "knative.local-gateway": pattern });
const WORKS = { "knative.network": /^pass/, ...bothSides(/^pass/) };
const KOURIER = { "networking.knative.dev/ingress-provider": "kourier" };
const GATEWAY_API = [
  ...crds("gateway.networking.k8s.io/v1", "Gateway HTTPRoute"),
  crd("gateway.networking.k8s.io/v1 GatewayClass", "Cluster"),
];
const apiGateway = (name: string, isProgrammed = true) =>
  object("gateway.networking.k8s.io/v1 Gateway", name, { status: conditions("Programmed", isProgrammed) });

export const KNATIVE_FAULTS: Record<string, Change> = {
  "an old Knative": { put: [has.knativeDeployment("controller", "1.19.5")], expect: { "knative.version": /^fail/ } },
  "a Knative of no version": {
    put: [has.knativeDeployment("controller", "devel")],
    expect: { "knative.version": /^warn/ },
  },
  "no activator": {
    remove: [has.knativeDeployment("activator")],
    expect: { "knative.installed": /^fail: .*no activator/ },
  },
  "an operator at work": {
    put: [
      object("operator.knative.dev/v1beta1 KnativeServing", "knative-serving/serving", {
        status: conditions("Ready", false, "Waiting"),
      }),
    ],
    expect: { "knative.installed": /^fail: The operator has not finished/ },
  },
  "Istio before Knative": {
    remove: [...has.KNATIVE_DEPLOYMENTS, has.KNATIVE_LOCAL_GATEWAY],
    options: { ...KNATIVE_ONLY, pre: true },
    expect: {
      "knative.network": /^pass: .*istio/,
      "knative.ingress-gateway": /^pass/,
      "knative.local-gateway": /^skip/,
    },
  },
  "no local gateway": { remove: [has.KNATIVE_LOCAL_GATEWAY], expect: { "knative.local-gateway": /^fail/ } },
  "a Gateway that selects no pod": {
    put: [has.istioGateway("knative-ingress-gateway", "other")],
    expect: { "knative.ingress-gateway": /^fail: .*selects no pod/ },
  },
  "gateways of the user's own, in both forms": {
    put: [
      ...gateway("default/edge", { istio: "edge" }),
      has.istioGateway("edge", "edge"),
      configMap("knative-serving/config-istio", {
        "external-gateways": "- { name: edge, namespace: knative-serving, service: edge.default.svc.cluster.local }",
        "local-gateway.knative-serving.edge": "edge.default.svc.cluster.local",
      }),
    ],
    expect: bothSides(/^pass: default\/edge/),
  },
  "a layer without its controller": {
    put: [has.knativeLayer("kourier")],
    expect: { "knative.network": /^fail: .*net-kourier/ },
  },
  Kourier: onLayer(
    "kourier",
    [...gateway("default/kourier", KOURIER, "ready"), service("default/kourier-internal", KOURIER)],
    WORKS,
  ),
  "Kourier with no address": onLayer("kourier", gateway("default/kourier", KOURIER, "pending"), {
    "knative.ingress-gateway": /^fail: .*no address/,
    "knative.local-gateway": /^fail: .*kourier-internal is missing/,
  }),
  Gloo: onLayer(
    "gloo",
    ["external", "internal"].flatMap((side) => gateway(`default/${side}`, { gloo: `knative-${side}-proxy` })),
    WORKS,
  ),
  "another maker's layer": onLayer("other", [], { "knative.network": /^warn/, ...bothSides(/^skip/) }),
  "Gloo missing": onLayer("gloo", [], bothSides(/^fail/)),
  "Contour missing": onLayer("contour", [], { "knative.network": /^fail: httpproxies/, ...bothSides(/^fail/) }),
  Contour: onLayer(
    "contour",
    [
      crd("projectcontour.io/v1 HTTPProxy"),
      namespace("contour-internal"),
      ...["default", "contour-internal"].flatMap((name) => gateway(`${name}/envoy`, { app: "envoy" })),
      configMap("knative-serving/config-contour", { visibility: "ExternalIP: { service: default/envoy }" }),
    ],
    WORKS,
  ),
  "the Gateway API with no controller": onLayer(
    "gateway-api",
    [...GATEWAY_API, apiGateway("istio-system/knative-gateway", false)],
    {
      "knative.network": /^fail: No GatewayClass/,
      "knative.ingress-gateway": /^fail: Not programmed/,
      "knative.local-gateway": /^fail: .*is missing/,
    },
  ),
  "the Gateway API": onLayer(
    "gateway-api",
    [
      ...GATEWAY_API,
      object("gateway.networking.k8s.io/v1 GatewayClass", "envoy", { status: conditions("Accepted") }),
      ...["default/edge", "istio-system/knative-local-gateway"].map((name) => apiGateway(name)),
      configMap("knative-serving/config-gateway", { "external-gateways": "- gateway: default/edge" }),
    ],
    WORKS,
  ),
};
