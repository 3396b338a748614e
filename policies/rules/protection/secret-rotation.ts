import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "secret-rotation",
  summary: "The Key Vault secrets driver refreshes its secrets.",
  reason: "Otherwise pods keep a secret that has been rotated, and fail when the old one is revoked.",
  remedy: 'Set the add-on\'s config.enableSecretRotation to "true".',
  severity: "medium",
  levels: { baseline: "advisory", production: "mandatory" },
  peers: ["Azure.AKS.SecretStoreRotation", "CKV_AZURE_172"],
  judges: ["cluster"],
  appliesTo: (cluster) => cluster.hasAddOn("azureKeyvaultSecretsProvider"),
  check: ({ fields }) =>
    unless(
      fields.flag("addonProfiles.azureKeyvaultSecretsProvider.config.enableSecretRotation"),
      "secret rotation is off",
    ),
});
