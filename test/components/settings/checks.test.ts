import assert from "node:assert/strict";
import { assertRefused, azureId, mistakes } from "../../planning";

const w = (settings: object, cluster: object = {}) => ({
  ...cluster,
  nodeGroups: { w: { nodeSize: "large", maxCapacity: 3, ...settings } },
});
const size = (vmSize: string, settings: object = {}, cluster: object = {}) =>
  w({ nodeSize: null, vmSize, ...settings }, cluster);
const groups = (count: number, settings: object) => ({
  nodeGroups: Object.fromEntries(
    Array.from({ length: count }, (_, n) => [`g${n}`, { nodeSize: "large", ...settings }]),
  ),
});
const manyTags = (count: number) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`t${n}`, "x"]));

const subnetId = azureId("Microsoft.Network/virtualNetworks/vnet/subnets/aks");
const natGatewayId = azureId("Microsoft.Network/natGateways/egress");
const accountId = azureId("Microsoft.Storage/storageAccounts/logs");
const zoneId = (name: string) => azureId(`Microsoft.Network/privateDnsZones/${name}`);
const privately = (settings: object) => ({
  clusterEndpointAccessCidrs: null,
  privateCluster: { enabled: true, ...settings },
});
const logStorage = (storageAccount: object) => ({ logging: { controlPlane: { storageAccount } } });
const allowList = "clusterEndpointAccessCidrs";
const guid = "11111111-1111-1111-1111-111111111111";
const manual = { maintenance: { automaticUpgrades: false } };

/** Each refused case stands with its nearest accepted neighbour, so that a rule can be neither missing nor too wide. */
type Case = [title: string, refused: object, path: string, message: RegExp, accepted?: object];

