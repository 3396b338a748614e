// Which issuers there are, and which one signs what.
import type { PlatformSettings } from "../../settings/platform";
import type { EntranceSettings } from "../../settings/services/ingress";
import { type Zone, zonesHolding } from "../dns/zones";
import { entrancesOf } from "../ingress/classes";

export const PRIVATE_CA = "private-ca";

export const ACME_SERVERS = {
  letsencrypt: "https://acme-v02.api.letsencrypt.org/directory",
  "letsencrypt-staging": "https://acme-staging-v02.api.letsencrypt.org/directory",
  zerossl: "https://acme.zerossl.com/v2/DV90",
};

export const isAcmeIssuer = (name: string) => Object.hasOwn(ACME_SERVERS, name);

export function wildcardIssuerOf(settings: PlatformSettings, { domain, issuerName }: EntranceSettings): string {
  const { defaultIssuerKind, defaultIssuerName } = settings.coreServicesConfig.certManager;
  const clusterDefault = defaultIssuerKind === "ClusterIssuer" ? defaultIssuerName : undefined;
  return issuerName ?? (domain ? (clusterDefault ?? "letsencrypt") : PRIVATE_CA);
}

/** A domain that another issuer signs is left out: it may well have no public zone to grant a role on. */
export function acmeZonesOf(settings: PlatformSettings): Zone[] {
  const proven = entrancesOf(settings).filter(({ own }) => isAcmeIssuer(wildcardIssuerOf(settings, own)));
  const { acmeDnsZones } = settings.coreServicesConfig.certManager;
  return zonesHolding(settings, [...acmeDnsZones, ...proven.map(({ own }) => own.domain)]);
}

export function defaultIssuerOf(settings: PlatformSettings): string {
  const { defaultIssuerName } = settings.coreServicesConfig.certManager;
  return defaultIssuerName ?? (acmeZonesOf(settings).length > 0 ? "letsencrypt" : PRIVATE_CA);
}
