import { acmeZonesOf, isAcmeIssuer, PRIVATE_CA, wildcardIssuerOf } from "../../services/certificates/choices";
import { dnsInstancesOf, parseZoneGroup, ZONE_TYPES, zonesHolding } from "../../services/dns/zones";
import { entrancesOf } from "../../services/ingress/classes";
import { nearest } from "../hints";
import type { PlatformSettings } from "../platform";
import { at, type Path, type Problems } from "../problems";
import { MAX_FEDERATED_CREDENTIALS } from "./workload-identity";

const CERT_MANAGER = ["coreServicesConfig", "certManager"];
const EXTERNAL_DNS = ["coreServicesConfig", "externalDns"];
const LOOKUP = "dnsResourceGroupLookup";
/** The most that CoreDNS's `forward` takes. */
const MAX_FORWARD_SERVERS = 15;
const ISSUER_TYPES = ["acme", "ca", "selfSigned", "vault", "venafi"];

function missingZones({ dnsResourceGroupLookup }: PlatformSettings, path: Path, zones: string[]): Problems {
  return zones
    .filter((zone) => !Object.hasOwn(dnsResourceGroupLookup, zone))
    .map((zone) => ({ path, message: `the zone ${zone} is not in ${LOOKUP}. Add it there, with its resource group` }));
}

const filterChecks = ZONE_TYPES.map((type) => (platform: PlatformSettings) => {
  const key = `${type}DomainFilters` as const;
  return missingZones(platform, [...EXTERNAL_DNS, key], platform.coreServicesConfig.externalDns[key]);
});

function acmeZones(platform: PlatformSettings): Problems {
  return missingZones(
    platform,
    [...CERT_MANAGER, "acmeDnsZones"],
    platform.coreServicesConfig.certManager.acmeDnsZones,
  );
}

function* domains(platform: PlatformSettings): Problems {
  for (const { path, own } of entrancesOf(platform)) {
    const isHomeless = own.domain && zonesHolding(platform, [own.domain]).length === 0;
    yield* at(
      [...path, "domain"],
      isHomeless && `${own.domain} is in no zone of ${LOOKUP}. Add its zone there, with the resource group`,
    );
  }
}

/** Were the two spellings one group, it would get the same role twice, which Azure refuses. */
function* zoneGroups({ dnsResourceGroupLookup }: PlatformSettings): Problems {
  const groups = Object.entries(dnsResourceGroupLookup).map(([zone, group]) => ({ zone, ...parseZoneGroup(group) }));
  const withIds = new Set(groups.flatMap(({ name, subscriptionId }) => (subscriptionId ? [name.toLowerCase()] : [])));
  for (const { zone, name, subscriptionId } of groups) {
    const isAmbiguous = !subscriptionId && withIds.has(name.toLowerCase());
    yield* at(
      [LOOKUP, zone],
      isAmbiguous && `another zone gives a group named ${name} by its ID. Give this one by its ID too`,
    );
  }
}

function* instanceCount(platform: PlatformSettings): Problems {
  for (const type of ZONE_TYPES) {
    const tooMany = dnsInstancesOf(platform).filter((each) => each.type === type).length > MAX_FEDERATED_CREDENTIALS;
    yield* at(
      [LOOKUP],
      tooMany && `the ${type} zones in use must be in at most ${MAX_FEDERATED_CREDENTIALS} resource groups`,
    );
  }
}

function* forwardZones({ coreServicesConfig }: PlatformSettings): Problems {
  for (const [zone, servers] of Object.entries(coreServicesConfig.coredns.forwardZones)) {
    const path = ["coreServicesConfig", "coredns", "forwardZones", zone];
    const { length } = servers.flatMap((each) => each.split(" "));
    yield* at(path, (length === 0 || length > MAX_FORWARD_SERVERS) && `must have 1 to ${MAX_FORWARD_SERVERS} servers`);
    yield* at(path, /(^|\.)cluster\.local$/.test(zone) && "is the cluster's own zone: no Service in it would resolve");
  }
}

function gatewaySources({ coreServicesConfig, gatewayApi }: PlatformSettings): Problems {
  const source = coreServicesConfig.externalDns.additionalSources.find((name) => name.startsWith("gateway-"));
  return at(
    [...EXTERNAL_DNS, "additionalSources"],
    source && !gatewayApi.enabled && `${source} needs gatewayApi.enabled`,
  );
}

