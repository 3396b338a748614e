import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "defender",
  summary: "The Defender sensor is on.",
  reason: "Nothing else in AKS reports a container that has been broken into.",
  remedy: "Turn on securityProfile.defender.securityMonitoring.",
  severity: "medium",
  levels: { baseline: "review", production: "advisory" },
  peers: [
    "Azure.AKS.DefenderProfile",
    "aks-defender-container-scanning-enabled",
    "azure-policy:a1840de2",
    "azure-policy:64def556",
  ],
  judges: ["cluster"],
  check: ({ fields }) =>
    unless(fields.flag("securityProfile.defender.securityMonitoring.enabled"), "the Defender sensor is off"),
});
