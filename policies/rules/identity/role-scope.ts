import { coversGroup, coversSubscription, principalsOf, roleAmong } from "../../model/roles";
import { allHold, defineRule, unless } from "../../rule";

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
    if (coversSubscription(assignment)) return "its scope is a whole subscription or more";
    const isDnsRole = () =>
      roleAmong(assignment, ["DNS Zone Contributor", "Private DNS Zone Contributor"]) !== undefined;
    return unless(!allHold(isDnsRole, () => coversGroup(assignment)), "it can change every zone of a resource group");
  },
});
