import { RouteTable } from "@pulumi/azure-native/network/routeTable";
import { Subnet } from "@pulumi/azure-native/network/subnet";
import { VirtualNetwork } from "@pulumi/azure-native/network/virtualNetwork";
import * as pulumi from "@pulumi/pulumi";
import { FIXED_PROPERTIES } from "../../catalog/fixed-properties";
import { after, placed, resourceGroupId, type Site } from "../cluster/site";
import { createsNetwork, subnetRangeOf } from "./choices";

/** The network that the nodes are in. The resources are present when the cluster created them. */
export interface Network {
  subnetId: pulumi.Output<string>;
  virtualNetworkId: pulumi.Output<string>;
  routeTableId: pulumi.Output<string> | undefined;
  virtualNetwork?: VirtualNetwork;
  subnet?: Subnet;
}

export function provideNetwork(site: Site): Network {
  return createsNetwork(site.settings) ? createNetwork(site) : existingNetwork(site);
}

function existingNetwork(site: Site): Network {
  const { virtualNetworkResourceGroupName = "", virtualNetworkName, subnetName, routeTableName } = site.settings;
  const subnetId = pulumi.output(
    site.settings.subnetId ??
      pulumi.interpolate`${resourceGroupId(site, virtualNetworkResourceGroupName)}/providers/Microsoft.Network/virtualNetworks/${virtualNetworkName}/subnets/${subnetName}`,
  );
  const upTo = (segments: number) => subnetId.apply((id) => id.split("/").slice(0, -segments).join("/"));
  return {
    subnetId,
    virtualNetworkId: upTo(2),
    routeTableId: routeTableName ? pulumi.interpolate`${upTo(4)}/routeTables/${routeTableName}` : undefined,
  };
}

function createNetwork(site: Site): Network {
  const { name, parent, settings } = site;
  const addressPrefix = subnetRangeOf(settings) ?? "";
  const virtualNetworkName = `${settings.clusterName}-vnet`;
  const virtualNetwork = new VirtualNetwork(
    name,
    { ...placed(site), virtualNetworkName, addressSpace: { addressPrefixes: [addressPrefix] } },
    { parent, protect: settings.deletionProtection, replaceOnChanges: ["addressSpace"] },
  );
  const routeTable = settings.networkPlugin === "kubenet" ? createPodRouteTable(site) : undefined;
  const subnet = new Subnet(
    name,
    {
      resourceGroupName: site.resourceGroupName,
      virtualNetworkName: after(virtualNetwork, virtualNetworkName),
      subnetName: "nodes",
      addressPrefix,
      serviceEndpoints: [{ service: "Microsoft.Storage" }],
      natGateway: settings.natGatewayId ? { id: settings.natGatewayId } : undefined,
      routeTable: routeTable && { id: routeTable.id },
    },
    { parent, protect: settings.deletionProtection, replaceOnChanges: [...FIXED_PROPERTIES.subnet] },
  );
  return {
    subnetId: subnet.id,
    virtualNetworkId: virtualNetwork.id,
    routeTableId: routeTable?.id,
    virtualNetwork,
    subnet,
  };
}

/** Left to itself, AKS attaches a table of its own, which our next update of the subnet would detach. */
function createPodRouteTable(site: Site): RouteTable {
  return new RouteTable(
    site.name,
    { ...placed(site), routeTableName: `${site.settings.clusterName}-routes` },
    // AKS writes the pods' routes. The table is never updated, so that they are never written over.
    { parent: site.parent, protect: site.settings.deletionProtection, ignoreChanges: ["routes", "tags"] },
  );
}
