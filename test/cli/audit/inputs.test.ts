import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { CannotRun } from "../../../cli/outcome";
import { blocks, type Finding } from "../../../policies/judge";
import { isObject, type Json } from "../../../policies/model/fields";
import { scratchFile } from "../../command";
import { allFindings, stackWith } from "../../policies/stack";
import { armCluster, audit, auditFile, jsonFile, SHOWN, template, TEMPLATE_FILE, verdict } from "./audit";

const summary = (findings: Finding[]) => findings.map((f) => [f.policy, f.cluster, f.pool, f.verdict].join(" ")).sort();
const refusal = (words: RegExp) => (error: unknown) => error instanceof CannotRun && words.test(error.message);

function withKeys(value: unknown, rename: (key: string) => string): unknown {
  if (Array.isArray(value)) return value.map((item) => withKeys(item, rename));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [rename(key), withKeys(inner, rename)]));
}

describe("audit of live clusters", () => {
  const { id, name, type, location, sku, identity, tags, ...properties } = SHOWN;
  const exported = { id, name, type, location, sku, identity, tags, properties };
  const child = (kind: string, childName: unknown, childProperties: Json = {}) => ({
    id: `${id}/${kind}/${String(childName)}`,
    name: childName,
    type: `${String(type)}/${kind}`,
    properties: childProperties,
  });
  const children = [
    child("maintenanceConfigurations", "aksManagedAutoUpgradeSchedule"),
    child("maintenanceConfigurations", "aksManagedNodeOSUpgradeSchedule"),
    ...SHOWN.agentPoolProfiles.map((pool) => child("agentPools", pool.name, pool)),
    {
      id: `${id}/providers/microsoft.insights/diagnosticSettings/logs`,
      name: "logs",
      type: "Microsoft.Insights/diagnosticSettings",
      properties: { logs: [{ category: null, categoryGroup: "allLogs", enabled: true }] },
    },
  ];

  it("passes a sound cluster from az aks show, with its nulls and its msi principal", () => {
    const findings = audit(SHOWN);
    assert.deepEqual(findings.filter(blocks), []);
    const bounds = findings.filter(({ policy }) => policy === "autoscaler-bounds");
    assert.deepEqual(
      summary(bounds),
      ["apps", "spot", "system"].map((pool) => `autoscaler-bounds shop-aks-1 ${pool} pass`),
    );
  });

  it("is undecided about what az aks show does not print", () => {
    const undecided = audit(SHOWN).flatMap((finding) => (finding.verdict === "undecided" ? finding.policy : []));
    const unseen = ["subnet-capacity", "subnet-overlap", "maintenance-windows", "audit-log-cost", "audit-logs"];
    assert.deepEqual(undecided, [...unseen, "control-plane-logs"]);
  });

  it("reads an absent property as Azure's default", () => {
    const findings = audit({ ...SHOWN, enableRbac: undefined, disableLocalAccounts: undefined, storageProfile: null });
    const verdicts = ["kubernetes-rbac", "local-accounts", "storage-drivers"].map((rule) => verdict(findings, rule));
    assert.deepEqual(verdicts, ["pass", "fail", "pass"]);
  });

  it("judges the version and the image that are running", () => {
    const pool = { ...SHOWN.agentPoolProfiles[0], nodeImageVersion: "AKSAzureLinux-V2gen2-202511.07.0" };
    const findings = audit({ ...SHOWN, currentKubernetesVersion: "1.33.5", agentPoolProfiles: [pool] });
    for (const rule of ["kubernetes-version", "node-os-support"]) assert.equal(verdict(findings, rule), "fail");
  });

  it("gives the same verdicts in every envelope and key case", () => {
    const forms = [[SHOWN], exported, { value: [exported] }, withKeys([exported], (key) => key.toUpperCase())];
    for (const form of forms) assert.deepEqual(summary(audit(form)), summary(audit(SHOWN)));
  });

  it("joins children that are nested or beside, and counts each pool once", () => {
    const beside = audit([...children, exported]);
    assert.deepEqual(summary(audit({ ...exported, resources: children })), summary(beside));
    for (const rule of ["maintenance-windows", "audit-logs", "cluster-limits"])
      assert.equal(verdict(beside, rule), "pass");
    assert.equal(beside.filter(({ policy }) => policy === "pool-name").length, 3);
    assert.equal(verdict(audit({ ...exported, resources: [] }), "maintenance-windows"), "fail");
  });

  it("keeps apart clusters of one name in two subscriptions", () => {
    const twin = { ...exported, id: id.replace("0001/", "0002/") };
    const findings = audit([twin, exported, ...children]);
    const verdicts = (rule: string) => findings.flatMap((finding) => (finding.policy === rule ? finding.verdict : []));
    for (const rule of ["maintenance-windows", "audit-logs"]) assert.deepEqual(verdicts(rule), ["fail", "pass"]);
  });

  it("gives no child to a cluster of the same name in another subscription", () => {
    const findings = audit([{ ...exported, id: id.replace("0001/", "0002/") }, ...children]);
    for (const rule of ["maintenance-windows", "audit-logs"]) assert.equal(verdict(findings, rule), "fail");
  });

  it("misses a child only where the file lists that kind of resource", () => {
    const findings = audit([exported, children[0], { type: "Microsoft.Storage/storageAccounts", name: "logs" }]);
    assert.deepEqual(
      [verdict(findings, "maintenance-windows"), verdict(findings, "audit-logs")],
      ["fail", "undecided"],
    );
  });

  describe("from PowerShell", () => {
    const head = { ResourceId: id, Name: name, ResourceType: type, Location: location, Sku: sku, Tags: tags };
    const cluster = { ...head, Identity: { Type: 1 }, Properties: properties };

    it("reads its keys and its numbered identity type", () => {
      assert.deepEqual(summary(audit(cluster)), summary(audit(SHOWN)));
      const withPrincipal = (servicePrincipalProfile: unknown) =>
        verdict(audit({ ...cluster, Properties: { ...properties, servicePrincipalProfile } }), "managed-identity");
      assert.deepEqual([withPrincipal({ clientId: "app" }), withPrincipal(null)], ["fail", "undecided"]);
    });

    it("does not take a diagnostic setting for the cluster whose type it is given", () => {
      const setting = { ...children.at(-1), type };
      const findings = audit([cluster, setting]);
      assert.deepEqual(new Set(findings.map((finding) => finding.cluster)), new Set([name]));
      assert.equal(verdict(findings, "audit-logs"), "pass");
    });

    it("refuses what ConvertTo-Json has cut short", () => {
      for (const cut of ["@{managed=True}", "Microsoft.Azure.Commands.Aks.Models.PSManagedClusterAadProfile"]) {
        const document = { ...cluster, Properties: { ...properties, aadProfile: cut } };
        assert.throws(() => audit(document), refusal(/ConvertTo-Json -Depth 100/));
      }
    });
  });

  it("reads az aks nodepool show", () => {
    const { properties, ...head } = child("agentPools", "old");
    const findings = audit({ ...SHOWN.agentPoolProfiles[1], ...head, typePropertiesType: "AvailabilitySet" });
    assert.deepEqual(summary(findings.filter(blocks)), ["availability-sets shop-aks-1 old fail"]);
  });
});

