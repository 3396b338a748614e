import assert from "node:assert/strict";
import { assertRefused, azureId, input, plan, type Plan } from "../../planning";

const WORKSPACE = azureId("Microsoft.OperationalInsights/workspaces/logs");
const on = (more: object = {}) => ({ containerInsights: { enabled: true, workspaceId: WORKSPACE, ...more } });
const addOn = (planned: Plan) => input(planned.one("ManagedCluster"), "addonProfiles.omsagent");
const agentConfig = (planned: Plan) =>
  String(input(planned.one("ConfigMap", /container-insights/), "data.log-data-collection-settings"));
const V2 = "dataSources.extensions.0.extensionSettings.dataCollectionSettings.enableContainerLogV2";

describe("Container Insights", () => {
  it("is off by default, and says so to Azure", async () => {
    const planned = await plan();
    assert.deepEqual(addOn(planned), { enabled: false });
    assert.deepEqual(
      planned.resources.filter(({ name }) => name.includes("container-insights")),
      [],
    );
  });

  it("signs in with a managed identity, and ties a collection rule to the cluster", async () => {
    const planned = await plan({
      containerInsights: true,
      logging: { logAnalyticsWorkspaceConfig: { id: WORKSPACE } },
    });
    const config = { logAnalyticsWorkspaceResourceID: WORKSPACE, useAADAuth: "true" };
    assert.deepEqual(addOn(planned), { enabled: true, config });
    const rule = planned.one("DataCollectionRule");
    assert.equal(input(rule, "destinations.logAnalytics.0.workspaceResourceId"), WORKSPACE);
    assert.equal(input(rule, V2), true);
    assert.match(agentConfig(planned), /env_var\]\nenabled = false\n.*\ncontainerlog_schema_version = "v2"/);
    const association = planned.one("DataCollectionRuleAssociation");
    assert.ok(planned.waitsFor(association, rule) && planned.waitsFor(association, planned.one("ManagedCluster")));
  });

  it("leaves out the logs of the core services, and of the user's namespaces", async () => {
    const planned = await plan({ ...on({ excludedNamespaces: ["noisy"] }), ingressControllers: { edge: {} } });
    const lists = [...agentConfig(planned).matchAll(/^exclude_namespaces = (.*)$/gm)];
    const core = planned.all("Release", /(?<!crds)$/).map(({ inputs }) => String(inputs.namespace));
    assert.equal(lists.length, 2);
    for (const [, list = ""] of lists) {
      assert.deepEqual(
        [...core, "kube-system", "noisy"].filter((name) => !list.includes(`"${name}"`)),
        [],
      );
    }
  });

  it("collects from a namespace that only has the name of a service that is off", async () => {
    assert.doesNotMatch(agentConfig(await plan({ ...on(), monitoring: { enabled: false } })), /"(monitoring|dns)"/);
  });

  it("takes the workspace's region and the older schema", async () => {
    const planned = await plan(on({ workspaceLocation: "North Europe", containerLogSchemaVersion: "V1" }));
    const rule = planned.one("DataCollectionRule");
    assert.deepEqual([rule.inputs.location, input(rule, V2)], ["northeurope", false]);
    assert.match(agentConfig(planned), /containerlog_schema_version = "v1"/);
  });

  it("leaves the ConfigMap to the user on request", async () => {
    assert.deepEqual((await plan(on({ createConfigMap: false }))).all("ConfigMap", /container-insights/), []);
  });

  it("refuses a missing workspace, and settings that would do nothing", () => {
    assertRefused({ containerInsights: true }, "containerInsights.workspaceId", /is required/);
    assertRefused({ containerInsights: { workspaceId: WORKSPACE } }, "containerInsights.workspaceId", /does nothing/);
    const unwritten = on({ createConfigMap: false, excludedNamespaces: ["a"] });
    assertRefused(unwritten, "containerInsights.excludedNamespaces", /does nothing/);
  });
});
