// The mesh that AKS runs, as a property of the cluster.
import { RandomId } from "@pulumi/random";
import type { Site } from "../cluster/site";
import type { MeshSettings } from "../settings/managed-mesh";

/** The end of the logical name of the resource that stands for the mesh. */
export const MESH_GUARD_SUFFIX = "-managed-mesh";

export const isManaged = (istio: MeshSettings) => istio.enabled && istio.mode === "managed";

export function serviceMeshProfile(istio: MeshSettings) {
  if (!isManaged(istio)) return { mode: "Disabled" };
  const ingressGateways = [
    { mode: "Internal", enabled: !istio.public },
    { mode: "External", enabled: istio.public },
  ];
  const revisions = [istio.revision, istio.canaryRevision].filter((revision) => revision !== undefined);
  return { mode: "Istio", istio: { revisions, components: { ingressGateways } } };
}

/**
 * Azure deletes Istio's CRDs, and every object of theirs, when the mesh is turned off. To Pulumi that is only an update
 * of the cluster, so a protected resource stands for the mesh, and its deletion stops the preview.
 */
export function guardManagedMesh({ name, parent, settings }: Site): RandomId | undefined {
  if (!isManaged(settings.addons.istio)) return undefined;
  return new RandomId(name + MESH_GUARD_SUFFIX, { byteLength: 1 }, { parent, protect: settings.deletionProtection });
}
