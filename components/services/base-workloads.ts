// The sizes of the certificate, DNS and ingress services.
import type { PlatformSettings } from "../settings/platform";
import { size, sizesOf, type Workload } from "./sizing";
import { controllersOf, ingressGroupsOf, replicasOf } from "./ingress/classes";
import { dnsInstancesOf } from "./dns/zones";

export const CERT_MANAGER_SIZES = { default: size(50, 256), cainjector: size(50, 256), webhook: size(50, 64) };
export const EXTERNAL_DNS_SIZES = { default: size(10, 128) };
export const TRAEFIK_SIZES = { default: size(100, 256) };

/** It fails closed, so one must answer while the other's node is drained. */
export const WEBHOOK_REPLICAS = 2;

/** Those of their pods that run on the system nodes. */
export function baseWorkloads(settings: PlatformSettings): Workload[] {
  const { certManager, externalDns } = settings.coreServicesConfig;
  const certificates = sizesOf(CERT_MANAGER_SIZES, certManager.resourceOverrides);
  const records = sizesOf(EXTERNAL_DNS_SIZES, externalDns.resourceOverrides).default;
  return [
    { name: "cert-manager", replicas: 1, containers: [certificates.default] },
    { name: "cert-manager-cainjector", replicas: 1, containers: [certificates.cainjector] },
    { name: "cert-manager-webhook", replicas: WEBHOOK_REPLICAS, containers: [certificates.webhook] },
    ...dnsInstancesOf(settings).map(({ name }) => ({ name, replicas: 1, containers: [records] })),
    ...controllersOf(settings)
      .filter(({ own }) => ingressGroupsOf(settings, own).length === 0)
      .map(({ name, own }) => ({
        name: `traefik-${name}`,
        replicas: replicasOf(settings, own).min,
        containers: [sizesOf(TRAEFIK_SIZES, own.resourceOverrides).default],
      })),
  ];
}
