import assert from "node:assert/strict";
import { destinationsOf, lokiUrl } from "../../../../components/services/logging/destinations";
import { groupsOf, patternFault } from "../../../../components/services/logging/patterns";
import { assertRefused, mistakes, read } from "../../../planning";
import { ACCOUNT, OUTPUT, route, withFluentBit, withFluentd } from "./fixtures";

const BLOBS = { storageAccount: { enabled: true, id: ACCOUNT } };
const taking = (patterns: string) => route("**", { config: OUTPUT.replace("**", patterns) });
const output = (match: string) => ({ rawOutputs: `[OUTPUT]\n  Name http\n  Match ${match}` });

describe("where logs go", () => {
  const cases: [title: string, settings: object, nodes: string, pods: string][] = [
    ["nothing said", {}, "loki", "loki"],
    ["pod logs in blobs", { logging: { workloads: BLOBS } }, "blobs", "blobs"],
    ["node logs in blobs", { logging: { nodes: BLOBS } }, "blobs", "loki"],
    ["pod logs in both", { logging: { workloads: { ...BLOBS, loki: true } } }, "loki", "blobs loki"],
    ["node logs kept from blobs", { logging: { workloads: BLOBS, nodes: { storageAccount: false } } }, "loki", "blobs"],
    ["a route for everything", withFluentd({ routeConfig: [route("**")] }), "", ""],
    ["a route for both tags", withFluentd({ routeConfig: [route("{kube.**, host.**}")] }), "", ""],
    ["a route for pods", withFluentd({ routeConfig: [route("kube.**")] }), "loki", ""],
    ["a route for one namespace", withFluentd({ routeConfig: [route("kube.shop.**")] }), "loki", "loki"],
    ["a route whose block takes a part", withFluentd({ routeConfig: [taking("kube.shop.**")] }), "loki", "loki"],
    ["a route whose block takes nodes", withFluentd({ routeConfig: [taking("a.b.c  host.**")] }), "", "loki"],
    ["a route whose block names no tag", withFluentd({ routeConfig: [taking("")] }), "", ""],
    ["only debug", withFluentd({ debug: true }), "loki", "loki"],
    ["an output for everything", withFluentBit(output("*")), "", ""],
    ["an output for nodes", withFluentBit(output("host.*")), "", "loki"],
    ["an output for one namespace", withFluentBit(output("kube.shop.*")), "loki", "loki"],
    ["Loki turned off for nodes", { logging: { nodes: { loki: false } } }, "", "loki"],
  ];
  for (const [title, settings, nodes, pods] of cases) {
    it(`with ${title}`, () => {
      const names = (on: object) => Object.entries(on).flatMap(([name, isOn]) => (isOn ? name : []));
      const found = Object.values(destinationsOf(read(settings))).map((on) => names(on).join(" "));
      assert.deepEqual(found, [nodes, pods]);
      assert.equal(lokiUrl(read(settings)) !== undefined, (nodes + pods).includes("loki"));
    });
  }
});

describe("a parser's pattern", () => {
  const sound = String.raw`/^\[MY\LOG\].*/ (?i)a (?>a)b++ [[:alpha:]]+ []a] [\w-] [a-z-\d] a{,3} (?<a>x)\k<a> \h\A
    [a&&[^b]] (?#note)a \p{Alpha} (?<=ab)c (?<a.b>x) /a#(/x`;
  const faulty = String.raw`( a) [a [] *a a\ [z-a] [\w-.] a{3,1} (?P<a>x) (?<1a>x) (?<a[^x]+) \k<none> (?<=a+)b //`;

  it("may use Ruby's syntax", () => {
    assert.deepEqual(sound.split(/\s+/).filter(patternFault), []);
  });

  it("is refused where Fluent Bit would refuse it", () => {
    assert.deepEqual(
      faulty.split(" ").filter((pattern) => !patternFault(pattern)),
      [],
    );
  });

  it("has only its real groups", () => {
    assert.deepEqual(groupsOf(String.raw`(?<a>.)\(?<b>[(?<c>](?<=d)(?'e'.)`), ["a", "e"]);
  });
});