const CASES: Record<string, Case[]> = {
  cluster: [
    ["a name without aks-<n>", { clusterName: "paks-1" }, "clusterName", /aks-<number>/, { clusterName: "aks-0" }],
    [
      "a name whose number runs on",
      { clusterName: "app-aks-1x" },
      "clusterName",
      /aks-<number>/,
      { clusterName: "app-aks-1-eu" },
    ],
    [
      "a name too long for a DNS prefix",
      { clusterName: `${"a".repeat(49)}-aks-1` },
      "clusterName",
      /54/,
      { clusterName: `${"a".repeat(48)}-aks-1` },
    ],
    ["a patch version", { clusterVersion: "1.36.2" }, "clusterVersion", /Write "1\.36"/],
    ["a version that AKS no longer runs", { clusterVersion: "1.27" }, "clusterVersion", /no longer runs/],
    [
      "zones in a region with none",
      { location: "ukwest", availabilityZones: [1] },
      "availabilityZones",
      /ukwest has no/,
      { location: "ukwest" },
    ],
    [
      "a fourth zone",
      { availabilityZones: [1, 4] },
      "availabilityZones.1",
      /from 1 to 3/,
      { availabilityZones: [1, 3] },
    ],
    [
      "long-term support without the tier",
      { longTermSupport: true },
      "longTermSupport",
      /PREMIUM/,
      { longTermSupport: true, skuTier: "PREMIUM" },
    ],
    [
      "a principal of two types",
      { adminGroupObjectIds: [guid], deployers: [{ objectId: guid, type: "User" }] },
      "deployers",
      /both as a Group/,
    ],
    ["a tag with a slash", { tags: { "a/b": "x" } }, "tags.a/b", /Use _/],
    ["a long tag value", { tags: { a: "x".repeat(257) } }, "tags.a", /256/, { tags: { a: "x".repeat(256) } }],
    ["tags that differ by case", { tags: { Team: "a", team: "b" } }, "tags.team", /only by case/],
    ["too many tags", { tags: manyTags(49) }, "tags", /51 tags/, { tags: manyTags(48) }],
    [
      "one of the platform's tags",
      { tags: { "lnrs.io_k8s-platform": "no" } },
      "tags.lnrs.io_k8s-platform",
      /set by the platform/,
    ],
    [
      "a day that the frequency ignores",
      { maintenance: { nodes: { dayOfMonth: 5 } } },
      "maintenance.nodes.dayOfMonth",
      /does nothing/,
      { maintenance: { nodes: { frequency: "MONTHLY", dayOfMonth: 5 } } },
    ],
    [
      "a daily control plane window",
      { maintenance: { controlPlane: { frequency: "DAILY" } } },
      "maintenance.controlPlane.frequency",
      /WEEKLY/,
    ],
    ["a window of 25 hours", { maintenance: { nodes: { duration: 25 } } }, "maintenance.nodes.duration", /4 to 24/],
    [
      "a blackout that ends first",
      { maintenance: { notAllowed: [{ start: "2027-02-02", end: "2027-02-01" }] } },
      "maintenance.notAllowed",
      /ends before/,
    ],
    [
      "a day that no calendar has",
      { maintenance: { notAllowed: [{ start: "2027-02-30", end: "2027-03-09" }] } },
      "maintenance.notAllowed.0.start",
      /must be a date/,
    ],
    [
      "Log Analytics with no workspace",
      { logging: { controlPlane: { logAnalytics: true } } },
      "logging.controlPlane.logAnalytics.workspaceId",
      /is required/,
    ],
    [
      "a destination that is set up and never turned on",
      { logging: { controlPlane: { logAnalytics: { profile: "all" } } } },
      "logging.controlPlane.logAnalytics.enabled",
      /do nothing/,
      { logging: { controlPlane: { logAnalytics: { profile: "all", enabled: false } } } },
    ],
    [
      "retention on another's account",
      logStorage({ id: accountId, retentionDays: 90 }),
      "logging.controlPlane.storageAccount.retentionDays",
      /does not own/,
      logStorage({ id: accountId }),
    ],
    [
      "an ID of the wrong type",
      logStorage({ id: natGatewayId }),
      "logging.controlPlane.storageAccount.id",
      /storageAccounts\/<name>/,
    ],
    [
      "an unknown log category",
      logStorage({ additionalLogCategoryTypes: ["kube-audits"] }),
      "logging.controlPlane.storageAccount.additionalLogCategoryTypes.0",
      /kube-audit,/,
    ],
    ["Defender with no workspace", { features: { defender: true } }, "features.defender.workspaceId", /is required/],
    [
      "a KMS key with no vault",
      { features: { kms: { keyId: "https://v.vault.azure.net/keys/k/1" } } },
      "features.kms.keyVaultId",
      /is required/,
    ],
    ["a burstable bootstrap pool", { bootstrapPool: { vmSize: "Standard_B2s" } }, "bootstrapPool.vmSize", /B series/],
    [
      "a label domain that AKS reserves",
      { labelDomain: "k8s.io" },
      "labelDomain",
      /reserves/,
      { labelDomain: "x-k8s.io" },
    ],
    [
      "a tag that is the platform's in another case",
      { tags: { "LNRS.io_k8s-platform": "true" } },
      "tags.LNRS.io_k8s-platform",
      /set by the platform/,
      { tags: { "lnrs.io_k8s-platform": "true" } },
    ],
  ],
  network: [
    ["a subnet on loopback", { subnetCidrBlock: "127.0.0.0/16" }, "subnetCidrBlock", /no network can use/],
    ["a multicast service range", { serviceCidrBlock: "224.0.0.0/16" }, "serviceCidrBlock", /no network can use/],
    [
      "kubenet behind a firewall, with no right to the route table",
      { networkPlugin: "kubenet", outboundType: "userDefinedRouting", subnetId },
      "routeTableName",
      /is required/,
      { networkPlugin: "kubenet", outboundType: "userDefinedRouting", subnetId, routeTableName: "to-firewall" },
    ],
    ["no allow-list", { [allowList]: null }, allowList, /is required/],
    ["an empty allow-list", { [allowList]: [] }, allowList, /open to everyone/],
    ["a private range on the allow-list", { [allowList]: ["10.0.0.0/8"] }, `${allowList}.0`, /private range/],
    [
      "a range that does not start at its first address",
      { [allowList]: ["203.0.113.7/24"] },
      `${allowList}.0`,
      /203\.0\.113\.0\/24/,
    ],
    [
      "0.0.0.0/32 among others",
      { [allowList]: ["0.0.0.0/32", "203.0.113.0/24"] },
      allowList,
      /shuts everyone out/,
      { [allowList]: ["0.0.0.0/32"] },
    ],
    ["201 ranges", { [allowList]: Array.from({ length: 201 }, (_, n) => `203.0.113.${n}`) }, allowList, /200/],
    ["an allow-list on a private cluster", { privateCluster: true }, allowList, /no public address/, privately({})],
    [
      "another region's private zone",
      privately({ dnsZoneId: zoneId("privatelink.eastus.azmk8s.io") }),
      "privateCluster.dnsZoneId",
      /privatelink\.westeurope/,
      privately({ dnsZoneId: zoneId("Hub.PrivateLink.westeurope.azmk8s.io") }),
    ],
    [
      "two of a subnet's three names",
      { virtualNetworkName: "vnet", subnetName: "aks" },
      "virtualNetworkResourceGroupName",
      /all three/,
    ],
    ["a subnet given twice", { subnetId, subnetName: "aks" }, "subnetId", /ID or the three names/],
    [
      "a reserved range",
      { serviceCidrBlock: "172.30.0.0/16" },
      "serviceCidrBlock",
      /reserves/,
      { serviceCidrBlock: "172.29.0.0/16" },
    ],
    ["a range around a reserved one", { podnetCidrBlock: "172.16.0.0/12" }, "podnetCidrBlock", /172\.30/],
    [
      "a service range of /12",
      { serviceCidrBlock: "10.0.0.0/12" },
      "serviceCidrBlock",
      /smaller than/,
      { serviceCidrBlock: "10.0.0.0/13" },
    ],
    ["a public pod range", { podnetCidrBlock: "8.8.0.0/16" }, "podnetCidrBlock", /private range/],
    [
      "pods over the created subnet",
      { podnetCidrBlock: "10.224.0.0/15" },
      "podnetCidrBlock",
      /overlaps the subnet/,
      { podnetCidrBlock: "10.224.0.0/15", subnetId },
    ],
    [
      "a subnet inside the services",
      { subnetId, subnetCidrBlock: "172.20.4.0/24" },
      "subnetCidrBlock",
      /overlaps the service range/,
    ],
    [
      "a pod range on flat Azure CNI",
      { networkPlugin: "azure", podnetCidrBlock: "10.1.0.0/16" },
      "podnetCidrBlock",
      /does nothing/,
    ],
    [
      "Cilium on kubenet",
      { networkPlugin: "kubenet", networkPolicy: "cilium" },
      "networkPolicy",
      /calico/,
      { networkPlugin: "kubenet" },
    ],
    ["Cilium with Windows", { windows: true, networkPolicy: "cilium" }, "networkPolicy", /Windows/, { windows: true }],
    ["Windows on kubenet", { windows: true, networkPlugin: "kubenet" }, "networkPlugin", /Windows/],
    [
      "a NAT gateway that is not named",
      { outboundType: "userAssignedNATGateway" },
      "natGatewayId",
      /is required/,
      { natGatewayId },
    ],
    [
      "load balancer settings with a NAT gateway",
      { natGatewayId, managedOutboundIpCount: 2 },
      "managedOutboundIpCount",
      /replaces/,
    ],
    [
      "own routing on a created network",
      { outboundType: "userDefinedRouting" },
      "outboundType",
      /existing subnet/,
      { outboundType: "userDefinedRouting", subnetId },
    ],
    [
      "ports that are no multiple of 8",
      { managedOutboundPortsAllocated: 1001 },
      "managedOutboundPortsAllocated",
      /multiple of 8/,
    ],
  ],
  // With no user groups there are 17 nodes at peak: 12 system nodes with 3 of surge, and the bootstrap node with 1.
  capacity: [
    [
      "more nodes than kubenet has routes",
      w(
        { singleGroup: true, maxCapacity: 383, maxSurge: 1 },
        { networkPlugin: "kubenet", podnetCidrBlock: "100.64.0.0/15" },
      ),
      "networkPlugin",
      /400 nodes.*reach 401/,
      w(
        { singleGroup: true, maxCapacity: 382, maxSurge: 1 },
        { networkPlugin: "kubenet", podnetCidrBlock: "100.64.0.0/15" },
      ),
    ],
    [
      "a pod range that only surge overfills",
      w({ singleGroup: true, maxCapacity: 15, maxSurge: 1 }, { podnetCidrBlock: "100.65.0.0/19" }),
      "podnetCidrBlock",
      /holds 32 nodes.*reach 33.*\/18/,
      w({ singleGroup: true, maxCapacity: 14, maxSurge: 1 }, { podnetCidrBlock: "100.65.0.0/19" }),
    ],
    [
      "a subnet that only surge overfills",
      w({ singleGroup: true, maxCapacity: 10 }, { subnetCidrBlock: "10.0.0.0/27" }),
      "subnetCidrBlock",
      /27 usable.*reach 28/,
      w({ singleGroup: true, maxCapacity: 9 }, { subnetCidrBlock: "10.0.0.0/27" }),
    ],
    [
      "a subnet too small for its pods",
      { networkPlugin: "azure", subnetCidrBlock: "10.0.0.0/23", nodeGroups: {} },
      "subnetCidrBlock",
      /reach 527/,
      { subnetCidrBlock: "10.0.0.0/23", nodeGroups: {} },
    ],
    [
      "more ports than the addresses give",
      { managedOutboundPortsAllocated: 3768, nodeGroups: {} },
      "managedOutboundPortsAllocated",
      /17 nodes.*at most 3760/,
      { managedOutboundPortsAllocated: 3760, nodeGroups: {} },
    ],
    [
      "101 pools",
      groups(97, { singleGroup: true, maxCapacity: 1 }),
      "nodeGroups",
      /101 pools/,
      groups(96, { singleGroup: true, maxCapacity: 1 }),
    ],
    [
      "too many nodes for the free tier",
      w({ maxCapacity: 990 }, { podnetCidrBlock: "100.64.0.0/10" }),
      "nodeGroups",
      /FREE tier takes 1000/,
      w({ maxCapacity: 990 }, { podnetCidrBlock: "100.64.0.0/10", skuTier: "STANDARD" }),
    ],
    [
      "a pool past 1000 with surge",
      w({ singleGroup: true, maxCapacity: 950 }, { podnetCidrBlock: "100.64.0.0/10" }),
      "nodeGroups.w.maxCapacity",
      /1045/,
    ],
  ],
  "node groups": [
    [
      "a capacity that the zones do not divide",
      w({ maxCapacity: 10 }),
      "nodeGroups.w.maxCapacity",
      /Use 9 or 12/,
      w({ maxCapacity: 10, singleGroup: true }),
    ],
    [
      "system nodes that the zones do not divide",
      { systemNodes: { minCapacity: 4, maxCapacity: 6 } },
      "systemNodes.minCapacity",
      /Use 3 or 6/,
    ],
    [
      "an uneven minimum of system nodes, and not the maximum that follows from it",
      { systemNodes: { minCapacity: 4 } },
      "systemNodes.minCapacity",
      /Use 3 or 6/,
    ],
    [
      "system nodes that cannot attach monitoring's disks",
      { systemNodes: { vmSize: "Standard_D4_v5" } },
      "systemNodes.vmSize",
      /premium disks/,
      { systemNodes: { vmSize: "Standard_D4_v5" }, monitoring: false },
    ],
    [
      "system nodes with no encryption at host",
      { systemNodes: { vmSize: "Standard_D4_v4" }, monitoring: false },
      "systemNodes.vmSize",
      /always use\. Choose another size$/,
    ],
    ["a node of one vCPU", size("Standard_DS1_v2"), "nodeGroups.w.vmSize", /2 vCPU/, size("Standard_B2s")],
    [
      "Windows on a size with no generation 1",
      w({ nodeOs: "windows2022", nodeTypeVersion: "v3" }, { windows: true }),
      "nodeGroups.w.nodeTypeVersion",
      /generation 2/,
      w({ nodeOs: "windows2022", nodeTypeVersion: "v2" }, { windows: true }),
    ],
    [
      "FIPS on a confidential VM",
      size("Standard_DC4as_v5", {}, { fips: true }),
      "nodeGroups.w.vmSize",
      /confidential/,
      size("Standard_DC4as_v5"),
    ],
    [
      "a label that the kubelet refuses",
      w({ labels: { "k8s.io/role": "x" } }),
      "nodeGroups.w.labels.k8s.io/role",
      /reserves/,
      w({ labels: { "kueue.x-k8s.io/role": "x" } }),
    ],
    [
      "too few memory maps",
      w({ osConfig: { sysctl: { vmMaxMapCount: 65_529 } } }),
      "nodeGroups.w.osConfig.sysctl.vmMaxMapCount",
      /from 65530/,
      w({ osConfig: { sysctl: { vmMaxMapCount: 1_048_576 } } }),
    ],
    ["no size", w({ nodeSize: null }), "nodeGroups.w.nodeSize", /is required/],
    [
      "a size that the series lacks",
      w({ nodeSize: "24xlarge" }),
      "nodeGroups.w.nodeSize",
      /16xlarge$/,
      w({ nodeSize: "24xlarge", nodeTypeVersion: "v2" }),
    ],
    [
      "a version that the variant lacks",
      w({ nodeTypeVariant: "amd", nodeTypeVersion: "v1" }),
      "nodeGroups.w.nodeTypeVersion",
      /Use v2, v3/,
      w({ nodeTypeVariant: "amd" }),
    ],
    [
      "a type that arm64 lacks",
      w({ nodeArch: "arm64", nodeType: "cpu" }),
      "nodeGroups.w.nodeType",
      /gp, gpd, mem, memd/,
    ],
    ["a VM size that does not exist", size("Standard_D3s_v5"), "nodeGroups.w.vmSize", /nearest is Standard_D\ds_v5/],
    ["a VM size beside a node size", w({ vmSize: "Standard_D4s_v5" }), "nodeGroups.w.vmSize", /place of nodeSize/],
    [
      "an architecture that the VM size lacks",
      size("Standard_D4ps_v5", { nodeArch: "amd64" }),
      "nodeGroups.w.nodeArch",
      /is arm64/,
    ],
    [
      "an ephemeral disk with no local disk",
      w({ osDiskType: "Ephemeral", nodeTypeVersion: "v2" }),
      "nodeGroups.w.osDiskType",
      /no local disk/,
    ],
    [
      "an ephemeral disk that does not fit",
      size("Standard_D2ds_v5", { osDiskType: "Ephemeral" }),
      "nodeGroups.w.osDiskSize",
      /at most 75/,
      size("Standard_D2ds_v5", { osDiskType: "Ephemeral", osDiskSize: 75 }),
    ],
    [
      "kubelet data with no temp disk",
      w({ tempDiskMode: "KUBELET" }),
      "nodeGroups.w.tempDiskMode",
      /no temp disk/,
      w({ tempDiskMode: "KUBELET", nodeType: "gpd" }),
    ],
    [
      "ultra disks outside zones",
      w({ ultraSsd: true }, { availabilityZones: [] }),
      "nodeGroups.w.ultraSsd",
      /availability zones/,
      w({ ultraSsd: true }),
    ],
    [
      "a price on regular nodes",
      w({ spotMaxPrice: 0.5 }),
      "nodeGroups.w.spotMaxPrice",
      /only a spot/,
      w({ spot: true, spotMaxPrice: "0.5" }),
    ],
    ["a price of six decimals", w({ spot: true, spotMaxPrice: 0.123456 }), "nodeGroups.w.spotMaxPrice", /5 decimals/],
    ["surge on spot nodes", w({ spot: true, maxSurge: "10%" }), "nodeGroups.w.maxSurge", /does nothing/],
    ["no surge", w({ maxSurge: "0%" }), "nodeGroups.w.maxSurge", /1% to 100%/],
    [
      "room for fewer than 30 pods",
      w({ maxPods: 12, maxCapacity: 6 }),
      "nodeGroups.w.maxPods",
      /2 x 12/,
      w({ maxPods: 12, maxCapacity: 9 }),
    ],
    [
      "FIPS on arm64 Ubuntu",
      w({ nodeArch: "arm64" }, { fips: true }),
      "nodeGroups.w.nodeOs",
      /Azure Linux/,
      w({ nodeArch: "arm64", nodeOs: "azurelinux" }, { fips: true }),
    ],
    [
      "Windows on a cluster without it",
      w({ nodeOs: "windows2022" }),
      "nodeGroups.w.nodeOs",
      /windows: true/,
      w({ nodeOs: "windows2022" }, { windows: true }),
    ],
    [
      "Windows on arm64",
      w({ nodeOs: "windows2022", nodeArch: "arm64" }, { windows: true }),
      "nodeGroups.w.nodeOs",
      /arm64/,
    ],
    ["Windows 2019 past 1.32", w({ nodeOs: "windows2019" }, { windows: true }), "nodeGroups.w.nodeOs", /1\.33/],
    [
      "sysctls on Windows",
      w({ nodeOs: "windows2022", osConfig: { sysctl: { netCoreRmemMax: 2500000 } } }, { windows: true }),
      "nodeGroups.w.osConfig",
      /Linux/,
    ],
    [
      "a placement group across zones",
      w({ placementGroupKey: "ppg", singleGroup: true }),
      "nodeGroups.w.placementGroupKey",
      /one zone/,
    ],
    [
      "a reserved label",
      w({ labels: { "node-role.kubernetes.io/worker": "" } }),
      "nodeGroups.w.labels.node-role.kubernetes.io/worker",
      /reserves/,
    ],
    [
      "the spot label on regular nodes",
      w({ labels: { "kubernetes.azure.com/scalesetpriority": "spot" } }),
      "nodeGroups.w.labels.kubernetes.azure.com/scalesetpriority",
      /reserves/,
      w({ spot: true, labels: { "kubernetes.azure.com/scalesetpriority": "spot" } }),
    ],
    [
      "one of the platform's labels",
      w({ labels: { "lnrs.io/size": "small" } }),
      "nodeGroups.w.labels.lnrs.io/size",
      /set by the platform/,
    ],
    [
      "the system tier",
      w({ labels: { "lnrs.io/tier": "system" } }),
      "nodeGroups.w.labels.lnrs.io/tier",
      /core services/,
    ],
    ["a label value with a space", w({ labels: { team: "a b" } }), "nodeGroups.w.labels.team", /letters, digits/],
    [
      "a taint that would read as two",
      w({ taints: [{ key: "a", value: "b:NoExecute,c=d", effect: "NO_SCHEDULE" }] }),
      "nodeGroups.w.taints.0.value",
      /letters, digits/,
    ],
    [
      "a taint with two values",
      w({ taints: ["x", "y"].map((value) => ({ key: "a", value, effect: "NO_SCHEDULE" })) }),
      "nodeGroups.w.taints",
      /two values/,
    ],
    [
      "a tag that differs from the cluster's by case",
      w({ tags: { Team: "b" } }, { tags: { team: "a" } }),
      "nodeGroups.w.tags.Team",
      /only by case/,
      w({ tags: { team: "b" } }, { tags: { team: "a" } }),
    ],
    [
      "a group ahead of the cluster",
      w({ kubernetesVersion: "1.37" }, manual),
      "nodeGroups.w.kubernetesVersion",
      /newer/,
    ],
    [
      "a group two minors behind",
      w({ kubernetesVersion: "1.34" }, manual),
      "nodeGroups.w.kubernetesVersion",
      /one minor/,
    ],
    [
      "a held group under automatic upgrades",
      w({ kubernetesVersion: "1.35" }),
      "nodeGroups.w.kubernetesVersion",
      /automaticUpgrades/,
      w({ kubernetesVersion: "1.35" }, manual),
    ],
    [
      "a name that no label can hold",
      { nodeGroups: { "my pool": { nodeSize: "large", maxCapacity: 3 } } },
      "nodeGroups.my pool",
      /name must be/,
    ],
  ],
};

for (const [subject, cases] of Object.entries(CASES)) {
  describe(`checks of ${subject}`, () => {
    for (const [title, refused, path, message, accepted] of cases) {
      it(`refuses ${title}`, () => {
        assertRefused(refused, path, message);
        if (accepted) assert.deepEqual(mistakes(accepted), []);
      });
    }
  });
}