describe("audit of templates", () => {
  it("resolves defaults, loops and conditions, and joins resources whose cluster has no known name", () => {
    const findings = auditFile(TEMPLATE_FILE);
    const expected = {
      "local-accounts": "pass",
      "maintenance-windows": "pass",
      "audit-logs": "pass",
      "autoscaler-bounds": "pass",
      "pool-name": "fail",
      "subnet-capacity": "fail",
      "registry-pull-only": "fail",
      "kubernetes-version": "undecided",
      "cluster-name-pattern": "undecided",
      // A secure parameter is never read.
      "api-server-allow-list": "undecided",
    };
    assert.deepEqual(
      Object.fromEntries(Object.keys(expected).map((rule) => [rule, verdict(findings, rule)])),
      expected,
    );
    assert.match(findings.find(({ policy }) => policy === "subnet-capacity")?.message ?? "", /pools reach 37/);
  });

  it("takes values from a parameter file", () => {
    const values = { name: { value: "aks-7" }, Version: { value: "1.30" }, localAccounts: { value: true } };
    const findings = auditFile(TEMPLATE_FILE, { parameters: jsonFile({ parameters: values }) });
    for (const rule of ["kubernetes-version", "local-accounts", "autoscaler-bounds"])
      assert.equal(verdict(findings, rule), "fail");
    assert.deepEqual(new Set(findings.map(({ cluster }) => cluster)), new Set(["aks-7"]));
  });

  it("follows a Bicep module, and does not judge an existing cluster", () => {
    const inner = template(
      {
        cluster: armCluster({ enableRBAC: "[parameters('rbac')]" }),
        other: armCluster(undefined, { existing: true, name: "b" }),
      },
      { languageVersion: "2.0", parameters: { rbac: { type: "bool", defaultValue: true } } },
    );
    const module = (rbac: unknown) => {
      const properties = { expressionEvaluationOptions: { scope: "inner" }, template: inner, parameters: { rbac } };
      return audit(
        template([{ type: "Microsoft.Resources/deployments", name: "aks", properties }], { variables: { no: false } }),
      );
    };
    const given = [undefined, { value: "[variables('no')]" }, { value: "[reference('x').y]" }, "[if(f.g(), 1, 2)]"];
    assert.deepEqual(
      given.map((rbac) => verdict(module(rbac), "kubernetes-rbac")),
      ["pass", "fail", "undecided", "undecided"],
    );
    assert.deepEqual(new Set(module(undefined).map(({ cluster }) => cluster)), new Set(["aks-1"]));
  });

  const deployment = (properties: Json, more: Json = {}) => ({
    type: "Microsoft.Resources/deployments",
    name: "module",
    properties,
    ...more,
  });
  const logs = {
    type: "Microsoft.Insights/diagnosticSettings",
    name: "logs",
    scope: "[resourceId('Microsoft.ContainerService/managedClusters', 'aks-1')]",
    properties: { logs: [{ categoryGroup: "allLogs", enabled: true }] },
  };
  const armPool = (properties: Json, more: Json = {}) =>
    armCluster(properties, {
      type: "Microsoft.ContainerService/managedClusters/agentPools",
      name: "aks-1/apps",
      ...more,
    });

  it("joins a module's children to the cluster that the module declares again", () => {
    const children = {
      cluster: armCluster(undefined, { existing: true }),
      logs,
      pool: armPool({ orchestratorVersion: "1.37" }),
    };
    const module = deployment({ template: template(children, { languageVersion: "2.0" }) });
    const findings = audit(template([module, armCluster({ kubernetesVersion: "1.36" }), module]));
    assert.deepEqual([verdict(findings, "version-skew"), verdict(findings, "audit-logs")], ["fail", "pass"]);
  });

  it("does not count on a child that may not be deployed", () => {
    const [maybe, otherwise] = [{ condition: "[parameters('p')]" }, { condition: "[not(parameters('p'))]" }];
    const loop = { copy: { name: "pools", count: "[parameters('n')]" } };
    const cases: [string, unknown[], string][] = [
      ["audit-logs", [armCluster({}), { ...logs, ...maybe }], "undecided"],
      ["audit-logs", [armCluster({}), deployment({ template: template([logs]) }, maybe)], "undecided"],
      ["audit-logs", [armCluster({}), deployment({ templateLink: { relativePath: "logs.json" } })], "undecided"],
      ["audit-logs", [armCluster({}, maybe), { ...logs, ...maybe }], "pass"],
      ["cluster-limits", [armCluster({}), armPool({}, maybe), armPool({}, otherwise)], "undecided"],
      ["pod-range-capacity", [armCluster({}), armPool({ count: 100 }, loop)], "undecided"],
      ["node-public-ip", [armCluster({}), armPool({ enableNodePublicIP: true }, maybe)], "fail"],
    ];
    for (const [rule, resources, expected] of cases) {
      assert.equal(verdict(audit(template(resources)), rule), expected, JSON.stringify(resources));
    }
  });

  it("evaluates lambdas and the functions on lists", () => {
    const doubled = "map(range(1, 3), lambda('n', mul(lambdaVariables('n'), 2)))";
    const truths = [
      `equals(${doubled}, createArray(2, 4, 6))`,
      `equals(filter(${doubled}, lambda('n', 'i', greaterOrEquals(lambdaVariables('i'), 2))), createArray(6))`,
      "equals(union(createArray(1, 2), createArray(2, 3)), range(1, 3))",
      "equals(last(split('a/b', '/')), first(createArray('b')))",
      "shallowMerge(createArray(createObject('a', false()), createObject('a', true()))).a",
      "and(contains(createArray('a'), 'a'), contains('abc', 'b'), lessOrEquals(json('0.5'), 1))",
      "or(parameters('p'), true())",
      "not(and(parameters('p'), false()))",
    ];
    for (const expression of truths) {
      const findings = audit(template([armCluster({ enableRBAC: `[not(${expression})]` })]));
      assert.equal(verdict(findings, "kubernetes-rbac"), "fail", expression);
    }
  });

  it("merges properties that are built up with union", () => {
    const variables = {
      base: { aadProfile: { managed: true }, enableRBAC: true },
      more: { aadProfile: { enableAzureRBAC: true }, enableRBAC: false },
    };
    const findings = audit(template([armCluster("[union(variables('base'), variables('more'))]")], { variables }));
    assert.deepEqual(
      ["entra-id", "azure-rbac", "kubernetes-rbac"].map((rule) => verdict(findings, rule)),
      ["pass", "pass", "fail"],
    );
  });

  it("is undecided on whatever it cannot work out", () => {
    const variables = { loop: "[variables('loop')]", open: { a: "[parameters('p')]" } };
    const expressions = [
      "parameters('p')",
      "variables('loop')",
      "not(parameters('p'))",
      "equals(variables('open'), createObject('a', 1))",
      "empty(parameters('p'))",
      "uniqueString('a')",
      "variables('constructor')",
      "tryGet(variables('open'), 'a', 'b')",
      "contains(createArray(parameters('p')), 'a')",
      "empty(filter(createArray(1), lambda('n', parameters('p'))))",
      "empty(map(parameters('p'), lambda('n', 1)))",
      "if(",
      "'a' 'b'",
    ];
    for (const expression of expressions) {
      const findings = audit(template([armCluster({ enableRBAC: `[${expression}]` })], { variables }));
      assert.equal(verdict(findings, "kubernetes-rbac"), "undecided", expression);
    }
    const pools = { copy: [{ name: "agentPoolProfiles", count: "[parameters('n')]", input: {} }] };
    assert.equal(verdict(audit(template([armCluster(pools)])), "node-public-ip"), "undecided");
    assert.equal(verdict(audit(template([armCluster("[parameters('all')]")])), "local-accounts"), "undecided");
  });

  it("reads comments, trailing commas, broken lines, a byte-order mark and Windows line ends", () => {
    const text = readFileSync(TEMPLATE_FILE, "utf8")
      .replace("{", '\uFEFF// The "AKS\n{ /* x */')
      .replace("[not(", "[not(\n\t")
      .replace(/\]\n\}/, "],\n}");
    assert.deepEqual(auditFile(scratchFile("t.json", text.replaceAll("\n", "\r\n"))), auditFile(TEMPLATE_FILE));
  });

  it("refuses loops and variables that expand without end", () => {
    const doubling = Array.from({ length: 60 }, (_, n) => [
      `v${n + 1}`,
      `[concat(variables('v${n}'), variables('v${n}'))]`,
    ]);
    const variables = { v0: "x", ...(Object.fromEntries(doubling) as Json) };
    assert.throws(
      () => audit(template([armCluster({ dnsPrefix: "[variables('v60')]" })], { variables })),
      refusal(/expand/),
    );
    assert.throws(
      () => audit(template([armCluster({}, { copy: { name: "c", count: 1e9 } })])),
      refusal(/limit is 800/),
    );
  });
});

