import { FEATURE_RETIREMENTS } from "../../../catalog/retirements";
import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "availability-sets",
  summary: "A pool is not an availability set.",
  reason: "They are retired, and have no zones and no autoscaler.",
  remedy: "Use the type VirtualMachineScaleSets or VirtualMachines.",
  severity: "high",
  levels: { baseline: "mandatory", production: "mandatory" },
  peers: ["Azure.AKS.PoolScaleSet", "CKV_AZURE_169", "aks-node-pools-vm-scale-sets"],
  judges: ["pool"],
  check: ({ fields }) =>
    unless(
      fields.choice("type") !== "availabilityset",
      `availability sets were retired on ${FEATURE_RETIREMENTS.availabilitySets}`,
    ),
});
