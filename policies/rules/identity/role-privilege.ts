import { coversGroup, coversSubscription, roleAmong } from "../../model/roles";
import { allFaults, allHold, defineRule, unless } from "../../rule";

export default defineRule({
  name: "role-privilege",
  summary: "No machine identity can hand out roles in a resource group or wider, or change a whole subscription.",
  reason: "One stolen pod token would then be enough to take over everything in that scope.",
  remedy: "Give the narrowest built-in role that does the job, on the resource that needs it.",
  severity: "high",
  levels: { baseline: "advisory", production: "mandatory" },
  peers: [],
  judges: ["roleAssignment"],
  reads: "related",
  appliesTo: ({ fields }) => !["user", "group", "foreigngroup"].includes(fields.choice("principalType") ?? ""),
  check(assignment) {
    const grantingRole = () =>
      roleAmong(assignment, ["Owner", "User Access Administrator", "Role Based Access Control Administrator"]);
    // A condition limits which roles the holder can hand out.
    const canGrant = () => grantingRole() !== undefined && !assignment.fields.has("condition");
    const isContributor = () => roleAmong(assignment, ["Contributor"]) !== undefined;
    return allFaults(
      () =>
        allHold(canGrant, () => coversGroup(assignment))
          ? `it gives ${grantingRole() ?? ""}, which can hand out any role`
          : undefined,
      () =>
        unless(
          !allHold(isContributor, () => coversSubscription(assignment)),
          "it gives Contributor on a whole subscription",
        ),
    );
  },
});
