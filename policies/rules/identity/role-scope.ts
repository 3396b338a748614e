import { breadthOf, principalsOf, roleAmong } from "../../model/roles";
import { defineRule } from "../../rule";

export default defineRule({
  name: "role-scope",
  summary: "A cluster's and its pods' identities hold no role on a subscription, and DNS roles only on a zone.",
  reason: "A compromised cert-manager or external-dns could otherwise rewrite every domain in reach.",
  remedy: "Assign the role on the zone, subnet or other resource that the identity works on.",
  severity: "high",
  levels: { baseline: "advisory", production: "mandatory" },
  peers: [],
  judges: ["roleAssignment"],
  reads: "stack",
  appliesTo: (assignment, { estate }) =>
    estate.clusters.length + estate.all("federatedCredential").length > 0 &&
    principalsOf(assignment, estate).length > 0,
  check(assignment) {
    const breadth = breadthOf(assignment);
    if (breadth === "resource") return undefined;
    if (breadth === "subscription") return "its scope is a whole subscription or more";
    const role = roleAmong(assignment, ["DNS Zone Contributor", "Private DNS Zone Contributor"]);
    return role && `it gives ${role} on every zone of a resource group`;
  },
});
