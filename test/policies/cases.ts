// What makes each rule pass, fail or be undecided, as changes to the good stack.
import { UNKNOWN } from "../../policies/index";
import type { Json } from "../../policies/model/fields";
import { type Changes, GROUP, roleId, SUBSCRIPTION, urn } from "./stack";

export type Case = Changes & { today?: string; settings?: Json };

export interface Cases {
  /** The good stack itself, where there are none. */
  pass?: Case[];
  /** Each with a piece of its message. */
  fail: [string, Case][];
  /** Left out, the first failing case with its changed values unknown. Empty where that cannot arise. */
  undecided?: Case[];
}

const off = { enabled: false };
const cluster = (props: Json): Case => ({ cluster: props });
const pool = (props: Json): Case => ({ pool: props });
const network = (networkProfile: Json) => cluster({ networkProfile });
const security = (securityProfile: Json) => cluster({ securityProfile });
const addOns = (addonProfiles: Json) => cluster({ addonProfiles });
const allow = (...authorizedIPRanges: string[]) => cluster({ apiServerAccessProfile: { authorizedIPRanges } });
const version = (kubernetesVersion: unknown, more: Json = {}) => cluster({ kubernetesVersion, ...more });
const logs = (...entries: Json[]): Case => ({ logs: { logs: entries.map((entry) => ({ enabled: true, ...entry })) } });
const fails = (message: string, change: Case): Cases => ({ fail: [[message, change]] });
const isPrivate = cluster({ apiServerAccessProfile: { enablePrivateCluster: true, authorizedIPRanges: [] } });
const longTerm = { supportPlan: "AKSLongTermSupport" };
const fixed = { enableAutoScaling: false, minCount: null, maxCount: null };
const flat = network({ networkPluginMode: null });
const windows = { osType: "Windows", agentPoolName: "win" };
const unknownSubnet = (...sources: string[]) =>
  pool({ vnetSubnetID: UNKNOWN, $: { propertyDependencies: { vnetSubnetID: sources.map(urn) } } });

const IDENTITY: Record<string, Cases> = {
  "admin-group": {
    pass: [{}, cluster({ aadProfile: { enableAzureRBAC: UNKNOWN, adminGroupObjectIDs: [UNKNOWN] } })],
    ...fails("neither an admin group", cluster({ aadProfile: { enableAzureRBAC: false } })),
  },
  "azure-rbac": fails("Azure RBAC is off", cluster({ aadProfile: { enableAzureRBAC: false } })),
  "entra-id": fails("does not use managed Entra ID", cluster({ aadProfile: null })),
  "kubernetes-rbac": { pass: [{}, cluster({ enableRBAC: null })], ...fails("is off", cluster({ enableRBAC: false })) },
  "local-accounts": {
    pass: [{}, cluster({ disableLocalAccounts: null, sku: { name: "Automatic" } })],
    fail: [
      ["are on", cluster({ disableLocalAccounts: null })],
      ["must be true or false", cluster({ disableLocalAccounts: "yes" })],
    ],
  },
  "managed-identity": {
    pass: [
      {},
      cluster({
        servicePrincipalProfile: { clientId: "msi" },
        identity: { type: "UserAssigned", userAssignedIdentities: [UNKNOWN] },
      }),
    ],
    fail: [
      ["no managed identity", cluster({ identity: { type: "None" } })],
      ["has a service principal", cluster({ servicePrincipalProfile: { clientId: "app" } })],
      [
        "has a service principal",
        cluster({ identity: UNKNOWN, servicePrincipalProfile: { clientId: UNKNOWN, secret: UNKNOWN } }),
      ],
    ],
  },
  "node-ssh": fails("SSH", pool({ securityProfile: null })),
  "registry-pull-only": {
    fail: [
      ["AcrPush", { role: { roleDefinitionId: roleId("AcrPush") } }],
      ["Contributor", { role: { roleDefinitionId: roleId("Contributor") } }],
    ],
  },
  "role-privilege": {
    pass: [
      { role: { scope: UNKNOWN } },
      { role: { roleDefinitionId: roleId("Contributor"), scope: GROUP } },
      { role: { roleDefinitionId: roleId("User Access Administrator"), scope: GROUP, condition: "only some" } },
    ],
    fail: [
      ["gives Owner", { role: { roleDefinitionId: roleId("Owner").toUpperCase(), scope: GROUP } }],
      ["whole subscription", { role: { roleDefinitionId: roleId("Contributor"), scope: SUBSCRIPTION } }],
    ],
  },
  "role-scope": {
    pass: [
      {},
      {
        role: {
          scope: UNKNOWN,
          $: { propertyDependencies: { principalId: [urn("cluster")], scope: [urn("subnet")] } },
        },
      },
    ],
    fail: [
      ["whole subscription", { role: { scope: SUBSCRIPTION } }],
      ["whole subscription", { role: { scope: "/providers/Microsoft.Management/managementGroups/all" } }],
      ["every zone", { role: { scope: GROUP, roleDefinitionId: roleId("DNS Zone Contributor") } }],
    ],
  },
  "run-command": fails("is on", cluster({ apiServerAccessProfile: { disableRunCommand: false } })),
  "workload-identity": {
    fail: [
      ["identity is off", security({ workloadIdentity: off })],
      ["issuer is off", cluster({ oidcIssuerProfile: off })],
    ],
  },
};

