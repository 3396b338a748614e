import { isDeepStrictEqual } from "node:util";
import { CHARTS } from "../../../catalog/charts";
import { addonEntrancesOf, knativeNetworkOf, kymaGroupsOf, meshNameOf } from "../../addons/choices";
import { isManaged } from "../../addons/managed-mesh";
import { FIXED_ADDRESS } from "../../services/ingress/balancer";
import { addons as addonsSchema } from "../addons";
import type { PlatformSettings } from "../platform";
import { at, type Problems, runChecks, valueAt } from "../problems";
import { ADDON_SPEC_CHECKS } from "./addon-specs";
import { rangeFault } from "./managed-mesh";

type Name = keyof PlatformSettings["addons"];

const DEFAULTS = addonsSchema.parse({});
const NAMED_ADDRESS = "service.beta.kubernetes.io/azure-pip-name";
const BALANCER_KEYS = ["public", "lbSourceCidrs", "lbSubnetName", "lbAnnotations", "wildcardDnsSuffix"];

/** Kyma states no range of its own, and brings an Istio of the same minor as the pinned one. */
const PRODUCTS = {
  istio: { title: `Istio ${CHARTS.istiod.appVersion}`, chart: CHARTS.istiod },
  knative: { title: `Knative ${CHARTS["knative-operator"].appVersion}`, chart: CHARTS["knative-operator"] },
  kyma: { title: "Kyma's Istio", chart: CHARTS.istiod },
};

/** Those of the keys that are not at their defaults. */
function given({ addons }: PlatformSettings, name: Name, keys = Object.keys(addons[name])): string[] {
  return keys.filter((key) => !isDeepStrictEqual(valueAt(addons, [name, key]), valueAt(DEFAULTS, [name, key])));
}

function ignored(platform: PlatformSettings, name: Name, keys: string[], why: string): Problems {
  return given(platform, name, keys).map((key) => ({ path: ["addons", name, key], message: `has no effect ${why}` }));
}

function switchedOff(platform: PlatformSettings, name: Name): Problems {
  const keys = platform.addons[name].enabled ? "" : given(platform, name).join(", ");
  return at(
    ["addons", name, "enabled"],
    keys && `must be true for the rest to have an effect. Set it, or remove ${keys}`,
  );
}

function kubernetesRange({ addons, clusterVersion }: PlatformSettings, name: Name): Problems {
  const { title, chart } = PRODUCTS[name];
  if (!addons[name].enabled || !chart.kubernetes || (name === "istio" && isManaged(addons.istio))) return [];
  const fault = rangeFault(title, chart.kubernetes, clusterVersion);
  return at(["addons", name], fault && `${fault}. Choose a version in that range, or do without it`);
}

function everyAddon(platform: PlatformSettings): Problems {
  const names = Object.keys(PRODUCTS) as Name[];
  return names.flatMap((name) => [...runChecks([switchedOff, kubernetesRange], platform, name)]);
}

function twoOwners({ addons }: PlatformSettings): Problems {
  const hasTwo = addons.kyma.enabled && addons.istio.enabled;
  return at(["addons", "kyma"], hasTwo && "brings its own Istio, and a cluster can have only one. Remove addons.istio");
}

function* helmSettings(platform: PlatformSettings): Problems {
  const { istio } = platform.addons;
  if (isManaged(istio)) {
    const keys = ["values", "gatewayValues", "resourceOverrides"];
    yield* ignored(platform, "istio", keys, "on the managed mesh, whose pods are AKS's. Remove it");
  } else if (istio.enabled && "service" in istio.gatewayValues) {
    const message = "has no effect: the Service is made outside Helm. Use lbAnnotations";
    yield { path: ["addons", "istio", "gatewayValues", "service"], message };
  }
}

/** AKS gives its gateway an address before ours are applied, and Pulumi would go on with that one. */
function* managedAddress({ addons: { istio } }: PlatformSettings): Problems {
  if (!isManaged(istio) || FIXED_ADDRESS in istio.lbAnnotations) return;
  const message = `moves the managed gateway after its address is read. Give the new one in lbAnnotations, as ${FIXED_ADDRESS}`;
  yield* at(["addons", "istio", "lbSubnetName"], istio.lbSubnetName !== undefined && message);
  yield* at(["addons", "istio", "lbAnnotations", NAMED_ADDRESS], NAMED_ADDRESS in istio.lbAnnotations && message);
}

function* knativeOnIstio(platform: PlatformSettings): Problems {
  if (knativeNetworkOf(platform) !== "istio") return;
  const mesh = meshNameOf(platform);
  if (!mesh) {
    yield* at(["addons", "knative", "network"], "needs addons.istio or addons.kyma. Enable one, or use kourier");
    return;
  }
  yield* ignored(
    platform,
    "knative",
    BALANCER_KEYS,
    `on Istio, whose load balancer it shares. Set it in addons.${mesh}`,
  );
  if (platform.addons.knative.domain) return;
  const why = `on Istio with no domain of its own. Set it in addons.${mesh}`;
  yield* ignored(platform, "knative", ["publicDns", "issuerName"], why);
}

/** Each add-on's record claims every name below its domain. */
function* sharedDomains(platform: PlatformSettings): Problems {
  const entrances = addonEntrancesOf(platform);
  for (const entrance of entrances) {
    const first = entrances.find(({ own }) => own.domain && own.domain === entrance.own.domain);
    if (!first || first === entrance) continue;
    const remedy = knativeNetworkOf(platform) === "istio" ? "Leave it out to share that one" : "Choose another";
    yield* at([...entrance.path, "domain"], `is the domain of addons.${first.name} already. ${remedy}`);
  }
}

function kymaNodes(platform: PlatformSettings): Problems {
  const isHomeless = platform.addons.kyma.enabled && kymaGroupsOf(platform).length === 0;
  return at(
    ["addons", "kyma"],
    isHomeless && "needs a Linux node group with no taints: its pods tolerate none. Add one",
  );
}

function kymaBesideWindows(platform: PlatformSettings): Problems {
  const open = platform.addons.kyma.enabled ? kymaGroupsOf(platform, "windows").join(", ") : "";
  return at(
    ["addons", "kyma"],
    open && `has Linux pods that could land on Windows nodes, and never start. Add a NO_SCHEDULE taint to ${open}`,
  );
}

function kymaManifests({ addons: { kyma } }: PlatformSettings): Problems {
  return at(
    ["addons", "kyma", "manifests"],
    /\.ya?ml$|\/releases\/download(\/|$)/i.test(kyma.manifests ?? "") &&
      "must be the folder or address above every `<module>/releases/download/<version>/<file>`, not one of those",
  );
}

export const ADDON_CHECKS = [
  ...[everyAddon, twoOwners, helmSettings, managedAddress, knativeOnIstio, sharedDomains],
  ...[kymaNodes, kymaBesideWindows, kymaManifests, ...ADDON_SPEC_CHECKS],
];
