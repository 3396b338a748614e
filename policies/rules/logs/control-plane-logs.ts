import { collects } from "../../model/logs";
import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "control-plane-logs",
  summary: "The control plane's logs are collected.",
  reason: "They are the only record of why a request failed or a pool did not scale.",
  remedy: "Add the categories to a diagnostic setting.",
  severity: "medium",
  levels: { baseline: "review", production: "advisory" },
  peers: ["Azure.AKS.PlatformLogs", "azure-policy:245fc9df", "azure-policy:6c66c325"],
  judges: ["cluster"],
  reads: "stack",
  settings: {
    categories: {
      type: "array",
      items: { type: "string" },
      default: ["kube-apiserver", "kube-controller-manager", "cluster-autoscaler"],
      description: "The log categories that must be collected.",
    },
  },
  check(cluster, { settings }) {
    const diagnostics = cluster.children("diagnostics");
    const missing = settings.categories.filter((category) => !collects(diagnostics, category.toLowerCase()));
    return unless(missing.length === 0, `it does not collect ${missing.join(", ")}`);
  },
});