const NETWORK: Record<string, Cases> = {
  "allow-list-entries": {
    pass: [{}, allow("0.0.0.0/32"), allow("203.0.113.7")],
    fail: [
      ["[1] does not start at its network address", allow("198.51.100.0/24", "203.0.113.7/24")],
      ["is not an address", allow(UNKNOWN, "203.0.113/24")],
      ["must stand alone", allow("0.0.0.0/32", "203.0.113.0/24")],
      ["limit is 200", allow(...Array.from({ length: 201 }, (_, index) => `203.0.113.${index}`))],
      ["private cluster", cluster({ apiServerAccessProfile: { enablePrivateCluster: true } })],
    ],
  },
  "api-server-allow-list": {
    pass: [{}, isPrivate, allow("0.0.0.0/32")],
    fail: [
      ["admits everyone", allow("0.0.0.0/0")],
      ["admits everyone", allow("128.0.0.0/1", "0.0.0.0/1")],
      ["admits everyone", allow(UNKNOWN, "0.0.0.0/0")],
      ["admits 2147483648 addresses", allow("0.0.0.0/1")],
      ["limit is 16", { settings: { maxAddresses: 16 } }],
      ["no allow-list", allow()],
      ["are empty", allow("")],
    ],
    undecided: [allow("203.0.113.0/24", UNKNOWN), cluster({ apiServerAccessProfile: UNKNOWN })],
  },
  "basic-load-balancer": fails("retired", network({ loadBalancerSku: "Basic" })),
  "cluster-ranges": {
    pass: [
      {},
      network({ networkPluginMode: null, podCidr: "10.0.0.0/16" }),
      network({ serviceCidrs: ["fd00::/108", "10.0.0.0/16"] }),
    ],
    fail: [
      ["overlaps the service range", network({ podCidr: "10.0.128.0/17" })],
      ["DNS address 10.0.0.10 must lie inside", network({ serviceCidr: "172.20.0.0/16" })],
      ["which AKS reserves", network({ podCidr: "172.16.0.0/12", serviceCidr: UNKNOWN })],
      ["too large", network({ serviceCidr: "10.0.0.0/12" })],
      ["must be a range", network({ serviceCidr: "ten" })],
    ],
  },
  "load-balancer-service": {
    pass: [
      {},
      { service: { metadata: { labels: { "app.kubernetes.io/name": "traefik" } }, spec: { type: "LoadBalancer" } } },
      { chart: { chart: "oci://example.com/traefik", values: { service: { type: "LoadBalancer" } } } },
    ],
    fail: [
      ["opens a load balancer", { service: { spec: { type: "LoadBalancer" } } }],
      ["opens a load balancer", { chart: { values: { service: { type: "LoadBalancer" } } } }],
    ],
  },
  "network-plugin": {
    fail: [
      ["uses kubenet", network({ networkPlugin: "kubenet" })],
      ["names no network plugin", cluster({ networkProfile: null })],
    ],
  },
  "network-policy": {
    pass: [{}, network({ networkPolicy: "cilium" }), network({ networkPolicy: "azure" })],
    fail: [
      ["no network policy", network({ networkPolicy: "none" })],
      ["no network policy", cluster({ networkProfile: null })],
      ["retired", { ...network({ networkPolicy: "azure" }), today: "2028-09-30" }],
    ],
  },
  "node-public-ip": fails("public addresses", pool({ enableNodePublicIP: true })),
  "outbound-ports": {
    pass: [{}, network({ loadBalancerProfile: { allocatedOutboundPorts: 8000, managedOutboundIPs: { count: 2 } } })],
    fail: [
      ["each of 14 nodes", network({ loadBalancerProfile: { allocatedOutboundPorts: 8000 } })],
      ["multiple of 8", network({ loadBalancerProfile: { allocatedOutboundPorts: 100 } })],
    ],
  },
  "pod-range-capacity": {
    pass: [network({ podCidr: "10.244.0.0/20" })],
    fail: [
      ["holds 8 nodes", network({ podCidr: "10.244.0.0/21" })],
      ["reach 282", pool({ maxCount: 250 })],
    ],
  },
  "private-cluster": {
    pass: [isPrivate],
    ...fails("is public", cluster({ apiServerAccessProfile: { enablePrivateCluster: false } })),
  },
  "subnet-capacity": {
    pass: [{}, unknownSubnet("subnet"), { ...flat, subnet: { addressPrefix: "10.1.0.0/23" } }],
    fail: [
      ["11 usable addresses, but the pools reach 14", { subnet: { addressPrefix: "10.1.0.0/28" } }],
      ["reach 434", flat],
      ["reach 14", { ...unknownSubnet("subnet"), subnet: { addressPrefix: "10.1.0.0/28" } }],
    ],
    undecided: [unknownSubnet(), pool({ maxCount: UNKNOWN })],
  },
  "subnet-overlap": {
    fail: [
      ["overlaps the service range 10.0.0.0/16", { subnet: { addressPrefix: "10.0.1.0/24" } }],
      ["overlaps the pod range", { subnet: { addressPrefix: "10.244.0.0/24" } }],
      ["reserves", { subnet: { addressPrefix: "172.30.0.0/24" } }],
    ],
  },
};

