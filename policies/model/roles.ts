import { type RoleName, ROLES } from "../../catalog/roles";
import type { Subject } from "./cluster";
import type { Estate } from "./estate";
import { UNKNOWN } from "./fields";
import type { Resource } from "./resource";

/** Which of these roles an assignment gives, if any. */
export function roleAmong({ fields }: Subject, names: readonly RoleName[]): RoleName | undefined {
  const id = fields.choice("roleDefinitionId") ?? "";
  return names.find((name) => id.endsWith(ROLES[name]));
}

export function breadthOf({ resource, fields }: Subject): "subscription" | "resourceGroup" | "resource" {
  // An ID that is not known yet is that of a resource of the stack, whose type tells enough.
  const sources = fields.peek("scope") === UNKNOWN ? (resource.propertyDependencies?.scope ?? []) : [];
  const [source] = sources;
  if (source !== undefined && sources.length === 1 && !/management:|subscription:/i.test(source)) {
    return /:ResourceGroup::/.test(source) ? "resourceGroup" : "resource";
  }
  const scope = fields.choice("scope") ?? "";
  if (!scope.includes("resourcegroups/"))
    return scope.includes("/providers/") && !scope.includes("/managementgroups/") ? "resource" : "subscription";
  return scope.includes("/providers/") ? "resource" : "resourceGroup";
}

/** The clusters and managed identities that an assignment's principal comes from. */
export function principalsOf({ resource }: Subject, estate: Estate): Resource[] {
  return estate.sourcesOf(resource, "principalId").filter(({ kind }) => kind === "cluster" || kind === "identity");
}