describe("audit of a stack export", () => {
  const secret = { "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270", plaintext: '"1.30"' };
  const exportOf = (resources: ReturnType<typeof stackWith>, more: Json = {}) => ({
    version: 3,
    deployment: { resources: resources.map(({ props, name, ...state }) => ({ ...state, inputs: props, ...more })) },
  });

  it("fails what the pack fails", () => {
    const stack = stackWith({ pool: { minCount: 9 }, cluster: { $: { protect: false } }, patches: null });
    const failures = (findings: Finding[]) => summary(findings.filter((finding) => finding.verdict === "fail"));
    assert.equal(failures(allFindings(stack)).length, 4);
    assert.deepEqual(failures(audit(exportOf(stack))), failures(allFindings(stack)));
  });

  it("takes what the program left to Azure from the outputs", () => {
    const stack = stackWith({ cluster: { kubernetesVersion: undefined } });
    const findings = audit(exportOf(stack, { outputs: { currentKubernetesVersion: "1.33.1" } }));
    assert.equal(verdict(findings, "kubernetes-version"), "fail");
  });

  it("takes nested values from the outputs too, but no pool that has since gone", () => {
    const stack = stackWith({
      cluster: { networkProfile: { networkPlugin: undefined, networkPluginMode: undefined } },
    });
    const agentPoolProfiles = [
      { name: "gone", enableNodePublicIP: true },
      { name: "system", nodeImageVersion: "AKSUbuntu-1804gen2containerd-202305.15.0" },
    ];
    const outputs = { networkProfile: { networkPlugin: "azure" }, agentPoolProfiles };
    const findings = audit(exportOf(stack, { outputs }));
    assert.deepEqual(
      ["network-plugin", "node-os-support", "node-public-ip"].map((rule) => verdict(findings, rule)),
      ["pass", "fail", "pass"],
    );
    const retired = audit(exportOf(stackWith({ cluster: { agentPoolProfiles: undefined } }), { outputs }));
    assert.equal(verdict(retired, "node-public-ip"), "pass");
  });

  it("never reads a secret, and skips what is being deleted", () => {
    const findings = audit(exportOf(stackWith({ cluster: { kubernetesVersion: secret } })));
    assert.equal(verdict(findings, "kubernetes-version"), "undecided");
    assert.throws(() => audit(exportOf(stackWith(), { delete: true })), refusal(/no AKS cluster/));
  });
});