const PROTECTION: Record<string, Cases> = {
  "azure-policy": fails("is off", addOns({ azurepolicy: off })),
  "cluster-protection": { ...fails("not protected", cluster({ $: { protect: false } })), undecided: [] },
  defender: fails("is off", security({ defender: { securityMonitoring: off } })),
  "disk-customer-key": fails("Microsoft's key", cluster({ diskEncryptionSetID: null })),
  "etcd-encryption": fails("is off", security({ azureKeyVaultKms: off })),
  "host-encryption": fails("is off", pool({ enableEncryptionAtHost: false })),
  "ignored-inline-pools": {
    pass: [cluster({ $: { ignoreChanges: ["tags"] } })],
    fail: ["agentPoolProfiles", "agentPoolProfiles[0].count"].map((path) => [
      "covers agentPoolProfiles",
      cluster({ $: { ignoreChanges: [path] } }),
    ]),
    undecided: [],
  },
  "image-cleaner": fails("is off", security({ imageCleaner: off })),
  "key-vault-driver": fails("is off", addOns({ azureKeyvaultSecretsProvider: off })),
  "secret-rotation": fails(
    "is off",
    addOns({ azureKeyvaultSecretsProvider: { config: { enableSecretRotation: "false" } } }),
  ),
};

const UPGRADES: Record<string, Cases> = {
  "availability-sets": {
    pass: [pool({ type: "VirtualMachines" })],
    ...fails("retired", pool({ type: "AvailabilitySet" })),
  },
  "kubernetes-version": {
    pass: [
      version("1.35.2"),
      version("1.32", longTerm),
      version(null),
      { ...version("1.35"), today: "2027-03-31" },
      { ...version("1.38"), settings: { allowedVersions: ["1.38"] } },
    ],
    fail: [
      [
        "1.34 is out of support since 2026-11-30 (long-term support runs until 2027-11-30); AKS supports 1.35, 1.36, 1.37",
        version("1.34"),
      ],
      ["out of support", version("1.31", longTerm)],
      ["1.3 is out of support", version(1.3)],
      ["since 2027-03-31", { ...version("1.35"), today: "2027-04-01" }],
      ["calendar of 2026-08-21 is outdated", { today: "2029-01-01" }],
      ["allows only 1.35", { settings: { allowedVersions: ["1.35"] } }],
      ["must be a version", version("latest")],
    ],
    undecided: [version(UNKNOWN), version("1.38"), { ...version("1.42"), today: "2029-01-01" }],
  },
  "kubernetes-version-ending": {
    pass: [{}, { ...version("1.35"), today: "2026-12-30" }, version("1.35", longTerm)],
    fail: [
      ["1.35 ends on 2027-03-31, in 88 days", version("1.35")],
      ["in 90 days", { ...version("1.35"), today: "2026-12-31" }],
      ["in 179 days", { settings: { days: 180 } }],
    ],
  },
  "long-term-support": {
    pass: [cluster({ ...longTerm, sku: { tier: "Premium" } })],
    ...fails("Premium", cluster(longTerm)),
  },
  "maintenance-windows": {
    fail: [
      ["no aksManagedNodeOSUpgradeSchedule", { patches: { configName: "default" } }],
      ["no aksManagedAutoUpgradeSchedule", { upgrades: { resourceName: "other-aks-2" } }],
    ],
  },
  "node-os-ending": {
    pass: [{}, pool({ osSKU: "Ubuntu2204" })],
    fail: [["22.04 is retired on 2027-06-30, in 90 days", { ...pool({ osSKU: "Ubuntu2204" }), today: "2027-04-01" }]],
  },
  "node-os-support": {
    pass: [{}, pool({ osSKU: "AzureLinux" }), { today: "2027-07-01" }],
    fail: [
      ["Windows Server 2019", pool({ osSKU: "Windows2019" })],
      ["Azure Linux 2", pool({ osSKU: "AzureLinux", orchestratorVersion: "1.31" })],
      ["Ubuntu 22.04", { ...pool({ enableFIPS: true }), today: "2027-06-30" }],
      ["Ubuntu 22.04", { ...version("1.34"), ...pool({ orchestratorVersion: null }), today: "2027-06-30" }],
    ],
  },
  "node-os-upgrades": fails("does not patch", cluster({ autoUpgradeProfile: { nodeOSUpgradeChannel: "Unmanaged" } })),
  "pinned-charts": {
    pass: [
      {},
      { chart: { version: "v1.21.1" } },
      { chart: { chart: "oci://example.com/app@sha256:abc", version: null } },
    ],
    fail: [
      ["no version", { chart: { version: null } }],
      ["is a range", { chart: { version: "^1.2.0" } }],
      ["is a range", { chart: { chart: "app", repositoryOpts: { repo: "https://example.com" }, version: "1.2" } }],
    ],
  },
  "retired-add-ons": {
    pass: [{}, addOns({ openServiceMesh: { enabled: true } })],
    fail: [
      ["dashboard", addOns({ kubeDashboard: { enabled: true } })],
      ["HTTP application routing", addOns({ kubeDashboard: UNKNOWN, httpApplicationRouting: { enabled: true } })],
      ["Pod identity", cluster({ podIdentityProfile: { enabled: true } })],
      ["NGINX", cluster({ ingressProfile: { webAppRouting: { enabled: true } } })],
      ["Open Service Mesh", { ...addOns({ openServiceMesh: { enabled: true } }), today: "2027-09-30" }],
    ],
  },
  "stable-api-version": {
    pass: [cluster({ $: { type: "azure-native:containerservice/v20250901:ManagedCluster" } })],
    ...fails("preview", pool({ $: { type: "azure-native:containerservice/v20240902preview:AgentPool" } })),
    undecided: [],
  },
  "upgrade-channel": {
    fail: [
      ["no upgrade channel", cluster({ autoUpgradeProfile: { upgradeChannel: "none" } })],
      ["never patches Kubernetes", cluster({ autoUpgradeProfile: { upgradeChannel: "node-image" } })],
    ],
  },
  "version-skew": {
    pass: [{}, pool({ orchestratorVersion: "1.33.9" })],
    fail: [
      ["is newer than", pool({ orchestratorVersion: "1.37" })],
      ["by more than 3", pool({ orchestratorVersion: "1.32" })],
      ["by more than 0", { ...pool({ orchestratorVersion: "1.35" }), settings: { maxSkew: 0 } }],
    ],
    undecided: [version(UNKNOWN), { cluster: null }],
  },
  "vm-series-ending": fails("retires on 2028-11-15", pool({ vmSize: "Standard_F4s_v2" })),
  "vm-size-available": {
    pass: [pool({ vmSize: "standard_ds2_v2" })],
    ...fails("retired on 2028-05-01", { ...pool({ vmSize: "Standard_DS2_v2" }), today: "2028-05-01" }),
    undecided: [pool({ vmSize: UNKNOWN }), pool({ vmSize: "Standard_D4s_v99" })],
  },
};

