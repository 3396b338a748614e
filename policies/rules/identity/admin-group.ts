import { anyHolds, defineRule, unless } from "../../rule";

export default defineRule({
  name: "admin-group",
  summary: "A cluster on Entra ID without Azure RBAC names an admin group.",
  reason: "Otherwise no person can administer it once local accounts are off.",
  remedy: "Set aadProfile.adminGroupObjectIDs, or turn Azure RBAC on.",
  severity: "medium",
  levels: { baseline: "advisory", production: "mandatory" },
  peers: ["azure-policy:36a27de4"],
  judges: ["cluster"],
  appliesTo: (cluster) => cluster.isOn("aadProfile.managed"),
  check(cluster) {
    const hasAdministrators = anyHolds(
      () => cluster.isOn("aadProfile.enableAzureRBAC"),
      () => cluster.fields.items("aadProfile.adminGroupObjectIDs").length > 0,
    );
    return unless(hasAdministrators, "it has neither an admin group nor Azure RBAC");
  },
});
