import { azureId } from "../../../planning";

export const ACCOUNT = azureId("Microsoft.Storage/storageAccounts/logs");
export const SECRET = "marker-t0ken";

export const OUTPUT = "<match **>\n  @type forward\n</match>";
export const route = (match: string, more: object = {}) => ({ match, label: "@OWN", config: OUTPUT, ...more });

export const withFluentd = (fluentd: object, logging: object = {}) => ({ logging, coreServicesConfig: { fluentd } });
export const withFluentBit = (fluentBitAggregator: object, logging: object = {}) => ({
  logging: { ...logging, aggregator: "fluent-bit" },
  coreServicesConfig: { fluentBitAggregator },
});

const RECORDS = { extraRecords: { team: '"{{ a }}" #{b}\n${TOKEN}' } };
const PARSERS = {
  parsers: { pairs: { pattern: "^(?<key>\\w+)=(?<count>\\d+)$", types: { count: "integer" } } },
  multilineParsers: {
    traces: {
      rules: [{ name: "start_state", pattern: "/^\\S/", nextRuleName: "start_state" }],
      workloads: [{ namespace: "shop" }],
    },
  },
};
const BOTH = { loki: true, storageAccount: { enabled: true, id: ACCOUNT } };

/** For the checks that every chart gets. */
export const LOGGING_SCENARIOS = {
  "every Fluentd option, in one zone": {
    availabilityZones: [1],
    ...withFluentd(
      {
        ...{ imageRepository: "example.azurecr.io/fluentd", imageTag: "1.0", debug: true },
        ...{ additionalEnv: { PORT: 9200 }, secretEnv: { TOKEN: SECRET } },
        filters: "<filter **>\n  @type grep # {{ text }}\n</filter>",
        routeConfig: [route("kube.shop.**")],
      },
      { ...RECORDS, ...PARSERS, nodes: BOTH, workloads: { ...BOTH, coreServiceLogLevel: "DEBUG" } },
    ),
  },
  "every option of the Fluent Bit aggregator": withFluentBit(
    {
      ...{ replicasPerZone: 2, extraEnv: { PORT: 9200 }, secretEnv: { TOKEN: SECRET } },
      rawFilters: "[FILTER]\n name lua\n match *\n script /fluent-bit/scripts/own.lua\n call own",
      rawOutputs: "[OUTPUT]\n name http\n match kube.shop.*\n header a 1\n header b ${TOKEN}",
      luaScripts: { "own.lua": "\n  function own() return 0, 0, {{}} end" },
    },
    RECORDS,
  ),
};
