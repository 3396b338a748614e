import assert from "node:assert/strict";
import { X509Certificate } from "node:crypto";
import { describeWithData } from "../../conformance";
import { MINIMAL } from "../../planning";
import { at } from "../../sandbox/providers/properties";
import { LIBRARY, Sandbox } from "../../sandbox/sandbox";

const SMALL = {
  ...MINIMAL,
  availabilityZones: [1],
  nodeGroups: {},
  deletionProtection: false,
  logging: { enabled: false },
};
const NO_MONITORING = { ...SMALL, monitoring: { enabled: false } };

/** The platform, with the `dependsOn` of one child removed. */
const withoutEdgesOf = (child: string) => `
const { Platform } = require(${JSON.stringify(LIBRARY)});
const settings = new (require("@pulumi/pulumi").Config)().requireObject("platform");
const cut = ({ name, props, opts }) => name === "${child}" ? { props, opts: { ...opts, dependsOn: opts.dependsOn.slice(0, 1) } } : undefined;
new Platform("platform", settings, { transformations: [cut] });
`;

describe("the order of the core services", function () {
  this.timeout(300_000);

  it("gives a stack with no domain its addresses and its CA in one run", async () => {
    const sandbox = await Sandbox.create({ settings: NO_MONITORING });
    await sandbox.up();
    const outputs = await sandbox.outputs();
    const domain = String(at(outputs, "ingressClasses.core-internal.domain"));
    assert.match(domain, /^127(\.\d+){3}\.sslip\.io$/);
    assert.ok(new X509Certificate(String(outputs.privateCaCertificate)).checkHost(`app.${domain}`));
    assert.doesNotMatch((await sandbox.exportState()).text, /tls\.key|PRIVATE KEY/);
  });

  it("fails in the sandbox when an issuer does not wait for cert-manager", async () => {
    const program = withoutEdgesOf("platform-cert-manager-self-signed");
    const { ok, errors } = await (await Sandbox.create({ program, settings: NO_MONITORING })).up({ mayFail: true });
    assert.equal(ok, false);
    assert.match(errors.join("\n"), /no matches for kind "Issuer"|Issuer is refused/);
  });

  describeWithData("turning services off", (dataDir) => {
    it("deletes no CRD", async () => {
      const sandbox = await Sandbox.create({
        settings: { ...SMALL, gatewayApi: { enabled: true } },
        charts: { dataDir },
      });
      await sandbox.up();
      const crds = () =>
        sandbox.kubernetes
          .list("CustomResourceDefinition")
          .map(({ metadata }) => metadata.name)
          .sort();
      const installed = crds();
      assert.ok(
        installed.includes("httproutes.gateway.networking.k8s.io") &&
          installed.includes("servicemonitors.monitoring.coreos.com"),
      );

      sandbox.setSettings(NO_MONITORING);
      await sandbox.up();
      assert.deepEqual(sandbox.kubernetes.list("Gateway"), []);
      assert.deepEqual(crds(), installed);
    });
  });
});
