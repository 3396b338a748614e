import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "upgrade-channel",
  summary: "A cluster takes Kubernetes patches by itself.",
  reason: "Otherwise known holes stay open until someone remembers to upgrade.",
  remedy: "Set autoUpgradeProfile.upgradeChannel to patch.",
  severity: "medium",
  levels: { baseline: "advisory", production: "advisory" },
  peers: ["Azure.AKS.AutoUpgrade", "CKV_AZURE_171", "aks-auto-upgrade", "azure-policy:5c345cdf"],
  judges: ["cluster"],
  check(cluster) {
    const channel =
      cluster.fields.choice("autoUpgradeProfile.upgradeChannel") ?? (cluster.isAutomatic ? "stable" : "none");
    if (channel === "node-image") return "its upgrade channel renews node images, but never patches Kubernetes";
    return unless(channel !== "none", "it has no upgrade channel");
  },
});
