import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "uptime-sla",
  summary: "The control plane has an SLA.",
  reason: "The Free tier's API server is small, and comes with no promise.",
  remedy: "Set sku.tier to Standard or Premium.",
  severity: "medium",
  levels: { baseline: "review", production: "mandatory" },
  peers: ["Azure.AKS.UptimeSLA", "CKV_AZURE_170"],
  judges: ["cluster"],
  check: ({ tier }) => unless(tier !== "free", "it is on the Free tier"),
});
