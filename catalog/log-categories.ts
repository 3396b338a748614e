/** The categories that an AKS diagnostic setting accepts. */
export const LOG_CATEGORIES = [
  "cloud-controller-manager",
  "cluster-autoscaler",
  "csi-azuredisk-controller",
  "csi-azurefile-controller",
  "csi-snapshot-controller",
  "fleet-mcs-controller-manager",
  "fleet-member-agent",
  "fleet-member-net-controller-manager",
  "guard",
  "karpenter-events",
  "kube-apiserver",
  "kube-audit",
  "kube-audit-admin",
  "kube-controller-manager",
  "kube-scheduler",
] as const;

export type LogCategory = (typeof LOG_CATEGORIES)[number];

const MINIMAL: LogCategory[] = [
  "cloud-controller-manager",
  "guard",
  "kube-apiserver",
  "kube-audit-admin",
  "kube-controller-manager",
];

const AUDIT_WRITE_ONLY: LogCategory[] = [
  ...MINIMAL,
  "cluster-autoscaler",
  "csi-azuredisk-controller",
  "csi-azurefile-controller",
  "csi-snapshot-controller",
  "kube-scheduler",
];

const PROFILES = {
  all: [...AUDIT_WRITE_ONLY, "kube-audit"],
  "audit-write-only": AUDIT_WRITE_ONLY,
  minimal: MINIMAL,
  empty: [],
} satisfies Record<string, LogCategory[]>;

export function logCategories(profile: keyof typeof PROFILES, additional: readonly LogCategory[]): LogCategory[] {
  const chosen = new Set<LogCategory>([...PROFILES[profile], ...additional]);
  // kube-audit holds every event of kube-audit-admin, which would be paid for twice.
  if (chosen.has("kube-audit")) chosen.delete("kube-audit-admin");
  return [...chosen].sort();
}
