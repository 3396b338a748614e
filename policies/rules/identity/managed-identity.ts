import type { Fields } from "../../model/fields";
import { allFaults, defineRule } from "../../rule";

/** Azure reports the client ID `msi` for a cluster that has no service principal. */
function hasServicePrincipal(fields: Fields): boolean {
  if (fields.has("servicePrincipalProfile") && fields.isGiven("servicePrincipalProfile.secret")) return true;
  return (fields.choice("servicePrincipalProfile.clientId") ?? "msi") !== "msi";
}

export default defineRule({
  name: "managed-identity",
  summary: "A cluster runs as a managed identity, with no service principal.",
  reason: "A service principal's secret lies on every node and expires, and AKS no longer supports having both.",
  remedy: "Set identity.type to UserAssigned or SystemAssigned, and remove the service principal.",
  severity: "high",
  levels: { baseline: "mandatory", production: "mandatory" },
  peers: ["Azure.AKS.ManagedIdentity", "azure-policy:da6e2401"],
  judges: ["cluster"],
  classic: true,
  check: ({ fields }) =>
    allFaults(
      () => (/assigned/.test(fields.choice("identity.type") ?? "") ? undefined : "it has no managed identity"),
      () => (hasServicePrincipal(fields) ? "it has a service principal" : undefined),
    ),
});
