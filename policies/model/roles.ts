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

/** For a scope that is not known yet, the URNs of the resources whose ID it is made from. */
function scopeSources({ resource, fields }: Subject): readonly string[] {
  return fields.peek("scope") === UNKNOWN ? (resource.propertyDependencies?.scope ?? []) : [];
}

/** Whether its scope is a subscription, or wider. */
export function coversSubscription(assignment: Subject): boolean {
  const sources = scopeSources(assignment);
  if (sources.length > 0 && !sources.some((urn) => /:(management|subscription)[:/]/i.test(urn))) return false;
  const scope = assignment.fields.choice("scope") ?? "";
  return !/resourcegroups\/|\/providers\/(?!microsoft\.management\/)/.test(scope);
}

/** Whether its scope is a resource group, or wider. */
export function coversGroup(assignment: Subject): boolean {
  if (coversSubscription(assignment)) return true;
  const sources = scopeSources(assignment);
  if (sources.length > 0 && !sources.some((urn) => urn.includes(":ResourceGroup::"))) return false;
  return !assignment.fields.choice("scope")?.includes("/providers/");
}

/** The clusters and managed identities that an assignment's principal comes from. */
export function principalsOf({ resource }: Subject, estate: Estate): Resource[] {
  return estate.sourcesOf(resource, "principalId").filter(({ kind }) => kind === "cluster" || kind === "identity");
}
