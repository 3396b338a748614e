// What the rules judge. A getter gives Azure's default for an absent field, and interrupts the rule on an unknown one.
import { minorOf } from "../../catalog/versions";
import { cannotTell, type Fields, Interruption, UNKNOWN } from "./fields";
import type { Kind, Resource } from "./resource";

/** Anything that a finding can be about. */
export interface Subject {
  /** For an inline pool, its cluster's resource. */
  readonly resource: Resource;
  readonly fields: Fields;
  /** Azure's names for the cluster and the pool that it is or belongs to, as far as they are known. */
  readonly clusterName: string | undefined;
  readonly poolName: string | undefined;
}

function knownName(name: string | undefined): string | undefined {
  return name === UNKNOWN ? undefined : name;
}

function readName(name: string | undefined): string | undefined {
  return name === UNKNOWN ? cannotTell("its name is not known") : name;
}

function readMinor(fields: Fields, path: string): number | undefined {
  const version = fields.text(path);
  if (version === undefined) return undefined;
  const minor = minorOf(version);
  if (minor === undefined) throw new Interruption("fail", `${path} must be a version such as "1.36"`);
  return minor;
}

export class Cluster implements Subject {
  readonly fields: Fields;
  readonly clusterName: string;
  readonly poolName = undefined;
  /** Those of its pools, inline and separate, that could be listed. A rule that needs them all reads `pools`. */
  readonly listedPools: Pool[] = [];
  readonly attached: Resource[] = [];

  constructor(readonly resource: Resource) {
    this.fields = resource.fields;
    this.clusterName = knownName(resource.name) ?? resource.label;
  }

  get name(): string | undefined {
    return readName(this.resource.name);
  }

  get pools(): readonly Pool[] {
    if (this.fields.peek("agentPoolProfiles") === UNKNOWN) cannotTell("agentPoolProfiles is not known");
    return this.listedPools;
  }

  children(kind: Kind): Resource[] {
    const found = this.attached.filter((resource) => resource.kind === kind);
    if (found.length === 0 && this.resource.childrenUnlisted) {
      cannotTell("the file does not list the resources that belong to the cluster");
    }
    return found;
  }

  /** The Kubernetes minor version that it runs or asks for. Undefined leaves the choice to Azure. */
  get minor(): number | undefined {
    const running = this.resource.live ? readMinor(this.fields, "currentKubernetesVersion") : undefined;
    return running ?? readMinor(this.fields, "kubernetesVersion");
  }

  get hasLongTermSupport(): boolean {
    return this.fields.choice("supportPlan") === "akslongtermsupport";
  }

  get isPrivate(): boolean {
    return this.fields.flag("apiServerAccessProfile.enablePrivateCluster") ?? false;
  }

  hasAddOn(name: string): boolean {
    return this.fields.flag(`addonProfiles.${name}.enabled`) ?? false;
  }
}

export class Pool implements Subject {
  /** The cluster that it belongs to, where that is in sight. */
  cluster: Cluster | undefined;
  readonly poolName: string;
  readonly isInline: boolean;

  constructor(
    readonly resource: Resource,
    readonly fields: Fields = resource.fields,
  ) {
    this.isInline = resource.kind === "cluster";
    this.poolName = this.isInline
      ? (fields.known("name") ?? fields.pathTo())
      : (knownName(resource.name) ?? resource.label);
  }

  get clusterName(): string | undefined {
    return this.cluster?.clusterName ?? this.resource.parentName;
  }

  get name(): string | undefined {
    return this.isInline ? this.fields.text("name") : readName(this.resource.name);
  }

  get minor(): number | undefined {
    const running = this.resource.live ? readMinor(this.fields, "currentOrchestratorVersion") : undefined;
    return running ?? readMinor(this.fields, "orchestratorVersion");
  }

  get isSystem(): boolean {
    return this.fields.choice("mode") === "system";
  }

  get isWindows(): boolean {
    return this.fields.choice("osType") === "windows";
  }

  get isSpot(): boolean {
    return this.fields.choice("scaleSetPriority") === "spot";
  }

  get autoscales(): boolean {
    return this.fields.flag("enableAutoScaling") ?? false;
  }

  /** The node group that it is one zone of, by the label `<any domain>/node-group`. */
  get group(): string | undefined {
    const [, group] = Object.entries(this.fields.map("nodeLabels")).find(([key]) => key.endsWith("/node-group")) ?? [];
    if (group === UNKNOWN) cannotTell("its node-group label is not known");
    return typeof group === "string" ? group : undefined;
  }
}
