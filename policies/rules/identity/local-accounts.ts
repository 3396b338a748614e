import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "local-accounts",
  summary: "Local accounts are off.",
  reason: "They hand out a static administrator certificate that bypasses Entra ID and cannot be revoked alone.",
  remedy: "Set disableLocalAccounts to true, with aadProfile.managed.",
  severity: "high",
  levels: { baseline: "mandatory", production: "mandatory" },
  peers: ["Azure.AKS.LocalAccounts", "CKV_AZURE_141", "azure-policy:993c2fcd"],
  judges: ["cluster"],
  check: (cluster) => unless(cluster.isOn("disableLocalAccounts"), "local accounts are on"),
});
