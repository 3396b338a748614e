import type * as pulumi from "@pulumi/pulumi";
import type { Cluster } from "../cluster/cluster";
import { componentWith } from "../component";
import type { CoreServicesSettingsArgs } from "../settings/args.gen";
import { readServiceSettings } from "../settings/definitions";
import { createContext } from "./context";
import type { ServiceAccountIdentity } from "./identity";
import { createLogging, type LoggingOutputs } from "./logging/logging";
import { createMonitorCrds } from "./monitors";
import type { KubernetesObject } from "./objects";
import type { HelmRelease } from "./release";

export interface CoreServicesArgs extends CoreServicesSettingsArgs {
  /** The cluster that the services run in. Create its node groups first: ingress and storage follow them. */
  cluster: Cluster;
}

export interface CoreServicesOutputs extends LoggingOutputs {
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
    const logging = createLogging(context);

    const { releases, objects, identities } = context.created;
    this.releases = Object.fromEntries(releases.map((release) => [release.ref.name, release]));
    this.objects = objects;
    this.publish({ workloadIdentities: identities, ...logging });
  }
}
