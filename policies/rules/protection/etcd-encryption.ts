import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "etcd-encryption",
  summary: "Secrets in etcd are encrypted with a Key Vault key.",
  reason: "Otherwise the organisation can neither rotate nor revoke the key that guards them.",
  remedy: "Turn on securityProfile.azureKeyVaultKms.",
  severity: "medium",
  levels: { baseline: "review", production: "review" },
  peers: ["aks-secrets-encryption-enabled", "aks-secret-encryption", "azure-policy:dbbdc317"],
  judges: ["cluster"],
  check: ({ fields }) =>
    unless(fields.flag("securityProfile.azureKeyVaultKms.enabled"), "Key Vault encryption of etcd is off"),
});
