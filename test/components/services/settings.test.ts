import assert from "node:assert/strict";
import { assertRefused, mistakes, read, SUBSCRIPTION } from "../../planning";

const ZONE = { dnsResourceGroupLookup: { "example.com": "rg-dns" } };
const NETWORK = { virtualNetworkResourceGroupName: "rg-net", virtualNetworkName: "vnet", subnetName: "aks" };
const STORAGE_NODES = { nodeType: "stor", nodeTypeVersion: "v2", nodeSize: "2xlarge", maxCapacity: 3 };

const config =
  (service: string) =>
  (own: object, root: object = {}) => ({ ...root, coreServicesConfig: { [service]: own } });
const [certManager, externalDns, core] = [config("certManager"), config("externalDns"), config("ingressInternalCore")];
const forward = (forwardZones: object) => config("coredns")({ forwardZones });
const app = (own: object, root: object = {}) => ({ ...root, ingressControllers: { app: own } });

/** The settings, the end of the mistake's path, and its message. */
const REFUSED: [object, string, RegExp][] = [
  [core({ domain: "example.org" }, ZONE), "ingressInternalCore.domain", /in no zone of dnsResourceGroupLookup/],
  [core({ domain: "badexample.com" }, ZONE), "ingressInternalCore.domain", /in no zone/],
  [certManager({ acmeDnsZones: ["example.org"] }), "certManager.acmeDnsZones", /example.org is not in/],
  [externalDns({ privateDomainFilters: ["a.org"] }), "externalDns.privateDomainFilters", /a.org is not in/],
  [externalDns({ publicDomainFilters: ["a.org"] }), "externalDns.publicDomainFilters", /a.org is not in/],
  [externalDns({ additionalSources: ["crd"] }), "externalDns.additionalSources", /no effect/],
  [
    externalDns({ publicDomainFilters: ["example.com"], additionalSources: ["gateway-tlsroute"] }, ZONE),
    "externalDns.additionalSources",
    /gatewayApi/,
  ],
  [
    externalDns(
      { publicDomainFilters: ["example.com"], additionalSources: ["gateway-tcproute"] },
      { ...ZONE, gatewayApi: { enabled: true } },
    ),
    "externalDns.additionalSources",
    /experimental CRDs/,
  ],
  [certManager({ resourceOverrides: { default: { memory: 2 } } }), "default.memory", /For 2 GiB, write 2048/],
  [{ dnsResourceGroupLookup: { "a.org": SUBSCRIPTION } }, "dnsResourceGroupLookup.a.org", /group's name, or its ID/],
  [
    { dnsResourceGroupLookup: { "a.org": "dns", "b.org": `${SUBSCRIPTION}/resourceGroups/DNS` } },
    "dnsResourceGroupLookup.a.org",
    /by its ID too/,
  ],
  [certManager({ defaultIssuerName: "letsencrpyt" }), "certManager.defaultIssuerName", /nearest is letsencrypt$/],
  [certManager({ defaultIssuerName: "letsencrypt" }), "certManager.defaultIssuerName", /needs a zone/],
  [
    certManager({ defaultIssuerName: "zerossl", acmeDnsZones: ["example.com"] }, ZONE),
    "certManager.defaultIssuerName",
    /your own key/,
  ],
  [certManager({ defaultIssuerKind: "Issuer" }), "certManager.defaultIssuerName", /is required/],
  [certManager({ acmeEmail: "a@example.com" }), "certManager.acmeEmail", /no effect/],
  [
    certManager({ additionalIssuers: { letsencrypt: { selfSigned: {} } } }),
    "additionalIssuers.letsencrypt",
    /built-in/,
  ],
  [certManager({ additionalIssuers: { own: { spec: { ca: {} } } } }), "additionalIssuers.own", /ClusterIssuer's spec/],
  [certManager({ dns01NameServers: ["dns.google"] }), "dns01NameServers.0", /IPv4/],
  [
    certManager({ resourceOverrides: { webhok: { cpu: 1 } } }),
    "resourceOverrides.webhok",
    /Use default, cainjector, webhook/,
  ],
  [certManager({ resourceOverrides: { default: { cpu: 500, cpuLimit: 100 } } }), "default.cpuLimit", /at least/],
  [forward({ "a.org": "10.0.0.1\n}\n. {" }), "forwardZones.a.org.0", /IPv4/],
  [forward({ "a.org": "10.0.0.256" }), "forwardZones.a.org.0", /IPv4/],
  [forward({ "a.org": "10.0.0.1:70000" }), "forwardZones.a.org.0", /IPv4/],
  [forward({ "a.org": [] }), "forwardZones.a.org", /1 to 15/],
  [forward({ "a.org {": "10.0.0.1" }), "forwardZones.a.org {", /DNS name/],
  [forward({ "cluster.local": "10.0.0.1" }), "forwardZones.cluster.local", /own zone/],
  [core({ lbSourceCidrs: ["10.0.0.0/33"] }), "lbSourceCidrs.0", /IPv4 range/],
  [core({ lbSourceCidrs: [] }), "lbSourceCidrs", /open to all/],
  [core({ lbSubnetName: "lb" }), "lbSubnetName", /existing network/],
  [core({ lbSubnetName: "lb", public: true }, NETWORK), "lbSubnetName", /no effect/],
  [core({ publicDns: true }), "publicDns", /needs a domain/],
  [core({ subdomainSuffix: "eu" }), "subdomainSuffix", /no effect/],
  [core({ issuerName: "letsencrypt" }), "issuerName", /domain of your own/],
  [core({ domain: "example.com", wildcardDnsSuffix: "nip.io" }, ZONE), "wildcardDnsSuffix", /no effect/],
  [app({ public: true }, { privateCluster: true, clusterEndpointAccessCidrs: null }), "app.lbSourceCidrs", /required/],
  [app({ nodeGroup: "worker" }), "app.nodeGroup", /nearest is workers/],
  [app({ minReplicas: 3, maxReplicas: 2 }), "app.maxReplicas", /at least/],
  [app({ values: { service: { enabled: true } } }), "app.values.service", /lbAnnotations/],
  [{ ingressControllers: { "core-internal": {} } }, "ingressControllers.core-internal", /built in/],
  [{ ingressControllers: { a: { default: true }, b: { default: true } } }, "b.default", /a is the default/],
  [{ gatewayApi: { manifest: "crds.yaml" } }, "gatewayApi.manifest", /no effect/],
  [{ nodeGroups: { db: { ...STORAGE_NODES, nvmeMode: "PV" } } }, "nodeGroups.db.nvmeMode", /storage.nvmePv/],
  [{ nodeGroups: { db: { ...STORAGE_NODES, tempDiskMode: "HOST_PATH" } } }, "db.tempDiskMode", /storage.hostPath/],
  [{ storage: { retainedDiskResourceGroupName: "ng_test-aks-1" } }, "retainedDiskResourceGroupName", /deleted with/],
  [{ rbacBindings: { clusterViewUsers: { ann: "ann" } } }, "clusterViewUsers.ann", /GUID/],
  [{ charts: { folder: "charts", repository: "oci://example.com" } }, "charts.folder", /Keep one/],
  [{ charts: { repository: "https://user:pass@example.com" } }, "charts.repository", /no password/],
  [{ images: { registry: "https://example.com" } }, "images.registry", /no https/],
];

describe("the settings of the core services", () => {
  for (const [settings, end, message] of REFUSED) {
    it(`refuses ${end}: ${message.source}`, () => {
      const path = mistakes(settings)[0]?.split(": ")[0] ?? "";
      assert.ok(path.endsWith(end), `refused at "${path}"`);
      assertRefused(settings, path, message);
    });
  }

  it("reports the mistakes of several services in one go", () => {
    const coreServicesConfig = {
      certManager: { defaultIssuerName: "nobody" },
      ingressInternalCore: { domain: "example.org", lbSourceCidrs: ["nowhere"] },
    };
    assert.equal(mistakes({ coreServicesConfig }).length, 3);
  });

  it("takes name servers as a list, or on one line", () => {
    const serversOf = (servers: unknown) =>
      read(forward({ "A.org.": servers })).coreServicesConfig.coredns.forwardZones["a.org"]?.join(" ");
    for (const servers of [["10.0.0.1", "10.0.0.2:53"], " 10.0.0.1, 10.0.0.2:53", "10.0.0.1\t10.0.0.2:53\n"]) {
      assert.equal(serversOf(servers), "10.0.0.1 10.0.0.2:53");
    }
  });
});
