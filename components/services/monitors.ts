import type { PlatformSettings } from "../settings/platform";
import type { ServiceContext } from "./context";
import { createNamespace } from "./objects";
import { createRelease, type HelmRelease } from "./release";

export const MONITORING_NAMESPACE = "monitoring";

/** The label without which Prometheus ignores a monitor or a rule. */
export function monitorLabel({ labelDomain }: PlatformSettings): Record<string, string> {
  return { [`${labelDomain}/monitoring-platform`]: "true" };
}

/** The CRDs have a release of their own, so that a chart with a monitor need not wait for Prometheus. */
export function createMonitorCrds(context: ServiceContext): HelmRelease | undefined {
  if (!context.settings.monitoring.enabled) return undefined;
  return createRelease(context, {
    chart: "prometheus-operator-crds",
    namespace: createNamespace(context, "monitoring-crds", "restricted"),
    // Deleting a CRD would delete every team's monitors and rules.
    values: { crds: { annotations: { "helm.sh/resource-policy": "keep" } } },
    runsPods: false,
  });
}

/**
 * The values of a chart's ServiceMonitor or PodMonitor. Its release must list `context.monitorCrds` among its `needs`.
 * @param labelsKey What the chart calls the monitor's labels.
 */
export function monitorValues({ settings }: ServiceContext, labelsKey: "labels" | "additionalLabels") {
  return settings.monitoring.enabled ? { enabled: true, [labelsKey]: monitorLabel(settings) } : { enabled: false };
}
