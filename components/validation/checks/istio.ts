import { intersects } from "semver";
import { asksFor, type Checks, fail, mustRun, pass, type Round, some, warn, worstOf } from "../check";
import { type ControlPlane, controlPlanes, ingressGateways } from "../find/istio";
import { networkLayer } from "../find/knative";
import { checkCrds, type Component, judgeAbsence, judgeVersion, whenInstalled } from "../installation";
import { nameOf } from "../objects";
import { judgeGateway, judgeWorkloads } from "../workloads";
import { KYMA_ISTIOS } from "./kyma";

/** Knative needs Istio beforehand, unless the two are about to be installed together. */
export async function knativeNeedsIstio(round: Round): Promise<boolean> {
  const comesWithIt = round.options.pre && asksFor(round, "istio", "kyma");
  return asksFor(round, "knative") && !comesWithIt && (await networkLayer(round)) === "istio";
}

export const istio: Component = {
  title: "Istio",
  crds: [
    "networking.istio.io/v1/virtualservices",
    "networking.istio.io/v1/gateways",
    "networking.istio.io/v1/destinationrules",
    "networking.istio.io/v1/serviceentries",
    "security.istio.io/v1/authorizationpolicies",
    "security.istio.io/v1/peerauthentications",
  ],
  find: controlPlanes,
  isRequired: (round) => mustRun(round, "istio", "kyma") || knativeNeedsIstio(round),
  howToInstall: "Set `addons.istio` (Kyma brings its own), or for Knative name another layer with --network.",
};

async function checkInstalled(round: Round) {
  const deployments = (await controlPlanes(round)).map((plane) => plane.deployment);
  if (deployments.length === 0) return judgeAbsence(round, istio);
  return judgeWorkloads(round, deployments, `Istio is ready: ${some(deployments.map(nameOf))}`);
}

function judgePlane({ deployment, version, image, isAddOn, revision }: ControlPlane, range: string) {
  const where = nameOf(deployment);
  // The add-on's revision gives the minor version, which can be enough to fail and is never enough to pass.
  const release = isAddOn ? /^asm-(\d+)-(\d+)$/.exec(revision)?.slice(1).join(".") : undefined;
  const known = version ?? (release && !intersects(`${release}.x`, range) ? `${release}.x` : undefined);
  return judgeVersion({ title: "Istio", where, version: known, evidence: `the image ${image}` }, range);
}

async function checkVersion(round: Round) {
  return worstOf((await controlPlanes(round)).map((plane) => judgePlane(plane, round.options.requirements.istio)));
}

const [ADD_ON, KYMA] = ["the AKS add-on", "Kyma"];

function ownerOf({ isAddOn, deployment: { metadata } }: ControlPlane, hasKymaModule: boolean): string {
  if (isAddOn) return ADD_ON;
  if (metadata.annotations?.["meta.helm.sh/release-name"]) return "Helm";
  return hasKymaModule || metadata.labels?.["kyma-project.io/module"] ? KYMA : "istioctl or plain manifests";
}

async function checkOwner(round: Round) {
  const [planes, modules] = await Promise.all([controlPlanes(round), round.reader.list(KYMA_ISTIOS)]);
  const owners = new Set(planes.map((plane) => ownerOf(plane, modules.length > 0)));
  const wantsKyma = asksFor(round, "kyma") || modules.length > 0;
  const others = [...owners].filter((owner) => owner !== KYMA);
  if (wantsKyma && others.length > 0) {
    return fail(
      `Kyma installs its own Istio, and this cluster has one from ${others.join(" and ")}`,
      "Remove that Istio first, or do without Kyma. Kyma's module would overwrite it.",
    );
  }
  const message = `Istio is installed by ${[...owners].join(" and by ")}`;
  if (owners.size === 1 || !owners.has(ADD_ON)) return pass(message);
  return fail(message, "Remove one: the AKS add-on cannot share a cluster with another Istio.");
}

async function checkGateway(round: Round) {
  const gateways = await ingressGateways(round);
  if (gateways.length > 0) return worstOf(await Promise.all(gateways.map((gateway) => judgeGateway(round, gateway))));
  // A mesh works without one.
  const isNeeded = mustRun(round, "kyma") || (await knativeNeedsIstio(round));
  return (isNeeded ? fail : warn)(
    "Istio has no ingress gateway",
    "Install Istio's gateway chart as istio-ingressgateway, or for the add-on run `az aks mesh enable-ingress-gateway`.",
  );
}

export const istioChecks: Checks = {
  "istio.installed": checkInstalled,
  "istio.version": whenInstalled(istio, checkVersion),
  "istio.crds": checkCrds(istio),
  "istio.owner": whenInstalled(istio, checkOwner),
  "istio.gateway": whenInstalled(istio, checkGateway),
};
