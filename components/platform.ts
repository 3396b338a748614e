import type * as pulumi from "@pulumi/pulumi";
import { Cluster } from "./cluster/cluster";
import type { ClusterOutputs } from "./cluster/outputs";
import { componentWith } from "./component";
import { userGroupsOf } from "./nodes/groups";
import { NodeGroup } from "./nodes/node-group";
import { CoreServices, type CoreServicesOutputs } from "./services/core-services";
import type { PlatformArgs } from "./settings/args.gen";
import { platformDefinition } from "./settings/definitions";
import { alreadyRead, readSettings } from "./settings/read";
import { pauseStackTraces } from "./stack-traces";

export type PlatformOutputs = ClusterOutputs & CoreServicesOutputs;

/** All of it: a cluster, its node groups and its services. It takes what a stack file holds under `aks:platform`. */
export class Platform extends componentWith<PlatformOutputs>() {
  readonly cluster: Cluster;
  readonly nodeGroups: Record<string, NodeGroup>;
  readonly services: CoreServices;

  constructor(name: string, args: PlatformArgs, opts?: pulumi.ComponentResourceOptions) {
    const settings = alreadyRead(readSettings(platformDefinition, args));
    super("Platform", name, opts);

    const resumeStackTraces = pauseStackTraces();
    try {
      const cluster = new Cluster(name, settings, { parent: this });
      this.cluster = cluster;
      this.nodeGroups = Object.fromEntries(
        Object.entries(userGroupsOf(settings)).map(([groupName, group]) => [
          groupName,
          new NodeGroup(`${name}-${groupName}`, { ...group, cluster, groupName }, { parent: this }),
        ]),
      );
      this.services = new CoreServices(name, alreadyRead({ ...settings, cluster }), { parent: this });
      this.publish({ ...cluster.outputs, ...this.services.outputs });
    } finally {
      resumeStackTraces();
    }
  }
}
