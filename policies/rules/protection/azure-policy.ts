import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "azure-policy",
  summary: "The Azure Policy add-on is on.",
  reason: "Without it the organisation's rules for pods are assigned but not enforced.",
  remedy: "Turn on the azurepolicy add-on.",
  severity: "medium",
  levels: { baseline: "review", production: "advisory" },
  peers: ["Azure.AKS.AzurePolicyAddOn", "CKV_AZURE_116", "AZU-0066", "azure-policy:0a15ec92", "azure-policy:a8eff44f"],
  judges: ["cluster"],
  check: (cluster) => unless(cluster.isOn("addonProfiles.azurepolicy.enabled"), "the Azure Policy add-on is off"),
});
