import assert from "node:assert/strict";
import { ROLES } from "../../../catalog/roles";
import { Cluster, WorkloadIdentity } from "../../../components";
import { azureId, MINIMAL, planProgram, SUBSCRIPTION } from "../../planning";

const vault = azureId("Microsoft.KeyVault/vaults/shop");
const elsewhere = {
  oidcIssuerUrl: "https://issuer.example.com/1/",
  resourceGroupName: "rg-shop",
  location: "West Europe",
};
const shop = { namespace: "shop", serviceAccounts: ["web"] };

describe("WorkloadIdentity", () => {
  it("federates each service account in turn, and grants its roles beside the cluster", async () => {
    const planned = await planProgram(() => {
      const roles = [{ role: "key vault secrets user", scope: vault }];
      new WorkloadIdentity("shop", {
        cluster: new Cluster("c", MINIMAL),
        namespace: "shop",
        serviceAccounts: ["web", "jobs"],
        roles,
      });
    });
    const [jobs, web] = ["jobs", "web"].map((name) => planned.one("FederatedIdentityCredential", new RegExp(name)));
    assert.ok(jobs && web && planned.waitsFor(web, jobs));
    assert.deepEqual(
      [web.inputs.subject, web.inputs.audiences],
      ["system:serviceaccount:shop:web", ["api://AzureADTokenExchange"]],
    );
    assert.equal(web.inputs.issuer, "[unknown]");

    const role = planned.one("RoleAssignment", /^shop/);
    assert.deepEqual(role.inputs, {
      scope: vault,
      principalId: "[unknown]",
      principalType: "ServicePrincipal",
      roleDefinitionId: `${SUBSCRIPTION}/providers/Microsoft.Authorization/roleDefinitions/${ROLES["Key Vault Secrets User"]}`,
    });
    assert.ok(!planned.waitsFor(role, planned.one("ManagedCluster")));
    assert.deepEqual(planned.one("UserAssignedIdentity", /^shop/).ignoreChanges, ["tags"]);
  });

  it("works from another stack, with a role given by its GUID", async () => {
    const custom = "99999999-9999-9999-9999-999999999999";
    const planned = await planProgram(
      () => new WorkloadIdentity("shop", { ...shop, ...elsewhere, roles: [{ role: custom, scope: vault }] }),
    );
    assert.deepEqual(planned.one("UserAssignedIdentity").inputs, {
      resourceName: "aks-shop-shop",
      resourceGroupName: "rg-shop",
      location: "westeurope",
      tags: {},
    });
    assert.equal(planned.one("FederatedIdentityCredential").inputs.issuer, elsewhere.oidcIssuerUrl);
    assert.ok(String(planned.one("RoleAssignment").inputs.roleDefinitionId).endsWith(custom));
  });

  it("keeps its identity when a service account is added, under a name that Azure takes", async () => {
    const nameWith = async (serviceAccounts: string[]) => {
      const planned = await planProgram(
        () => new WorkloadIdentity("my.shop", { ...shop, ...elsewhere, serviceAccounts }),
      );
      return String(planned.one("UserAssignedIdentity").inputs.resourceName);
    };
    const name = await nameWith(["web"]);
    assert.match(name, /^aks-shop-my-shop\w{6}$/);
    assert.equal(await nameWith(["web", "api"]), name);
  });

  const refused: [string, object, RegExp][] = [
    [
      "a misspelt role",
      { roles: [{ role: "Key Vault Secret User", scope: vault }] },
      /roles\.0\.role: .*"Key Vault Secrets User"/,
    ],
    ["a whole subscription", { roles: [{ role: "Reader", scope: SUBSCRIPTION }] }, /roles\.0\.scope: .*too wide/],
    [
      "the same role twice",
      { roles: [vault, vault.toUpperCase()].map((scope) => ({ role: "Reader", scope })) },
      /roles\.1: repeats/,
    ],
    [
      "one role by its name and its GUID",
      { roles: ["Reader", ROLES.Reader].map((role) => ({ role, scope: vault })) },
      /roles\.1: repeats/,
    ],
    ["no service account", { serviceAccounts: [] }, /serviceAccounts: .*1 to 20/],
    ["neither a cluster nor an issuer", { oidcIssuerUrl: undefined }, /oidcIssuerUrl: is required/],
  ];
  for (const [title, args, message] of refused) {
    it(`refuses ${title}`, () =>
      assert.throws(() => new WorkloadIdentity("shop", { ...shop, ...elsewhere, ...args }), message));
  }
});
