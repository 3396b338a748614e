import { FEATURE_RETIREMENTS } from "../../../catalog/retirements";
import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "basic-load-balancer",
  summary: "A cluster uses the Standard load balancer.",
  reason: "The Basic one is retired, and has no zones and no allow-list.",
  remedy: "Set networkProfile.loadBalancerSku to standard.",
  severity: "high",
  levels: { baseline: "mandatory", production: "mandatory" },
  peers: ["Azure.AKS.StandardLB"],
  judges: ["cluster"],
  check: ({ fields }) =>
    unless(
      fields.choice("networkProfile.loadBalancerSku") !== "basic",
      `the Basic load balancer was retired on ${FEATURE_RETIREMENTS.basicLoadBalancer}`,
    ),
});
