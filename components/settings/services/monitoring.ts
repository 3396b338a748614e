import { flag, section } from "../fields";

export const monitoring = section("Monitoring", {
  enabled: flag().default(true).describe("Runs the monitoring stack. Turning it off keeps its CRDs and their objects."),
}).describe("Metrics, alerts and dashboards.");
