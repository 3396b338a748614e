import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "node-os-upgrades",
  summary: "AKS patches the nodes' operating system.",
  reason: "With None nothing is patched, and with Unmanaged no node is ever rebooted into its patches.",
  remedy: "Set autoUpgradeProfile.nodeOSUpgradeChannel to NodeImage or SecurityPatch.",
  severity: "medium",
  levels: { baseline: "advisory", production: "mandatory" },
  peers: ["Azure.AKS.NodeAutoUpgrade", "azure-policy:04408ca5", "azure-policy:40f1aee2"],
  judges: ["cluster"],
  check({ fields }) {
    const channel = fields.choice("autoUpgradeProfile.nodeOSUpgradeChannel") ?? "nodeimage";
    return unless(channel === "nodeimage" || channel === "securitypatch", "AKS does not patch its nodes");
  },
});