/** external-dns 0.21 asks for them as v1alpha2, and exits when that is not served. */
function alphaSources({ coreServicesConfig, gatewayApi }: PlatformSettings): Problems {
  const source = coreServicesConfig.externalDns.additionalSources.find((name) => /^gateway-(tls|tcp|udp)/.test(name));
  const isStandard = gatewayApi.enabled && gatewayApi.installCrds !== false && !gatewayApi.manifest;
  const reason = "needs the Gateway API's experimental CRDs, and would stop external-dns without them";
  return at(
    [...EXTERNAL_DNS, "additionalSources"],
    source && isStandard && `${source} ${reason}. Remove it, or give those in gatewayApi.manifest`,
  );
}

function* additionalIssuers({ coreServicesConfig }: PlatformSettings): Problems {
  for (const [name, spec] of Object.entries(coreServicesConfig.certManager.additionalIssuers)) {
    const path = [...CERT_MANAGER, "additionalIssuers", name];
    const [type = "", ...others] = Object.keys(spec);
    const isSpec = ISSUER_TYPES.includes(type) && others.length === 0;
    yield* at(path, (isAcmeIssuer(name) || name === PRIVATE_CA) && "is the name of a built-in issuer. Choose another");
    yield* at(path, !isSpec && `must be a ClusterIssuer's spec, with one of ${ISSUER_TYPES.join(", ")}`);
  }
}

function hasNoAcmeZone(platform: PlatformSettings): boolean {
  // A zone that is only missing from the lookup has its own message.
  const isProven = entrancesOf(platform).some(({ own }) => own.domain && isAcmeIssuer(wildcardIssuerOf(platform, own)));
  return !isProven && platform.coreServicesConfig.certManager.acmeDnsZones.length + acmeZonesOf(platform).length === 0;
}

function issuerFault(platform: PlatformSettings, name: string): string | false {
  const { additionalIssuers: added, zerossl } = platform.coreServicesConfig.certManager;
  if (name === "zerossl" && !zerossl) return "zerossl needs your own key, in coreServicesConfig.certManager.zerossl";
  if (isAcmeIssuer(name)) return hasNoAcmeZone(platform) && `${name} needs a zone to prove: a domain, or acmeDnsZones`;
  const known = ["letsencrypt", "letsencrypt-staging", "zerossl", PRIVATE_CA, ...Object.keys(added)];
  return !known.includes(name) && `${name} is not an issuer. The nearest is ${nearest(name, known).word}`;
}

function defaultIssuer(platform: PlatformSettings): Problems {
  const { defaultIssuerKind, defaultIssuerName: name } = platform.coreServicesConfig.certManager;
  const path = [...CERT_MANAGER, "defaultIssuerName"];
  if (defaultIssuerKind === "Issuer") return at(path, !name && "is required with defaultIssuerKind: Issuer");
  return at(path, name && issuerFault(platform, name));
}

function* wildcardIssuers(platform: PlatformSettings): Problems {
  for (const { path, own } of entrancesOf(platform)) {
    const { issuerName: name, domain } = own;
    const cannotProve = name && !domain && isAcmeIssuer(name) && `${name} needs a domain of your own to prove`;
    yield* at([...path, "issuerName"], cannotProve || (name && issuerFault(platform, name)));
  }
}

function* unusedAcmeSettings(platform: PlatformSettings): Problems {
  for (const key of ["zerossl", "acmeEmail"] as const) {
    const isUnused = platform.coreServicesConfig.certManager[key] !== undefined && hasNoAcmeZone(platform);
    yield* at([...CERT_MANAGER, key], isUnused && "has no effect without a zone to prove: a domain, or acmeDnsZones");
  }
}

function* unusedExternalDnsSettings(platform: PlatformSettings): Problems {
  const { externalDns } = platform.coreServicesConfig;
  const filters = externalDns.privateDomainFilters.length + externalDns.publicDomainFilters.length;
  if (filters > 0 || entrancesOf(platform).some(({ own }) => own.domain)) return;
  for (const key of ["additionalSources", "resourceOverrides", "values"] as const) {
    const isGiven = Object.keys(externalDns[key]).length > 0;
    yield* at(
      [...EXTERNAL_DNS, key],
      isGiven && "has no effect: external-dns runs only for a domain or a domain filter",
    );
  }
}

export const DNS_CHECKS = [
  ...[...filterChecks, acmeZones, domains, zoneGroups, instanceCount, forwardZones, gatewaySources, alphaSources],
  ...[additionalIssuers, defaultIssuer, wildcardIssuers, unusedAcmeSettings, unusedExternalDnsSettings],
];
