/** The parts of an Azure resource ID. A resource group's own ID has no `type` and no `names`. */
export interface ResourceId {
  subscriptionId: string;
  resourceGroup: string;
  /** Such as `Microsoft.Network/virtualNetworks/subnets`, in the case that it was written. */
  type: string;
  /** The resource's name, after those of its parents. */
  names: string[];
}

export const GUID_PATTERN = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

const ID_PATTERN =
  /^\/subscriptions\/([^/]+)\/resourceGroups\/([^/\s]+)(?:\/providers\/([^/\s]+)((?:\/[^/\s]+\/[^/\s]+)+))?\/?$/i;

/** Azure ignores letter case in IDs, so this does too. */
export function parseResourceId(id: string): ResourceId | undefined {
  const [, subscriptionId = "", resourceGroup = "", provider = "", rest = ""] = ID_PATTERN.exec(id) ?? [];
  if (!GUID_PATTERN.test(subscriptionId)) return undefined;
  const segments = rest.split("/").slice(1);
  return {
    subscriptionId: subscriptionId.toLowerCase(),
    resourceGroup,
    type: [provider, ...segments.filter((_, index) => index % 2 === 0)].join("/"),
    names: segments.filter((_, index) => index % 2 === 1),
  };
}

export function formatResourceId({ subscriptionId, resourceGroup, type, names }: ResourceId): string {
  const group = `/subscriptions/${subscriptionId}/resourceGroups/${resourceGroup}`;
  if (type === "") return group;
  const [provider, ...kinds] = type.split("/");
  return [group, "providers", provider, ...kinds.flatMap((kind, index) => [kind, names[index]])].join("/");
}