const POOLS: Record<string, Cases> = {
  "autoscaler-bounds": {
    pass: [{}, pool({ minCount: 0 }), pool({ ...fixed, count: 0 })],
    fail: [
      ["minCount 7 is above maxCount 6", pool({ minCount: 7 })],
      ["minCount is set although", pool({ ...fixed, minCount: 0 })],
      ["maxCount is set although", pool({ enableAutoScaling: null, minCount: UNKNOWN, maxCount: 0 })],
      ["needs maxCount", pool({ minCount: UNKNOWN, maxCount: null })],
      ["from 0 to 1000", pool({ maxCount: 1001 })],
      ["whole number", pool({ minCount: 1.5 })],
      ["at least 1 in a system pool", pool({ mode: "System", minCount: 0 })],
      ["minCount is set although", cluster({ agentPoolProfiles: [UNKNOWN, { name: "second", minCount: 0 }] })],
    ],
    undecided: [
      pool({ enableAutoScaling: UNKNOWN }),
      pool({ maxCount: UNKNOWN }),
      cluster({ agentPoolProfiles: UNKNOWN }),
    ],
  },
  "cluster-limits": {
    fail: [
      ["pools are named system", pool({ agentPoolName: "system" })],
      ["limit is 1000", { ...pool({ maxCount: 995 }), ...cluster({ sku: null }) }],
      ["no system pool", cluster({ agentPoolProfiles: null })],
      [
        "limit is 100",
        cluster({ agentPoolProfiles: Array.from({ length: 100 }, (_, index) => ({ name: `p${index}` })) }),
      ],
    ],
  },
  "disk-fit": {
    pass: [pool({ osDiskSizeGB: 150 }), pool({ osDiskType: "Managed", vmSize: UNKNOWN })],
    fail: [
      ["at most 150 GiB", pool({ osDiskSizeGB: 151 })],
      ["no local disk", pool({ vmSize: "Standard_D4s_v5" })],
      ["no temp disk", pool({ vmSize: "Standard_D4s_v5", osDiskType: "Managed", kubeletDiskType: "Temporary" })],
    ],
  },
  "pool-hardware": fails("need a pool in availability zones", pool({ enableUltraSSD: true, availabilityZones: null })),
  "pool-limits": {
    fail: [
      ["from 10 to 250", pool({ maxPods: 251 })],
      ["room for 30 pods", pool({ maxPods: 10, minCount: 1, maxCount: 2 })],
      ["1100 nodes with surge", pool({ maxCount: 1000, upgradeSettings: { maxSurge: "10%" } })],
      ["count or a percentage", pool({ upgradeSettings: { maxSurge: "a third" } })],
    ],
  },
  "pool-name": {
    pass: [pool({ agentPoolName: "twelveletter" }), pool(windows)],
    fail: [
      ["12 at most", pool({ agentPoolName: "my-pool" })],
      ["12 at most", cluster({ agentPoolProfiles: [{ mode: "System" }] })],
      ["6 at most", pool({ ...windows, agentPoolName: "windows" })],
    ],
  },
  "pool-operating-system": {
    pass: [{}, pool(windows)],
    fail: [
      ["arm64", pool({ ...windows, vmSize: "Standard_D4ps_v5" })],
      ["Cilium", { ...pool(windows), ...network({ networkDataplane: "cilium" }) }],
      ["1.37 or later", pool({ ...windows, osSKU: "Windows2022", orchestratorVersion: "1.37" })],
      ["FIPS on arm64", pool({ enableFIPS: true, vmSize: "Standard_D4ps_v5" })],
    ],
  },
  "reserved-labels": {
    pass: [pool({ nodeLabels: { "kubernetes.azure.com/scalesetpriority": "spot", team: UNKNOWN } })],
    ...fails("reserves the label kubernetes.io/role", pool({ nodeLabels: { "kubernetes.io/role": UNKNOWN } })),
    undecided: [pool({ nodeLabels: UNKNOWN })],
  },
  spot: {
    pass: [pool({ scaleSetPriority: "Spot", spotMaxPrice: -1 })],
    fail: [
      ["cannot be spot", pool({ scaleSetPriority: "Spot", mode: "System" })],
      ["does not surge", pool({ scaleSetPriority: "Spot", upgradeSettings: { maxSurge: "1" } })],
      ["Only a spot pool has a price", pool({ spotMaxPrice: 0.5 })],
    ],
  },
  "system-pool": {
    fail: [
      ["cannot use Standard_B2s", pool({ mode: "System", vmSize: "Standard_B2s" })],
      ["takes only", pool({ mode: "System", nodeTaints: ["team=a:NoSchedule"] })],
    ],
  },
  "zones-exist": {
    fail: [
      ["ukwest has no zones", cluster({ location: "UK West" })],
      ["number alone", pool({ availabilityZones: ["westeurope-1"] })],
    ],
  },
};

