// The names that Azure, and this platform, accept. Each rule returns what is wrong, or undefined.

/** The house rule: lower case, with `aks-<n>` as whole words. */
export const CLUSTER_NAME_PATTERN = /^([a-z0-9]+-+)*aks-\d+(-+[a-z0-9]+)*$/;

export const MAX_DNS_PREFIX_LENGTH = 54;
export const MAX_NODE_RESOURCE_GROUP_LENGTH = 80;

export function clusterNameFault(name: string): string | undefined {
  if (/^[a-z0-9]([\w-]{0,61}[a-z0-9])?$/i.test(name)) return undefined;
  return "a cluster's name is 1 to 63 letters, digits, - and _, with a letter or digit at each end";
}

export function dnsPrefixFault(prefix: string): string | undefined {
  if (prefix.length <= MAX_DNS_PREFIX_LENGTH && /^[a-z0-9]([a-z0-9-]*[a-z0-9])?$/i.test(prefix)) return undefined;
  return `a DNS prefix is 1 to ${MAX_DNS_PREFIX_LENGTH} letters, digits and -, with a letter or digit at each end`;
}

export function maxPoolNameLength(windows: boolean): number {
  return windows ? 6 : 12;
}

export function poolNameFault(name: string, windows: boolean): string | undefined {
  const limit = maxPoolNameLength(windows);
  if (/^[a-z][a-z0-9]*$/.test(name) && name.length <= limit) return undefined;
  return `a ${windows ? "Windows" : "Linux"} pool's name is a lower-case letter and then lower-case letters or digits, ${limit} at most`;
}
