import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "monitoring-authentication",
  summary: "Container Insights signs in with a managed identity.",
  reason: "Azure Monitor takes nothing sent with a workspace key after 2026-09-30, so the logs stop without an error.",
  remedy: 'Set the omsagent add-on\'s config.useAADAuth to "true", and add a data collection rule.',
  severity: "high",
  levels: { baseline: "advisory", production: "mandatory" },
  peers: [],
  judges: ["cluster"],
  appliesTo: (cluster) => cluster.hasAddOn("omsagent"),
  check: ({ fields }) =>
    unless(fields.flag("addonProfiles.omsagent.config.useAADAuth"), "Container Insights uses a workspace key"),
});
