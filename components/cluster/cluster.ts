import type { AgentPool, MaintenanceConfiguration, ManagedCluster } from "@pulumi/azure-native/containerservice";
import type { Provider } from "@pulumi/kubernetes";
import type * as pulumi from "@pulumi/pulumi";
import { guardManagedMesh } from "../addons/managed-mesh";
import { componentWith } from "../component";
import { type Network, provideNetwork } from "../network/network";
import { type NodeGroups, SYSTEM_GROUP, systemGroupOf } from "../nodes/groups";
import { PoolFactory } from "../nodes/pool-factory";
import type { ClusterArgs } from "../settings/args.gen";
import type { ClusterSettings } from "../settings/cluster";
import { clusterDefinition } from "../settings/definitions";
import { readSettings } from "../settings/read";
import { ClusterAccess } from "./access";
import { createContainerInsights } from "./container-insights";
import { type ControlPlaneLogs, createControlPlaneLogs } from "./control-plane-logs";
import { type ClusterIdentities, createClusterIdentities } from "./identities";
import { createKubernetesProvider } from "./kubernetes-provider";
import { createMaintenanceWindows } from "./maintenance";
import { createManagedCluster, createWindowsProfile } from "./managed-cluster";
import { type ClusterOutputs, clusterOutputs } from "./outputs";
import { createSite, type Site } from "./site";

/** An AKS cluster with its network, identities, system pools, maintenance windows and control plane logs. */
export class Cluster extends componentWith<ClusterOutputs>() {
  readonly managedCluster: ManagedCluster;
  readonly systemPools: AgentPool[];
  readonly network: Network;
  readonly identities: ClusterIdentities;
  readonly maintenanceWindows: MaintenanceConfiguration[];
  readonly controlPlaneLogs: ControlPlaneLogs;

  /** @internal */
  readonly settings: ClusterSettings;
  /** @internal */
  readonly site: Site;
  /** @internal */
  readonly access: ClusterAccess;
  /** @internal */
  readonly poolFactory: PoolFactory;
  /** @internal The node groups that have joined so far. */
  readonly groups: NodeGroups = {};
  /** @internal The namespaces that the core services and add-ons have created so far. */
  readonly serviceNamespaces: string[] = [];
  #kubernetesProvider: Provider | undefined;

  constructor(name: string, args: ClusterArgs, opts?: pulumi.ComponentResourceOptions) {
    const settings = readSettings(clusterDefinition, args);
    super("Cluster", name, opts);

    const site = createSite(name, this, settings);
    const network = provideNetwork(site);
    const identities = createClusterIdentities(site, network);
    const windowsProfile = settings.windows ? createWindowsProfile(site) : undefined;
    const cluster = createManagedCluster(site, network, identities, windowsProfile);
    guardManagedMesh(site);

    this.settings = settings;
    this.site = site;
    this.network = network;
    this.identities = identities;
    this.managedCluster = cluster;
    this.access = new ClusterAccess(site, cluster);
    this.poolFactory = new PoolFactory(site, cluster, network.subnetId);
    this.systemPools = this.poolFactory.create(this, SYSTEM_GROUP, systemGroupOf(settings));
    this.maintenanceWindows = createMaintenanceWindows(site, cluster);
    this.controlPlaneLogs = createControlPlaneLogs(site, cluster);
    this.publish(clusterOutputs(site, cluster, { network, identities, windowsProfile }));
    createContainerInsights(site, this);
  }

  /** The provider for objects in this cluster. It is made on first use, and waits until the caller has access. */
  get kubernetesProvider(): Provider {
    return (this.#kubernetesProvider ??= createKubernetesProvider(
      this.site,
      this.managedCluster,
      this.kubeconfig,
      this.access,
    ));
  }
}
