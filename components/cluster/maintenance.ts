import type { ManagedCluster } from "@pulumi/azure-native/containerservice";
import { MaintenanceConfiguration } from "@pulumi/azure-native/containerservice/maintenanceConfiguration";
import { maintenanceWindow } from "./maintenance-window";
import { after, type Site } from "./site";

/** Azure knows the windows by these names. */
const WINDOWS = [
  ["control-plane-window", "aksManagedAutoUpgradeSchedule", "controlPlane"],
  ["node-window", "aksManagedNodeOSUpgradeSchedule", "nodes"],
] as const;

export function createMaintenanceWindows(site: Site, cluster: ManagedCluster): MaintenanceConfiguration[] {
  return WINDOWS.map(
    ([suffix, configName, window]) =>
      new MaintenanceConfiguration(
        `${site.name}-${suffix}`,
        {
          configName,
          resourceGroupName: site.resourceGroupName,
          resourceName: after(cluster, site.settings.clusterName),
          maintenanceWindow: maintenanceWindow(site.settings, window),
        },
        { parent: site.parent, deletedWith: cluster },
      ),
  );
}
