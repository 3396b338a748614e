import { anyHolds, defineRule, unless } from "../../rule";

export default defineRule({
  name: "monitoring",
  summary: "A cluster has Container Insights, managed Prometheus or a monitoring chart.",
  reason: "Otherwise nobody is told of a full node or a crashing pod.",
  remedy: "Turn on the omsagent add-on or azureMonitorProfile.metrics, or install Prometheus.",
  severity: "medium",
  levels: { baseline: "review", production: "advisory" },
  peers: ["Azure.AKS.ContainerInsights", "CKV_AZURE_4", "AZU-0040"],
  judges: ["cluster"],
  reads: "stack",
  settings: {
    charts: {
      type: "array",
      items: { type: "string" },
      default: ["kube-prometheus-stack", "prometheus", "k8s-monitoring", "datadog"],
      description: "The Helm charts that count as monitoring, when the same stack installs one.",
    },
  },
  check(cluster, { estate, settings }) {
    const isMonitored = anyHolds(
      () => cluster.hasAddOn("omsagent"),
      () => cluster.isOn("azureMonitorProfile.metrics.enabled"),
      ...estate.all("chart").map(
        ({ fields }) =>
          () =>
            settings.charts.includes(fields.text("chart")?.split("/").at(-1) ?? ""),
      ),
    );
    return unless(isMonitored, "nothing monitors it");
  },
});
