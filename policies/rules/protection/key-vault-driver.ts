import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "key-vault-driver",
  summary: "The Key Vault secrets driver is on.",
  reason: "Without it secrets get copied into pipelines and manifests.",
  remedy: "Turn on the azureKeyvaultSecretsProvider add-on.",
  severity: "low",
  levels: { baseline: "review", production: "review" },
  peers: ["Azure.AKS.SecretStore", "CKV_AZURE_172"],
  judges: ["cluster"],
  check: (cluster) =>
    unless(cluster.isOn("addonProfiles.azureKeyvaultSecretsProvider.enabled"), "the Key Vault secrets driver is off"),
});
