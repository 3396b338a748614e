// Container Insights. With a managed identity, the add-on collects nothing until a collection rule is tied to the cluster.
import type { ManagedCluster } from "@pulumi/azure-native/containerservice";
import { DataCollectionRule } from "@pulumi/azure-native/monitor/dataCollectionRule";
import { DataCollectionRuleAssociation } from "@pulumi/azure-native/monitor/dataCollectionRuleAssociation";
import type { Provider } from "@pulumi/kubernetes";
import { ConfigMap } from "@pulumi/kubernetes/core/v1/configMap";
import type { ClusterSettings } from "../settings/cluster";
import { containerInsightsWorkspace } from "./log-destinations";
import { placed, type Site } from "./site";

/** The namespaces of AKS's own pods, and of the core services. */
const SYSTEM_NAMESPACES = [
  ...["kube-system", "gatekeeper-system", "calico-system", "tigera-operator"],
  ...["cert-manager", "dns", "ingress-core-internal", "local-storage", "logging", "monitoring"],
];

const MAX_RULE_NAME_LENGTH = 64;
const EXTENSION = "ContainerInsightsExtension";

const schemaOf = ({ containerInsights }: ClusterSettings) => containerInsights.containerLogSchemaVersion ?? "v2";

/** @param provider Called only when the ConfigMap is wanted, since the provider is made on first use. */
export function createContainerInsights(site: Site, cluster: ManagedCluster, provider: () => Provider): void {
  const { settings, parent } = site;
  const workspaceResourceId = containerInsightsWorkspace(settings);
  if (!workspaceResourceId) return;

  const name = `${site.name}-container-insights`;
  const location = settings.containerInsights.workspaceLocation ?? settings.location;
  const streams = ["Microsoft-ContainerInsights-Group-Default"];
  const dataCollectionSettings = {
    interval: "1m",
    // This filter would drop the namespaces' inventory and metrics too, so the ConfigMap excludes them instead.
    namespaceFilteringMode: "Off",
    enableContainerLogV2: schemaOf(settings) === "v2",
  };
  const rule = new DataCollectionRule(
    name,
    {
      ...placed(site),
      location,
      // The name that Azure's own tools look for.
      dataCollectionRuleName: `MSCI-${location}-${settings.clusterName}`
        .slice(0, MAX_RULE_NAME_LENGTH)
        .replace(/-$/, ""),
      kind: "Linux",
      dataSources: {
        extensions: [
          {
            name: EXTENSION,
            extensionName: "ContainerInsights",
            streams,
            extensionSettings: { dataCollectionSettings },
          },
        ],
      },
      destinations: { logAnalytics: [{ name: "workspace", workspaceResourceId }] },
      dataFlows: [{ streams, destinations: ["workspace"] }],
    },
    { parent },
  );
  new DataCollectionRuleAssociation(
    name,
    { associationName: EXTENSION, resourceUri: cluster.id, dataCollectionRuleId: rule.id },
    { parent, deletedWith: cluster },
  );
  if (!settings.containerInsights.createConfigMap) return;
  new ConfigMap(
    name,
    { metadata: { name: "container-azm-ms-agentconfig", namespace: "kube-system" }, data: agentConfig(settings) },
    { parent, provider: provider(), deletedWith: cluster },
  );
}

function agentConfig(settings: ClusterSettings): Record<string, string> {
  const excluded = JSON.stringify([
    ...new Set([...SYSTEM_NAMESPACES, ...settings.containerInsights.excludedNamespaces]),
  ]);
  const toml = [
    ...["stdout", "stderr"].flatMap((stream) => [
      `[log_collection_settings.${stream}]`,
      "enabled = true",
      `exclude_namespaces = ${excluded}`,
    ]),
    // Environment variables often hold passwords.
    "[log_collection_settings.env_var]",
    "enabled = false",
    "[log_collection_settings.schema]",
    `containerlog_schema_version = "${schemaOf(settings)}"`,
  ];
  return { "schema-version": "v1", "config-version": "platform", "log-data-collection-settings": toml.join("\n") };
}
