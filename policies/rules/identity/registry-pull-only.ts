import type { Subject } from "../../model/cluster";
import type { Estate } from "../../model/estate";
import { principalsOf, roleAmong } from "../../model/roles";
import { defineRule } from "../../rule";

function isOfNodes(assignment: Subject, estate: Estate): boolean {
  const kubelets = estate.clusters.flatMap(({ resource }) => [
    resource,
    ...estate.sourcesOf(resource, "identityProfile"),
  ]);
  return principalsOf(assignment, estate).some((principal) => kubelets.includes(principal));
}

function isOnRegistry({ resource, fields }: Subject, estate: Estate): boolean {
  const isOwnRegistry = estate.sourcesOf(resource, "scope").some(({ kind }) => kind === "registry");
  return isOwnRegistry || /\/registries\//i.test(fields.known("scope") ?? "");
}

export default defineRule({
  name: "registry-pull-only",
  summary: "Nodes can only pull from a registry.",
  reason: "Any pod can borrow its node's identity, and with push rights could replace the images that others run.",
  remedy: "Give the kubelet identity AcrPull, and nothing more, on the registry.",
  severity: "high",
  levels: { baseline: "advisory", production: "mandatory" },
  peers: ["aks-acr-readonly-access"],
  judges: ["roleAssignment"],
  reads: "stack",
  appliesTo: (assignment, { estate }) =>
    isOfNodes(assignment, estate) &&
    (roleAmong(assignment, ["AcrPull", "AcrPush"]) !== undefined || isOnRegistry(assignment, estate)),
  check(assignment) {
    const role = roleAmong(assignment, ["AcrPush", "Contributor", "Owner"]);
    return role && `it gives the nodes ${role}`;
  },
});
