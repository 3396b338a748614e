// The blob storage of Thanos and Loki: an account with no keys, which only the node subnet and one identity can reach.
import { PrivateDnsZoneGroup } from "@pulumi/azure-native/network/privateDnsZoneGroup";
import { PrivateEndpoint } from "@pulumi/azure-native/network/privateEndpoint";
import { PrivateZone } from "@pulumi/azure-native/privatedns/privateZone";
import { VirtualNetworkLink } from "@pulumi/azure-native/privatedns/virtualNetworkLink";
import type { StorageAccount } from "@pulumi/azure-native/storage";
import { BlobContainer } from "@pulumi/azure-native/storage/blobContainer";
import type * as pulumi from "@pulumi/pulumi";
import { cloudOf } from "../../catalog/regions";
import type { Cluster } from "../cluster/cluster";
import { after, placed, type Site } from "../cluster/site";
import { createDataStore } from "../cluster/storage-account";
import { WorkloadIdentity } from "../identity/workload-identity";
import type { PrivateEndpointSettings } from "../settings/blob-store";
import { blobZoneName } from "../settings/checks/blob-store";

/** Whose children the store's resources are, and how it is reached. */
export interface BlobStoreOwner {
  name: string;
  parent: pulumi.Resource;
  cluster: Cluster;
  settings: { storage: { privateEndpoint: PrivateEndpointSettings } };
}

export interface BlobStoreOptions {
  /** Up to 6 lower-case letters. It names the container, and goes in the account's name. */
  purpose: string;
  namespace: string;
  /** The service accounts that may read and write the container. */
  serviceAccounts: string[];
}

export interface BlobStore {
  account: StorageAccount;
  container: BlobContainer;
  identity: WorkloadIdentity;
  /** Known before the account exists. */
  accountName: pulumi.Output<string>;
  containerName: string;
  /** What follows the account's name in its host name, such as `blob.core.windows.net`. */
  endpointSuffix: string;
  /** What must exist before a pod can use the store. Put it in the release's `dependsOn`. */
  ready: pulumi.Resource[];
}

export function createBlobStore(owner: BlobStoreOwner, options: BlobStoreOptions): BlobStore {
  const { name, parent, cluster } = owner;
  const { purpose, namespace, serviceAccounts } = options;
  const site = { ...cluster.site, name, parent };
  const { location, clusterName, deletionProtection } = cluster.settings;
  const isPrivate = owner.settings.storage.privateEndpoint.enabled;

  const { account, accountName } = createDataStore(site, {
    purpose,
    ...(isPrivate ? { privateOnly: true } : { subnetId: cluster.network.subnetId }),
  });
  const container = new BlobContainer(
    `${name}-${purpose}`,
    {
      resourceGroupName: site.resourceGroupName,
      accountName: after(account, accountName),
      containerName: purpose,
      publicAccess: "None",
    },
    { parent, protect: deletionProtection },
  );
  const identity = new WorkloadIdentity(
    `${name}-${purpose}`,
    {
      ...{ cluster, namespace, serviceAccounts },
      identityName: `${clusterName}-${purpose}`,
      roles: [{ role: "Storage Blob Data Contributor", scope: container.id, scopeName: "container" }],
    },
    { parent },
  );
  const route = isPrivate ? [createPrivateEndpoint(owner, site, purpose, account)] : [];
  return {
    ...{ account, accountName, container, identity },
    containerName: purpose,
    endpointSuffix: `blob.${cloudOf(location).storageSuffix}`,
    ready: [...identity.credentials, ...identity.roleAssignments, ...route],
  };
}

/** Returns the endpoint's DNS entry, which is the last thing that the nodes need. */
function createPrivateEndpoint(owner: BlobStoreOwner, site: Site, purpose: string, account: StorageAccount) {
  const name = `${site.name}-${purpose}`;
  const privateEndpointName = `${site.settings.clusterName}-${purpose}`;
  const endpoint = new PrivateEndpoint(
    name,
    {
      ...placed(site),
      privateEndpointName,
      subnet: { id: owner.cluster.network.subnetId },
      privateLinkServiceConnections: [{ name: "blob", privateLinkServiceId: account.id, groupIds: ["blob"] }],
    },
    { parent: site.parent },
  );
  return new PrivateDnsZoneGroup(
    name,
    {
      resourceGroupName: site.resourceGroupName,
      privateEndpointName: after(endpoint, privateEndpointName),
      privateDnsZoneGroupName: "default",
      privateDnsZoneConfigs: [{ name: "blob", privateDnsZoneId: blobZoneId(owner, site) }],
    },
    { parent: site.parent, deletedWith: endpoint },
  );
}

/** A network can be linked to one zone of a name, so a cluster's stores share it. */
const blobZones = new WeakMap<Cluster, pulumi.Input<string>>();

function blobZoneId({ cluster, settings }: BlobStoreOwner, site: Site): pulumi.Input<string> {
  const id = settings.storage.privateEndpoint.dnsZoneId ?? blobZones.get(cluster) ?? createBlobZone(cluster, site);
  blobZones.set(cluster, id);
  return id;
}

function createBlobZone(cluster: Cluster, site: Site): pulumi.Output<string> {
  const privateZoneName = blobZoneName(site.settings.location);
  const home = { ...placed(site), location: "global" };
  const zone = new PrivateZone(`${site.name}-blob`, { ...home, privateZoneName }, { parent: site.parent });
  const link = new VirtualNetworkLink(
    `${site.name}-blob`,
    {
      ...home,
      privateZoneName: after(zone, privateZoneName),
      virtualNetworkLinkName: site.settings.clusterName,
      virtualNetwork: { id: cluster.network.virtualNetworkId },
      registrationEnabled: false,
      // Accounts with a private endpoint in some other network still resolve to their public address.
      resolutionPolicy: "NxDomainRedirect",
    },
    { parent: site.parent },
  );
  return after(link, zone.id);
}