describe("mistakes in the log settings", () => {
  const FLUENTD = "coreServicesConfig.fluentd";
  const FLUENT_BIT = "coreServicesConfig.fluentBitAggregator";
  const parser = (own: object, name = "p") => ({ logging: { parsers: { [name]: own } } });
  const start = { name: "start_state", pattern: "a", nextRuleName: "start_state" };
  const joiner = (more: object) => ({ rules: [start], workloads: [{ namespace: "a", podPrefix: "web" }], ...more });
  const joiners = (multilineParsers: object) => ({ logging: { multilineParsers } });
  const routes = (...routeConfig: object[]) => withFluentd({ routeConfig });
  const loki = (own: object) => ({ coreServicesConfig: { loki: own } });
  const lua = (script: string) => `[FILTER]\n name lua\n match *\n script ${script}`;

  // prettier-ignore
  const cases: [settings: object, path: string, message: RegExp][] = [
    [withFluentBit({}, { workloads: BLOBS }), "logging.workloads.storageAccount.enabled", /workload identity.*fluentd/],
    [withFluentBit({}, { nodes: BLOBS }), "logging.nodes.storageAccount.enabled", /workload identity/],
    [{ logging: { nodes: { storageAccount: true } } }, "logging.nodes.storageAccount.id", /is required/],
    [{ logging: { nodes: { storageAccount: { id: ACCOUNT } } } }, "logging.nodes.storageAccount.id", /does nothing/],
    [{ logging: { nodes: { storageAccount: { pathPrefix: "a/../b" } } } }, "logging.nodes.storageAccount.pathPrefix", /folder names/],
    [{ logging: { extraRecords: { cluster: "a" } } }, "logging.extraRecords.cluster", /already/],
    [{ logging: { extraRecords: { a: "\u2028" } } }, "logging.extraRecords.a", /control character/],
    [parser({ pattern: "(?<a>[" }), "logging.parsers.p.pattern", /not a regular expression/],
    [parser({ pattern: "(a)" }), "logging.parsers.p.pattern", /no named group/],
    [parser({ pattern: "(?<a>.)", types: { b: "float" } }), "logging.parsers.p.types.b", /Use a$/],
    [parser({ pattern: "(?<a>.)" }, "nginx"), "logging.parsers.nginx", /built-in/],
    [joiners({ m: joiner({ rules: [{ ...start, pattern: "/(/" }] }) }), "logging.multilineParsers.m.rules.0.pattern", /not a regular/],
    [joiners({ m: joiner({ rules: [] }) }), "logging.multilineParsers.m.rules", /start_state/],
    [joiners({ m: joiner({ rules: [{ ...start, nextRuleName: "b" }] }) }), "logging.multilineParsers.m.rules.0.nextRuleName", /not the name/],
    [joiners({ m: joiner({ workloads: [] }) }), "logging.multilineParsers.m.workloads", /must name/],
    [joiners({ m: joiner({}), n: joiner({ workloads: [{ namespace: "a" }] }) }), "logging.multilineParsers.n.workloads", /shares pods with the parser m/],
    [withFluentd({ imageTag: "1" }), `${FLUENTD}.imageRepository`, /is required/],
    [withFluentd({ imageRepository: "a.io/b" }), `${FLUENTD}.imageTag`, /is required/],
    [withFluentd({ filters: "@type grep" }), `${FLUENTD}.filters`, /line 1 must open a <filter/],
    [withFluentd({ filters: "<filter **>\n<record>\n</filter>" }), `${FLUENTD}.filters`, /line 3 must be <\/record>/],
    [withFluentd({ additionalEnv: { TMPDIR: "/" } }), `${FLUENTD}.additionalEnv.TMPDIR`, /platform's/],
    [withFluentd({ resourceOverrides: { sidecar: { cpu: 1 } } }), `${FLUENTD}.resourceOverrides.sidecar`, /Use default/],
    [routes(route("**", { config: `</label>\n${OUTPUT}` })), `${FLUENTD}.routeConfig.0.config`, /line 1/],
    [routes(route("**", { config: "<match **>" })), `${FLUENTD}.routeConfig.0.config`, /end with <\/match>/],
    [routes(route("**", { config: "" })), `${FLUENTD}.routeConfig.0.config`, /logs are lost/],
    [routes(route("**", { config: "<match **>\n<buffer>\n@type file\n</buffer>\n</match>" })), `${FLUENTD}.routeConfig.0.config`, /line 5.*no @type/],
    [routes(route("host.** kube.*")), `${FLUENTD}.routeConfig.0.match`, /kube.\* matches no logs/],
    [routes(route("kube.shop.*")), `${FLUENTD}.routeConfig.0.match`, /kube.shop.\* matches no logs/],
    [routes(taking("*")), `${FLUENTD}.routeConfig.0.config`, /matches no logs/],
    [routes(route("**", { label: "@ERROR" })), `${FLUENTD}.routeConfig.0.label`, /Choose another/],
    [routes(route("kube.**"), route("host.**")), `${FLUENTD}.routeConfig.1.label`, /earlier route/],
    [routes(route("kube.**"), route("kube.a.**", { label: "@B" })), `${FLUENTD}.routeConfig.1.match`, /copy: true/],
    [withFluentd({ debug: true }, { aggregator: "fluent-bit" }), `${FLUENTD}.debug`, /does nothing/],
    [{ coreServicesConfig: { fluentBitAggregator: output("*") } }, `${FLUENT_BIT}.rawOutputs`, /does nothing/],
    [withFluentBit({ rawOutputs: "- name: http" }), `${FLUENT_BIT}.rawOutputs`, /line 1 must be \[OUTPUT\]/],
    [withFluentBit({ rawOutputs: "[OUTPUT]\n name http" }), `${FLUENT_BIT}.rawOutputs`, /needs a match/],
    [withFluentBit({ rawFilters: lua("a.lua") }), `${FLUENT_BIT}.rawFilters`, /not in luaScripts/],
    [withFluentBit({ rawFilters: lua("a.lua"), luaScripts: { "a.lua": "x" } }), `${FLUENT_BIT}.rawFilters`, /Write \/fluent-bit/],
    [withFluentBit({ extraEnv: { A: "1" }, secretEnv: { A: "2" } }), `${FLUENT_BIT}.secretEnv.A`, /in extraEnv too/],
    [{ ...loki({ retentionDays: 7 }), logging: { workloads: BLOBS } }, "coreServicesConfig.loki.retentionDays", /does nothing/],
    [loki({ resourceOverrides: { write: { cpu: 1 } } }), "coreServicesConfig.loki.resourceOverrides.write", /write_default/],
  ];
  for (const [settings, path, message] of cases) {
    it(`${path}: ${message.source}`, () => {
      assertRefused(settings, path, message);
    });
  }

  it("has none when logging is turned off with its settings in place", () => {
    assert.deepEqual(mistakes({ ...loki({ retentionDays: 7 }), logging: { enabled: false, workloads: BLOBS } }), []);
  });

  it("reads a configuration the same with Windows line ends and margins", () => {
    const typed = `\ufeff\r\n${OUTPUT.replaceAll("\n", "\r\n")}\r\n\r\n`;
    assert.equal(
      read(routes(route("**", { config: typed }))).coreServicesConfig.fluentd.routeConfig[0]?.config,
      OUTPUT,
    );
  });
});
