import { UNKNOWN } from "../../../policies/index";
import { GROUP, roleId, SUBSCRIPTION, urn } from "../stack";
import { type Cases, cluster, fails, off, pool, security } from "./changes";

export const IDENTITY: Record<string, Cases> = {
  "admin-group": {
    pass: [{}, cluster({ aadProfile: { enableAzureRBAC: UNKNOWN, adminGroupObjectIDs: [UNKNOWN] } })],
    ...fails("neither an admin group", cluster({ aadProfile: { enableAzureRBAC: false } })),
  },
  "azure-rbac": fails("Azure RBAC is off", cluster({ aadProfile: { enableAzureRBAC: false } })),
  "entra-id": fails("does not use managed Entra ID", cluster({ aadProfile: null })),
  "kubernetes-rbac": { pass: [{}, cluster({ enableRBAC: null })], ...fails("is off", cluster({ enableRBAC: false })) },
  "local-accounts": {
    pass: [{}, cluster({ disableLocalAccounts: null, sku: { name: "Automatic" } })],
    fail: [
      ["are on", cluster({ disableLocalAccounts: null })],
      ["must be true or false", cluster({ disableLocalAccounts: "yes" })],
    ],
  },
  "managed-identity": {
    pass: [
      {},
      cluster({
        servicePrincipalProfile: { clientId: "msi" },
        identity: { type: "UserAssigned", userAssignedIdentities: [UNKNOWN] },
      }),
    ],
    fail: [
      ["no managed identity", cluster({ identity: { type: "None" } })],
      ["has a service principal", cluster({ servicePrincipalProfile: { clientId: "app" } })],
      [
        "has a service principal",
        cluster({ identity: UNKNOWN, servicePrincipalProfile: { clientId: UNKNOWN, secret: UNKNOWN } }),
      ],
    ],
  },
  "node-ssh": fails("SSH", pool({ securityProfile: null })),
  "registry-pull-only": {
    fail: [
      ["AcrPush", { role: { roleDefinitionId: roleId("AcrPush") } }],
      ["Contributor", { role: { roleDefinitionId: roleId("Contributor") } }],
    ],
  },
  "role-privilege": {
    pass: [
      { role: { scope: UNKNOWN } },
      { role: { roleDefinitionId: roleId("Contributor"), scope: GROUP } },
      { role: { roleDefinitionId: roleId("User Access Administrator"), scope: GROUP, condition: "only some" } },
    ],
    fail: [
      ["gives Owner", { role: { roleDefinitionId: roleId("Owner").toUpperCase(), scope: GROUP } }],
      ["whole subscription", { role: { roleDefinitionId: roleId("Contributor"), scope: SUBSCRIPTION } }],
    ],
  },
  "role-scope": {
    pass: [
      {},
      {
        role: {
          scope: UNKNOWN,
          $: { propertyDependencies: { principalId: [urn("cluster")], scope: [urn("subnet")] } },
        },
      },
    ],
    fail: [
      ["whole subscription", { role: { scope: SUBSCRIPTION } }],
      ["whole subscription", { role: { scope: "/providers/Microsoft.Management/managementGroups/all" } }],
      ["every zone", { role: { scope: GROUP, roleDefinitionId: roleId("DNS Zone Contributor") } }],
    ],
  },
  "run-command": fails("is on", cluster({ apiServerAccessProfile: { disableRunCommand: false } })),
  "workload-identity": {
    fail: [
      ["identity is off", security({ workloadIdentity: off })],
      ["issuer is off", cluster({ oidcIssuerProfile: off })],
    ],
  },
};
