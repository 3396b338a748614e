import { collects } from "../../model/logs";
import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "audit-log-cost",
  summary: "The full audit stream does not go to Log Analytics.",
  reason: "It records every read, and its ingestion can cost more than the nodes do.",
  remedy: "Send kube-audit-admin to the workspace, and kube-audit to a storage account if you must keep it.",
  severity: "low",
  levels: { baseline: "review", production: "review" },
  peers: ["Azure.AKS.AuditAdmin"],
  judges: ["cluster"],
  reads: "stack",
  check(cluster) {
    const toWorkspaces = cluster.children("diagnostics").filter(({ fields }) => fields.isGiven("workspaceId"));
    return unless(!collects(toWorkspaces, "kube-audit"), "kube-audit goes to Log Analytics");
  },
});
