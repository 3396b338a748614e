import { cannotTell, UNKNOWN } from "../../model/fields";
import { defineRule, faultsOfEach } from "../../rule";

const SCHEDULES = ["aksManagedAutoUpgradeSchedule", "aksManagedNodeOSUpgradeSchedule"];

export default defineRule({
  name: "maintenance-windows",
  summary: "Upgrades of the cluster and of its nodes each have a maintenance window.",
  reason: "Otherwise AKS drains nodes at an hour of its own choosing.",
  remedy: "Add a maintenance configuration under each of those names.",
  severity: "medium",
  levels: { baseline: "advisory", production: "mandatory" },
  peers: ["Azure.AKS.MaintenanceWindow", "azure-policy:e1352e44"],
  judges: ["cluster"],
  reads: "stack",
  check(cluster) {
    const windows = cluster.children("maintenance");
    return faultsOfEach(SCHEDULES, (schedule) => {
      if (windows.some(({ name }) => name?.toLowerCase() === schedule.toLowerCase())) return undefined;
      if (windows.some(({ name }) => name === UNKNOWN)) cannotTell("a maintenance configuration's name is not known");
      return `it has no ${schedule}`;
    });
  },
});
