import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "private-cluster",
  summary: "The API server has a private address.",
  reason: "A public one is a single wrong allow-list entry away from the internet.",
  remedy: "Set apiServerAccessProfile.enablePrivateCluster when the cluster is created.",
  severity: "medium",
  levels: { baseline: "review", production: "advisory" },
  peers: ["CKV_AZURE_115", "AZU-0065", "aks-private-endpoint-enabled", "aks-private-clusters", "azure-policy:040732e8"],
  judges: ["cluster"],
  check: (cluster) => unless(cluster.isPrivate, "the API server is public"),
});
