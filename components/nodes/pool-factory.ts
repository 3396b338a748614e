import { ProximityPlacementGroup } from "@pulumi/azure-native/compute/proximityPlacementGroup";
import { AgentPool, type ManagedCluster } from "@pulumi/azure-native/containerservice";
import type * as pulumi from "@pulumi/pulumi";
import { after, placed, type Site } from "../cluster/site";
import type { NodeGroupSettings } from "../settings/nodes";
import { planPools } from "./pools";

/** Creates a cluster's pools, and holds what they share: placement groups, and their order when they go one by one. */
export class PoolFactory {
  readonly byGroup = new Map<string, AgentPool[]>();
  private readonly placementGroups = new Map<string, ProximityPlacementGroup>();
  private latest: AgentPool | undefined;

  constructor(
    private readonly site: Site,
    private readonly cluster: ManagedCluster,
    private readonly subnetId: pulumi.Input<string>,
  ) {}

  create(parent: pulumi.Resource, groupName: string, group: NodeGroupSettings): AgentPool[] {
    const { site, cluster } = this;
    const { placementGroupKey } = group;
    const pools = planPools(site.settings, groupName, group).map(({ name, share: { zone }, properties }) => {
      this.latest = new AgentPool(
        `${site.name}-${name}`,
        {
          ...properties,
          agentPoolName: name,
          resourceGroupName: site.resourceGroupName,
          resourceName: after(cluster, site.settings.clusterName),
          vnetSubnetID: this.subnetId,
          proximityPlacementGroupID: placementGroupKey && this.placementGroup(`${placementGroupKey}${zone}`).id,
        },
        // Deleted one by one, pools would wait on disruption budgets, and Azure would refuse the last system pool.
        {
          parent,
          deletedWith: cluster,
          dependsOn: site.settings.serialPoolChanges && this.latest ? [this.latest] : [],
        },
      );
      return this.latest;
    });
    this.byGroup.set(groupName, pools);
    return pools;
  }

  private placementGroup(key: string): ProximityPlacementGroup {
    const { site } = this;
    const group =
      this.placementGroups.get(key) ??
      new ProximityPlacementGroup(
        `${site.name}-${key}`,
        {
          ...placed(site),
          proximityPlacementGroupName: `${site.settings.clusterName}-${key}`,
          proximityPlacementGroupType: "Standard",
        },
        { parent: site.parent },
      );
    this.placementGroups.set(key, group);
    return group;
  }
}
