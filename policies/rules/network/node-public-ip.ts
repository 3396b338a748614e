import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "node-public-ip",
  summary: "Nodes have no public address.",
  reason: "One loose security group rule then puts the kubelet and every host port on the internet.",
  remedy: "Leave enableNodePublicIP off, and send traffic through a load balancer.",
  severity: "high",
  levels: { baseline: "advisory", production: "mandatory" },
  peers: ["CKV_AZURE_143", "aks-private-nodes-enabled"],
  judges: ["pool"],
  check: ({ fields }) => unless(!fields.flag("enableNodePublicIP"), "its nodes have public addresses"),
});
