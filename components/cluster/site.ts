import { getClientConfigOutput, type GetClientConfigResult } from "@pulumi/azure-native/authorization/getClientConfig";
import { ResourceGroup } from "@pulumi/azure-native/resources/resourceGroup";
import * as pulumi from "@pulumi/pulumi";
import type { ClusterSettings } from "../settings/cluster";
import { resourceTags } from "./tags";

/** Where a cluster's Azure resources go, and whose children they are. */
export interface Site {
  /** The start of each child's logical name. */
  name: string;
  parent: pulumi.Resource;
  settings: ClusterSettings;
  /** Present when the cluster created it. */
  resourceGroup: ResourceGroup | undefined;
  resourceGroupName: pulumi.Input<string>;
  /** The subscription, the tenant and the caller. */
  client: pulumi.Output<GetClientConfigResult>;
}

export function resourceGroupNameOf(settings: ClusterSettings): string {
  return settings.resourceGroupName ?? `rg-${settings.clusterName}`;
}

export function nodeResourceGroupOf(settings: ClusterSettings): string {
  return `ng_${settings.clusterName}`;
}

export function createSite(name: string, parent: pulumi.Resource, settings: ClusterSettings): Site {
  const groupName = resourceGroupNameOf(settings);
  const resourceGroup = settings.resourceGroupName
    ? undefined
    : new ResourceGroup(
        name,
        { resourceGroupName: groupName, location: settings.location, tags: resourceTags(settings) },
        { parent, protect: settings.deletionProtection, replaceOnChanges: ["resourceGroupName", "location"] },
      );
  const resourceGroupName = resourceGroup ? after(resourceGroup, groupName) : groupName;
  return { name, parent, settings, resourceGroup, resourceGroupName, client: getClientConfigOutput({ parent }) };
}

/** The inputs that put a resource beside the cluster. */
export function placed({ resourceGroupName, settings }: Site) {
  return { resourceGroupName, location: settings.location, tags: resourceTags(settings) };
}

/**
 * A value that we chose, as if read from the resource that has it. Whatever takes it waits for that resource and is
 * replaced with it, yet previews and policies can see it before the resource exists.
 */
export function after(resource: pulumi.Resource, value: pulumi.Input<string>): pulumi.Output<string> {
  return resource.urn.apply(() => pulumi.output(value));
}

/** The ID of a resource group in the cluster's subscription. */
export function resourceGroupId({ client }: Pick<Site, "client">, name: pulumi.Input<string>): pulumi.Output<string> {
  return pulumi.interpolate`/subscriptions/${client.subscriptionId}/resourceGroups/${name}`;
}
