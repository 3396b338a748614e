import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "fleet-member",
  summary: "A cluster belongs to a fleet.",
  reason: "Where a fleet stages upgrades, a cluster outside it is left behind.",
  remedy: "Add a fleet member for the cluster.",
  severity: "low",
  levels: { baseline: "disabled", production: "disabled" },
  peers: ["azure-policy:c7f49635", "azure-policy:cadd9445"],
  judges: ["cluster"],
  reads: "stack",
  check: (cluster) => unless(cluster.children("fleetMember").length > 0, "it belongs to no fleet"),
});