const RELIABILITY: Record<string, Cases> = {
  autoscaling: {
    pass: [{}, { ...pool(fixed), ...cluster({ nodeProvisioningProfile: { mode: "Auto" } }) }],
    ...fails("is off", pool(fixed)),
  },
  "ephemeral-os-disk": {
    pass: [{}, pool({ osDiskType: null })],
    fail: [
      ["is managed", pool({ osDiskType: "Managed" })],
      ["will be managed", pool({ osDiskType: null, vmSize: "Standard_D4s_v5" })],
    ],
  },
  "pods-per-node": {
    pass: [{}, pool({ maxPods: 50 })],
    fail: [
      ["49 of the 50", pool({ maxPods: 49 })],
      ["30 of the 50", flat],
    ],
  },
  "storage-drivers": fails("diskCSIDriver is off", cluster({ storageProfile: { diskCSIDriver: off } })),
  "system-node-count": {
    pass: [{}, { ...pool({ mode: "System" }), settings: { minNodes: 6 } }],
    ...fails("2 of the 3", cluster({ agentPoolProfiles: [{ name: "system", mode: "System", count: 2 }] })),
  },
  "system-pool-taint": fails("Applications can run", pool({ mode: "System" })),
  "uptime-sla": { pass: [{}, cluster({ sku: { tier: "Premium" } })], ...fails("Free tier", cluster({ sku: null })) },
  "user-node-count": fails("2 of the 3", pool({ minCount: 2 })),
  "zone-spread": {
    fail: [
      ["1 of the 2", pool({ availabilityZones: ["1"] })],
      ["0 of the 2", pool({ availabilityZones: null })],
    ],
  },
};

