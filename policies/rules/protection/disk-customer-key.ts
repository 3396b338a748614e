import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "disk-customer-key",
  summary: "Disks are encrypted with the organisation's own key.",
  reason: "A key that Microsoft holds cannot be revoked, and this cannot be added after creation.",
  remedy: "Set diskEncryptionSetID when the cluster is created.",
  severity: "low",
  levels: { baseline: "review", production: "review" },
  peers: ["CKV_AZURE_117", "AZU-0067", "azure-policy:7d7be79c"],
  judges: ["cluster"],
  check: ({ fields }) => unless(fields.has("diskEncryptionSetID"), "its disks use Microsoft's key"),
});
