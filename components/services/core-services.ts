import type * as pulumi from "@pulumi/pulumi";
import { type AddonOutputs, createAddons } from "../addons/addons";
import type { Cluster } from "../cluster/cluster";
import { componentWith } from "../component";
import type { CoreServicesSettingsArgs } from "../settings/args.gen";
import { readServiceSettings } from "../settings/definitions";
import { createBindings } from "./access/bindings";
import { admitPreviewers } from "./access/previewers";
import { createCertManager } from "./certificates/cert-manager";
import { createContext } from "./context";
import { createForwardZones } from "./dns/coredns";
import { createExternalDns } from "./dns/external-dns";
import type { ServiceAccountIdentity } from "./identity";
import { allowBalancerSubnets } from "./ingress/balancer";
import { createGatewayCrds } from "./ingress/gateway-api";
import { createIngress } from "./ingress/ingress";
import { createLogging, type LoggingOutputs } from "./logging/logging";
import { createMonitoring, type MonitoringOutputs } from "./monitoring/monitoring";
import { createMonitorCrds } from "./monitors";
import type { KubernetesObject } from "./objects";
import { type BaseOutputs, baseOutputs } from "./outputs";
import type { HelmRelease } from "./release";
import { createDiskClasses } from "./storage/disk-classes";
import { createLocalDisks } from "./storage/local-disks";

export interface CoreServicesArgs extends CoreServicesSettingsArgs {
  /** The cluster that the services run in. Create its node groups first: ingress and storage follow them. */
  cluster: Cluster;
}

export interface CoreServicesOutputs extends BaseOutputs, LoggingOutputs, MonitoringOutputs, AddonOutputs {
  /** Each service account that signs in to Azure, with its identity's client ID. */
  workloadIdentities: ServiceAccountIdentity[];
}

/** What makes a cluster of use to a team: certificates, DNS, ingress, storage, access, metrics and logs. */
export class CoreServices extends componentWith<CoreServicesOutputs>() {
  /** The Helm releases, by name. */
  readonly releases: Record<string, HelmRelease>;
  /** The Kubernetes objects that are applied outside Helm. */
  readonly objects: KubernetesObject[];

  constructor(name: string, args: CoreServicesArgs, opts?: pulumi.ComponentResourceOptions) {
    const settings = readServiceSettings(args);
    super("CoreServices", name, opts);

    const context = createContext(name, this, args.cluster, settings);
    context.monitorCrds = createMonitorCrds(context);
    const gatewayCrds = createGatewayCrds(context);
    createBindings(context);
    createForwardZones(context);
    const diskClasses = createDiskClasses(context);
    createLocalDisks(context);
    const certManager = createCertManager(context, [gatewayCrds]);
    const entranceNeeds = { certManager, gatewayCrds, subnetRoles: allowBalancerSubnets(context) };
    const controllers = createIngress(context, entranceNeeds);
    const addons = createAddons(context, entranceNeeds);
    const [ingress] = controllers;
    const dnsIdentities = createExternalDns(context, {
      gateway: gatewayCrds,
      traefik: ingress.release,
      istio: addons.istioCrds,
    });
    const outputs = baseOutputs(context, { certManager, controllers, dnsIdentities, addonWildcards: addons.wildcards });
    const logging = createLogging(context);
    const monitoring = createMonitoring(context, { ingress, diskClasses });
    admitPreviewers(context);

    const { releases, objects, identities } = context.created;
    this.releases = Object.fromEntries(releases.map((release) => [release.ref.name, release]));
    this.objects = objects;
    this.publish({ ...outputs, ...logging, ...monitoring, ...addons.outputs, workloadIdentities: identities });
  }
}
