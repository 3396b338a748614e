import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "azure-rbac",
  summary: "Azure roles authorise Kubernetes requests.",
  reason: "Access granted only inside the cluster escapes Azure's access reviews and just-in-time roles.",
  remedy: "Set aadProfile.enableAzureRBAC to true.",
  severity: "medium",
  levels: { baseline: "advisory", production: "mandatory" },
  peers: ["Azure.AKS.AzureRBAC", "aks-azure-rbac-enabled"],
  judges: ["cluster"],
  check: (cluster) => unless(cluster.isOn("aadProfile.enableAzureRBAC"), "Azure RBAC is off"),
});
