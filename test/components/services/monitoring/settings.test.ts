import assert from "node:assert/strict";
import { assertRefused, azureId, mistakes, read } from "../../../planning";
import { ALERTING, services, WITH_CREDENTIALS } from "./fixtures";

type Case = [what: string, settings: object, path: string, message: RegExp];

function refuses(service: string, cases: Case[]): void {
  for (const [what, settings, path, message] of cases) {
    it(`refuses ${what}`, () => {
      assertRefused(services({ [service]: settings }), `coreServicesConfig.${service}.${path}`, message);
    });
  }
}

describe("monitoring settings", () => {
  it("takes every kind of receiver, route, endpoint and data source", () => {
    assert.deepEqual(mistakes(WITH_CREDENTIALS), []);
  });

  const route = (given: object) => ({ ...ALERTING, routes: [{ receiver: "mail", ...given }] });
  const hook = { name: "hook", webhook_configs: [{ url: "https://example.com" }] };
  const email = { name: "mail", email_configs: [{ to: "a@example.com" }] };
  const receiver = (integrations: object) => ({ receivers: [{ name: "a", ...integrations }] });
  const span = (given: object) => ({ timeIntervals: [{ name: "a", time_intervals: [given] }] });
  const SPAN = "timeIntervals.0.time_intervals.0";
  it("takes a credential from a file or from `global`, and a night in two halves", () => {
    const alertmanager = {
      ...receiver({ slack_configs: [{ channel: "#a" }], pagerduty_configs: [{ service_key_file: "/key" }] }),
      ...span({ weekdays: ["Monday:friday"], times: [{ start_time: "22:00", end_time: "24:00" }], location: "UTC" }),
      values: { config: { global: { slack_api_url: "https://example.com" } } },
    };
    assert.deepEqual(mistakes(services({ alertmanager })), []);
  });

  refuses("alertmanager", [
    ["Slack with no URL", receiver({ slack_configs: [{}] }), "receivers.0.slack_configs.0.api_url", /required/],
    ["a bare URL", receiver({ webhook_configs: ["https://a"] }), "receivers.0.webhook_configs.0", /block/],
    ["a night in one piece", span({ times: [{ start_time: "22:00", end_time: "06:00" }] }), `${SPAN}.times.0`, /Split/],
    ["a short hour", span({ times: [{ start_time: "9:00", end_time: "17:00" }] }), `${SPAN}.times.0`, /09:00/],
    ["a weekend as a range", span({ weekdays: ["saturday:sunday"] }), `${SPAN}.weekdays.0`, /one by one/],
    ["a day's short name", span({ weekdays: ["Sat"] }), `${SPAN}.weekdays.0`, /whole name/],
    ["a misspelt span", span({ weekday: ["monday"] }), `${SPAN}.weekday`, /nearest is weekdays/],
    ["a shell's pattern", route({ matchers: ['namespace=~"*-prod"'] }), "routes.0.matchers.0", /regular expression/],
    ["a route to no receiver", route({ receiver: "mial" }), "routes.0.receiver", /"mial" is not among.*mail, pager/],
    ["a nested route to no receiver", route({ routes: [{}, { receiver: "x" }] }), "routes.0.routes.1.receiver", /"x"/],
    ["a route with no receivers at all", { routes: [{ receiver: "alerts" }] }, "routes.0.receiver", /Add it/],
    ["an unquoted null receiver", route({ receiver: null }), "routes.0.receiver", /in quotes/],
    ["a route's key in camel case", route({ groupBy: ["a"] }), "routes.0.groupBy", /nearest is group_by/],
    ["a time with no unit", route({ group_wait: 30 }), "routes.0.group_wait", /unit/],
    ["a repeat of no time", route({ repeat_interval: "0s" }), "routes.0.repeat_interval", /more than zero/],
    ["a second null receiver", { receivers: [{ name: "null" }] }, "receivers.0.name", /taken/],
    ["a matcher with no operator", route({ matchers: ["critical"] }), "routes.0.matchers.0", /operator/],
    ["a matcher written as a block", route({ matchers: [{ a: "b" }] }), "routes.0.matchers.0", /operator/],
    ["matchers that are no list", route({ matchers: "a=b" }), "routes.0.matchers", /list/],
    ["an unknown interval", route({ active_time_intervals: ["day"] }), "routes.0.active_time_intervals.0", /weekend/],
    ["two receivers of one name", { receivers: [hook, hook] }, "receivers.1.name", /taken/],
    ["a receiver with no name", { receivers: [{ webhook_configs: [] }] }, "receivers.0.name", /name/],
    [
      "a misspelt integration",
      { receivers: [{ name: "a", slack_config: [] }] },
      "receivers.0.slack_config",
      /_configs/,
    ],
    [
      "an integration that is no list",
      { receivers: [{ name: "a", slack_configs: {} }] },
      "receivers.0.slack_configs",
      /list/,
    ],
    [
      "email with no server",
      { receivers: [email], smtpFrom: "a@b" },
      "receivers.0.email_configs.0.smarthost",
      /smtpHost/,
    ],
    ["email with no sender", { receivers: [email], smtpHost: "a:25" }, "receivers.0.email_configs.0.from", /smtpFrom/],
    ["a mail server with no port", { smtpHost: "smtp.example.com" }, "smtpHost", /port/],
    ["a password with no user", { smtpPassword: "x" }, "smtpUsername", /required/],
    ["an unknown override", { resourceOverrides: { sidecar: { cpu: 1 } } }, "resourceOverrides.sidecar", /Use default/],
  ]);

  const url = "https://example.com/push";
  refuses("prometheus", [
    ["an endpoint with no scheme", { remoteWrite: [{ url: "example.com" }] }, "remoteWrite.0.url", /https/],
    ["Prometheus's own spelling", { remoteWrite: [{ url, basic_auth: {} }] }, "remoteWrite.0.basic_auth", /basicAuth/],
    [
      "two ways to sign in",
      { remoteWrite: [{ url, basicAuth: {}, bearerToken: "a" }] },
      "remoteWrite.0.bearerToken",
      /one/,
    ],
  ]);

  const sources = (...given: object[]) => ({
    additionalDataSources: given.map((source, index) => ({ name: `s${index}`, type: "loki", ...source })),
  });
  refuses("grafana", [
    ["a data source with one of our names", sources({ name: "Loki" }), "additionalDataSources.0.name", /taken/],
    ["a data source with one of our IDs", sources({ uid: "loki" }), "additionalDataSources.0.uid", /taken/],
    ["a data source with no type", sources({ type: "" }), "additionalDataSources.0.type", /required/],
    ["two defaults", sources({ isDefault: true }, { isDefault: true }), "additionalDataSources.1.isDefault", /once/],
    ["two plugins in one item", { additionalPlugins: ["a,b"] }, "additionalPlugins.0", /plugin's ID/],
    ["a password with a line's end", { adminPassword: "long enough\n" }, "adminPassword", /one line/],
  ]);

  refuses("thanos", [["keeping nothing", { retentionDays: 0 }, "retentionDays", /from 1/]]);

  it("takes an override's key in either spelling", () => {
    const { coreServicesConfig } = read(services({ thanos: { resourceOverrides: { queryDefault: { cpu: 200 } } } }));
    assert.deepEqual(coreServicesConfig.thanos.resourceOverrides, { query_default: { cpu: 200 } });
  });

  describe("a private endpoint's zone", () => {
    const path = "storage.privateEndpoint.dnsZoneId";
    const zone = (name: string) => azureId(`Microsoft.Network/privateDnsZones/${name}`);
    const storage = (privateEndpoint: object) => ({ storage: { privateEndpoint } });

    it("is required with an existing network", () => {
      const subnetId = azureId("Microsoft.Network/virtualNetworks/hub/subnets/aks");
      assertRefused({ subnetId, ...storage({ enabled: true }) }, path, /privatelink.blob.core.windows.net/);
    });

    it("must be the blob zone, and is refused where it would do nothing", () => {
      assertRefused(storage({ enabled: true, dnsZoneId: zone("example.com") }), path, /must be the zone named/);
      assertRefused(storage({ dnsZoneId: zone("privatelink.blob.core.windows.net") }), path, /no effect/);
    });
  });
});
