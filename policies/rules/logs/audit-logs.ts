import { collects } from "../../model/logs";
import { allFaults, anyHolds, defineRule, unless } from "../../rule";

export default defineRule({
  name: "audit-logs",
  summary: "Audit logs are collected.",
  reason: "AKS keeps none by itself, so after an incident nobody can say who did what.",
  remedy: "Add a diagnostic setting that sends kube-audit-admin and guard.",
  severity: "high",
  levels: { baseline: "advisory", production: "mandatory" },
  peers: ["Azure.AKS.AuditLogs", "aks-cluster-audit-logging-enabled"],
  judges: ["cluster"],
  reads: "stack",
  check(cluster) {
    const settings = cluster.children("diagnostics");
    const isAudited = () =>
      anyHolds(
        () => collects(settings, "kube-audit-admin"),
        () => collects(settings, "kube-audit"),
      );
    return allFaults(
      () => unless(isAudited(), "neither kube-audit-admin nor kube-audit is collected"),
      () =>
        unless(
          collects(settings, "guard") || !cluster.isOn("aadProfile.managed"),
          "the guard log of Entra ID sign-ins is not collected",
        ),
    );
  },
});
