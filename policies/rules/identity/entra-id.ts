import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "entra-id",
  summary: "People sign in through managed Entra ID.",
  reason: "Otherwise they share certificates, which name nobody in the audit log and outlive their jobs.",
  remedy: "Set aadProfile.managed to true.",
  severity: "high",
  levels: { baseline: "advisory", production: "mandatory" },
  peers: [
    "Azure.AKS.ManagedAAD",
    "aks-azure-ad-integration-enabled",
    "aks-azure-ad-integration",
    "azure-policy:450d2877",
  ],
  judges: ["cluster"],
  check: (cluster) => unless(cluster.isOn("aadProfile.managed"), "it does not use managed Entra ID"),
});
