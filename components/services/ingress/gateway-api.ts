import { ConfigFile } from "@pulumi/kubernetes/yaml/v2/configFile";
import * as pulumi from "@pulumi/pulumi";
import { GATEWAY_API } from "../../../catalog/charts";
import { WILDCARD } from "../certificates/wildcard";
import { inCluster, type ServiceContext } from "../context";
import type { IngressClass } from "../hosts";
import { createObject } from "../objects";
import { TRAEFIK_PORTS } from "./traefik-values";

const retain: pulumi.ResourceTransform = ({ props, opts }) => ({ props, opts: { ...opts, retainOnDelete: true } });

/** The CRDs, unless they have another owner. They stay when the setting is turned off, and so do teams' routes. */
export function createGatewayCrds(context: ServiceContext): pulumi.Resource | undefined {
  const { enabled, installCrds = true, manifest } = context.settings.gatewayApi;
  if (!enabled || !installCrds) return undefined;
  const file =
    manifest ?? `${GATEWAY_API.repository}/releases/download/${GATEWAY_API.version}/${GATEWAY_API.assets.crds}`;
  context.created.manifestRules.push({
    apiGroups: ["apiextensions.k8s.io", "admissionregistration.k8s.io"],
    resources: ["customresourcedefinitions", "validatingadmissionpolicies", "validatingadmissionpolicybindings"],
    verbs: ["get"],
  });
  // A transform, as older engines do not pass `retainOnDelete` on to children. Under mocks no engine could call it.
  const transforms = pulumi.runtime.getEngine() ? [retain] : undefined;
  return new ConfigFile(`${context.name}-gateway-api`, { file }, { ...inCluster(context, []), transforms });
}

/** A Gateway that any namespace's routes may attach to. HTTP needs no listener: Traefik redirects it. */
export function createGateway(context: ServiceContext, { name, release }: IngressClass): void {
  const listener = {
    name: "https",
    protocol: "HTTPS",
    port: TRAEFIK_PORTS.https,
    tls: { mode: "Terminate", certificateRefs: [{ name: WILDCARD }] },
    allowedRoutes: { namespaces: { from: "All" } },
  };
  const metadata = { name, namespace: release.ref.namespace };
  const spec = { gatewayClassName: name, listeners: [listener] };
  createObject(context, { apiVersion: "gateway.networking.k8s.io/v1", kind: "Gateway", metadata, spec }, [release]);
}
