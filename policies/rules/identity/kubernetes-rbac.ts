import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "kubernetes-rbac",
  summary: "Kubernetes RBAC is on.",
  reason:
    "Without it every signed-in user and every pod is an administrator, and turning it on later replaces the cluster.",
  remedy: "Set enableRBAC to true.",
  severity: "critical",
  levels: { baseline: "mandatory", production: "mandatory" },
  peers: ["Azure.AKS.UseRBAC", "CKV_AZURE_5", "AZU-0042", "azure-policy:ac4a19c2"],
  judges: ["cluster"],
  check({ fields, resource }) {
    // It is on by default now, but was off by default in the first API versions.
    const isOnByDefault = !/^201\d-/.test(resource.apiVersion ?? "");
    return unless(fields.flag("enableRBAC") ?? isOnByDefault, "Kubernetes RBAC is off");
  },
});
