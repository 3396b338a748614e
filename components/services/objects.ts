import { CustomResource } from "@pulumi/kubernetes/apiextensions/customResource";
import type * as pulumi from "@pulumi/pulumi";
import { inCluster, type Needs, platformLabel, type ServiceContext } from "./context";

/** A Kubernetes object as YAML would have it, except that its namespace may be one that we create. */
export interface Manifest {
  apiVersion: string;
  kind: string;
  metadata: {
    name: string;
    namespace?: KubernetesObject | string;
    labels?: Record<string, string>;
    annotations?: Record<string, pulumi.Input<string>>;
  };
  [field: string]: unknown;
}

/** An object of any kind. One class serves them all, since each of the SDK's own would add to the time to load. */
export class KubernetesObject extends CustomResource {
  declare readonly status: pulumi.Output<unknown>;
  /** Its identity in Kubernetes, as plain text. */
  readonly ref: { apiVersion: string; kind: string; name: string; namespace: string | undefined };

  constructor(context: ServiceContext, manifest: Manifest, needs: Needs, opts?: pulumi.CustomResourceOptions) {
    const { apiVersion, kind, metadata } = manifest;
    const home = typeof metadata.namespace === "object" ? metadata.namespace : undefined;
    const namespace = home?.ref.name ?? (metadata.namespace as string | undefined);
    const labels = { ...platformLabel(context.settings), ...metadata.labels };
    super(
      [context.name, namespace, metadata.name].filter(Boolean).join("-"),
      { ...manifest, metadata: { ...metadata, namespace, labels }, status: undefined },
      {
        ...inCluster(context, [home, ...needs]),
        ...(kind === "Secret" && { additionalSecretOutputs: ["data", "stringData"] }),
        ...opts,
      },
    );
    this.ref = { apiVersion, kind, name: metadata.name, namespace };
  }
}

export type Namespace = KubernetesObject;

/** Creates an object after its namespace and whatever else it needs, such as the release that holds its CRD. */
export function createObject(
  context: ServiceContext,
  manifest: Manifest,
  needs: Needs = [],
  opts?: pulumi.CustomResourceOptions,
): KubernetesObject {
  const object = new KubernetesObject(context, manifest, needs, opts);
  context.created.objects.push(object);
  return object;
}

export type PodSecurityLevel = "restricted" | "baseline" | "privileged";

/** A namespace that enforces a Pod Security level. Pods that mount the host's files need `privileged`. */
export function createNamespace(
  context: ServiceContext,
  name: string,
  level: PodSecurityLevel,
  labels: Record<string, string> = {},
): Namespace {
  const metadata = { name, labels: { "pod-security.kubernetes.io/enforce": level, ...labels } };
  return createObject(context, { apiVersion: "v1", kind: "Namespace", metadata });
}