const LOGS_AND_GOVERNANCE: Record<string, Cases> = {
  "audit-log-cost": {
    pass: [{}, { logs: { ...logs({ category: "kube-audit" }).logs, workspaceId: null } }],
    ...fails("goes to Log Analytics", logs({ categoryGroup: "allLogs" })),
  },
  "audit-logs": {
    pass: [
      {},
      logs({ categoryGroup: "allLogs" }),
      { logs: { resourceUri: UNKNOWN, $: { propertyDependencies: { resourceUri: [urn("cluster")] } } } },
    ],
    fail: [
      ["guard", logs({ category: "kube-audit" })],
      ["Neither", logs({ category: "kube-audit", enabled: false })],
      ["Neither", { logs: { resourceUri: `${GROUP}/providers/Microsoft.KeyVault/vaults/app-aks-1` } }],
    ],
  },
  "control-plane-logs": fails("kube-controller-manager, cluster-autoscaler", logs({ category: "kube-apiserver" })),
  monitoring: {
    pass: [
      {},
      { ...addOns({ omsagent: off }), chart: { chart: "oci://example.com/kube-prometheus-stack" } },
      cluster({ addonProfiles: null, azureMonitorProfile: { metrics: { enabled: true } } }),
    ],
    ...fails("Nothing monitors", addOns({ omsagent: off })),
  },
  "monitoring-authentication": fails("workspace key", addOns({ omsagent: { config: null } })),
  "cluster-name": {
    fail: [
      ["1 to 63", cluster({ resourceName: "aks-1-" })],
      ["limit is 80", cluster({ resourceGroupName: "g".repeat(60) })],
    ],
  },
  "cluster-name-pattern": {
    pass: [
      ...["aks-0", "app-aks-1-eu"].map((resourceName) => cluster({ resourceName })),
      { settings: { pattern: "^app-" } },
    ],
    fail: [
      ...["aks", "App-aks-1", "oaks-1", "aks-1x"].map((resourceName): [string, Case] => [
        "aks-<n>",
        cluster({ resourceName }),
      ]),
      ["generated name", cluster({ resourceName: null })],
      ["does not match ^k8s-", { settings: { pattern: "^k8s-" } }],
    ],
  },
  "dns-prefix": fails("DNS prefix", cluster({ dnsPrefix: "app_aks" })),
  "fleet-member": { ...fails("no fleet", { fleet: null }), undecided: [] },
  gitops: {
    pass: [{}, { flux: null, chart: { chart: "argo-cd" } }],
    ...fails("no GitOps", { flux: { extensionType: "microsoft.dapr" } }),
  },
  "pool-name-pattern": {
    pass: [{ settings: { systemPattern: "^sys", userPattern: "^app" } }],
    ...fails("does not match ^app", { ...pool({ agentPoolName: "web" }), settings: { userPattern: "^app" } }),
  },
  tags: {
    pass: [cluster({ tags: { ["k".repeat(512)]: UNKNOWN } })],
    fail: [
      ["Owner and owner differ only by case", pool({ tags: { Owner: "a", owner: UNKNOWN } })],
      ["cannot be empty or hold", cluster({ tags: { "a/b": "c" } })],
    ],
    undecided: [cluster({ tags: UNKNOWN })],
  },
};

export const CASES = {
  ...IDENTITY,
  ...NETWORK,
  ...PROTECTION,
  ...UPGRADES,
  ...POOLS,
  ...RELIABILITY,
  ...LOGS_AND_GOVERNANCE,
};