describe("audit of bad input", () => {
  it("refuses a file with no cluster in it", () => {
    const storage = { type: "Microsoft.Storage/storageAccounts", name: "a" };
    for (const document of [
      [],
      {},
      null,
      7,
      "text",
      [storage],
      template([storage]),
      { deployment: { resources: [] } },
    ]) {
      assert.throws(() => audit(document), refusal(/has no AKS cluster or pool in it/));
    }
  });

  it("refuses a listing without properties, which would look like a cluster with every default", () => {
    assert.throws(
      () => audit([{ id: SHOWN.id, name: SHOWN.name, type: SHOWN.type }]),
      refusal(/without its properties/),
    );
  });

  it("refuses nesting past the limit, in sound JSON or not", () => {
    const nested = (depth: number) => "[".repeat(depth) + JSON.stringify(SHOWN) + "]".repeat(depth);
    assert.ok(auditFile(scratchFile("deep.json", nested(190))).length > 0);
    for (const text of [nested(200), "[".repeat(100_000)]) {
      assert.throws(() => auditFile(scratchFile("deep.json", text)), refusal(/the limit of 200 levels/));
    }
  });

  it("places bad JSON without quoting it", () => {
    const file = scratchFile("bad.json", '{\n  "secret": hunter2\n}');
    assert.throws(() => auditFile(file), refusal(/bad\.json is not valid JSON: invalid symbol at line 2, column 13$/));
  });

  it("gives findings or a refusal, whatever stands in a field", () => {
    const keys = [
      ...Object.keys(SHOWN),
      ...Object.keys(SHOWN.agentPoolProfiles[0]),
      "properties",
      "resources",
      "copy",
      "scope",
    ];
    const property = fc.property(fc.constantFrom(...keys), fc.jsonValue({ maxDepth: 2 }), (key, value) => {
      const cluster = { ...SHOWN, agentPoolProfiles: [{ ...SHOWN.agentPoolProfiles[0], [key]: value }], [key]: value };
      try {
        assert.ok(audit([cluster, template([armCluster(cluster, { [key]: value })])]).length > 0);
      } catch (error) {
        if (!(error instanceof CannotRun)) throw error;
      }
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
