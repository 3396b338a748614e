import { breadthOf, roleAmong } from "../../model/roles";
import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "role-privilege",
  summary: "No machine identity can hand out roles, or change a whole subscription.",
  reason: "One stolen pod token would then be enough to take over everything in that scope.",
  remedy: "Give the narrowest built-in role that does the job, on the resource that needs it.",
  severity: "high",
  levels: { baseline: "advisory", production: "mandatory" },
  peers: [],
  judges: ["roleAssignment"],
  appliesTo: ({ fields }) => !["user", "group", "foreigngroup"].includes(fields.choice("principalType") ?? ""),
  check(assignment) {
    const role = roleAmong(assignment, [
      "Owner",
      "User Access Administrator",
      "Role Based Access Control Administrator",
      "Contributor",
    ]);
    if (role === undefined) return undefined;
    if (role === "Contributor")
      return unless(breadthOf(assignment) !== "subscription", "it gives Contributor on a whole subscription");
    // A condition limits which roles the holder can hand out.
    return unless(
      role !== "Owner" && assignment.fields.has("condition"),
      `it gives ${role}, which can hand out any role`,
    );
  },
});
