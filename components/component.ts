import * as pulumi from "@pulumi/pulumi";

const isVersionAlias = (alias: unknown) => /^azure-native:\w+\/v\d{8}/.test((alias as { type?: string }).type ?? "");

/**
 * azure-native gives a resource an alias for every API version that ever had a class of its own: 110 for a pool.
 * No child of ours had such a type, and resolving them is most of the time and memory that registering a pool takes.
 */
const withoutVersionAliases: pulumi.ResourceTransformation = ({ props, opts }) =>
  opts.aliases && { props, opts: { ...opts, aliases: opts.aliases.filter((alias) => !isVersionAlias(alias)) } };

/** What the public components share. */
export class Component<Outputs extends object> extends pulumi.ComponentResource {
  /** All of its outputs in one object, ready to export from a stack. */
  outputs!: Outputs;

  constructor(type: string, name: string, opts?: pulumi.ComponentResourceOptions) {
    const transformations = [...(opts?.transformations ?? []), withoutVersionAliases];
    // The arguments are not passed on: the engine would store them, with any password that was given as plain text.
    super(`aks-platform:index:${type}`, name, {}, { ...opts, transformations });
  }

  protected publish(all: Outputs): void {
    // The engine warns of each undefined stack output, on every run.
    const outputs = Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
    Object.assign(this, outputs, { outputs });
    this.registerOutputs(outputs);
  }
}

/** The base class of a component whose outputs are its properties too. */
export function componentWith<Outputs extends object>() {
  return Component as unknown as new (
    ...args: ConstructorParameters<typeof Component>
  ) => Component<Outputs> & Readonly<Outputs>;
}
