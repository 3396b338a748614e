// Which add-ons there are, and what their settings come to.
import { KYMA_MODULES, type KymaModuleName } from "../../catalog/charts";
import { userGroupsOf } from "../nodes/groups";
import type { Entrance } from "../services/ingress/classes";
import type { PlatformSettings } from "../settings/platform";

/** The add-on that brings Istio, if one does. */
export function meshNameOf({ addons }: PlatformSettings): "istio" | "kyma" | undefined {
  return (["istio", "kyma"] as const).find((name) => addons[name].enabled);
}

/** Undefined with Knative off. */
export function knativeNetworkOf(settings: PlatformSettings): "istio" | "kourier" | undefined {
  const { enabled, network } = settings.addons.knative;
  return enabled ? (network ?? (meshNameOf(settings) ? "istio" : "kourier")) : undefined;
}

/** Serving's Deployments that call teams' pods. Kyma lets only a pod with a sidecar call another that has one. */
export function knativeSidecarsOf(settings: PlatformSettings): string[] {
  return settings.addons.kyma.enabled && knativeNetworkOf(settings) === "istio" ? ["activator", "autoscaler"] : [];
}

/** Knative's own way in. On Istio it is a second domain on the mesh's load balancer, and with no domain there is none. */
export function knativeEntranceOf(settings: PlatformSettings): Entrance | undefined {
  const [network, mesh] = [knativeNetworkOf(settings), meshNameOf(settings)];
  const { knative } = settings.addons;
  const place = { name: "knative", path: ["addons", "knative"] };
  if (network === "kourier") return { ...place, own: knative };
  if (!network || !mesh || !knative.domain) return undefined;
  const { domain, issuerName, publicDns = settings.addons[mesh].publicDns ?? settings.addons[mesh].public } = knative;
  return { ...place, own: { domain, issuerName, publicDns, public: false, lbAnnotations: {} } };
}

export function addonEntrancesOf(settings: PlatformSettings): Entrance[] {
  const [name, knative] = [meshNameOf(settings), knativeEntranceOf(settings)];
  return [
    ...(name ? [{ name, path: ["addons", name], own: settings.addons[name] }] : []),
    ...(knative ? [knative] : []),
  ];
}

/** The groups that Kyma's pods can land on. They tolerate no taint, and ask for no operating system. */
export function kymaGroupsOf(settings: PlatformSettings, os: "linux" | "windows" = "linux"): string[] {
  return Object.entries(userGroupsOf(settings))
    .filter(([, { nodeOs }]) => nodeOs.startsWith("windows") === (os === "windows"))
    .filter(([, { maxCapacity, spot }]) => maxCapacity > 0 && !spot)
    .filter(([, { taints }]) => taints.every(({ effect }) => effect === "PREFER_NO_SCHEDULE"))
    .map(([name]) => name);
}

/** The address or file of a module's operator. A mirror is laid out as GitHub is, so a proxy of GitHub will do. */
export function kymaManifestOf({ addons: { kyma } }: PlatformSettings, name: KymaModuleName): string {
  const { repository, version, assets } = KYMA_MODULES[name];
  return `${kyma.manifests ? `${kyma.manifests}/${name}` : repository}/releases/download/${version}/${assets.operator}`;
}
