import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "system-pool-taint",
  summary: "A system pool is kept for system pods.",
  reason: "An application that fills its nodes starves DNS and the metrics server.",
  remedy: "Add the taint CriticalAddonsOnly=true:NoSchedule, and run applications in a user pool.",
  severity: "medium",
  levels: { baseline: "review", production: "advisory" },
  peers: ["CKV_AZURE_232"],
  judges: ["pool"],
  appliesTo: (pool) => pool.isSystem,
  check: ({ fields }) =>
    unless(
      fields.texts("nodeTaints").some((taint) => /^CriticalAddonsOnly\b.*:No(Schedule|Execute)$/.test(taint)),
      "applications can run on it",
    ),
});
