// Alerts for the core services that kube-prometheus-stack has no rules for.

export interface Alert {
  alert: string;
  expr: string;
  for: string;
  severity: "warning" | "critical";
  /** A Prometheus template. */
  summary: string;
}

/** The share of a counter's increase that is `bad`, where there is enough traffic to tell. */
function share(metric: string, bad: string, by: string, above: number, ...among: string[]): string {
  const rate = (...selectors: string[]) => `sum by (${by}) (rate(${metric}{${selectors.join(", ")}}[5m]))`;
  return `${rate(...among, bad)} / ${rate(...among)} > ${above} and ${rate(...among)} > 0.1`;
}

export function quantile(q: number, histogram: string, by: string, { selector = "", range = "5m" } = {}): string {
  return `histogram_quantile(${q}, sum by (${by}, le) (rate(${histogram}_bucket{${selector}}[${range}])))`;
}

/** Prometheus keeps `namespace` and `service` for the scraped pod, and renames the labels that clash with them. */
const CERTIFICATE = "exported_namespace, name";
export const BACKEND = "exported_service";

const ofCertificate = (metric: string) => `max by (${CERTIFICATE}) (certmanager_certificate_${metric})`;
/** A certificate that was never issued reports 0. */
export const EXPIRY = `(${ofCertificate("expiration_timestamp_seconds")} > 0)`;
const RENEWAL = `(${ofCertificate("renewal_timestamp_seconds")} > 0)`;
const THE_CERTIFICATE = "The certificate {{ $labels.exported_namespace }}/{{ $labels.name }}";

/** A WebSocket or an event stream lasts as long as its client stays, which says nothing about speed. */
export const PLAIN_REQUESTS = 'protocol="http"';

const CERT_MANAGER: Alert[] = [
  {
    alert: "CertManagerAbsent",
    expr: "absent(certmanager_clock_time_seconds_gauge)",
    for: "15m",
    severity: "critical",
    summary: "cert-manager reports no metrics, so certificates may not be renewed.",
  },
  {
    alert: "CertificateNotReady",
    expr: `${ofCertificate('ready_status{condition!="True"}')} == 1`,
    for: "15m",
    severity: "warning",
    summary: `${THE_CERTIFICATE} is not ready.`,
  },
  {
    // By its own renewal time, since a fixed number of days would always fire for a short-lived certificate.
    alert: "CertificateRenewalOverdue",
    expr: `time() - ${RENEWAL} > 3600`,
    for: "15m",
    severity: "warning",
    summary: `${THE_CERTIFICATE} was due for renewal over an hour ago.`,
  },
  {
    alert: "CertificateExpiring",
    expr: `${EXPIRY} - time() < 7 * 86400 and time() - ${RENEWAL} > 900`,
    for: "5m",
    severity: "critical",
    summary: `${THE_CERTIFICATE} has under a week left, and its renewal is overdue.`,
  },
  {
    alert: "CertManagerRateLimited",
    expr: 'sum by (namespace, host) (rate(certmanager_http_acme_client_request_count{status="429"}[15m])) > 0',
    for: "5m",
    severity: "warning",
    summary: "{{ $labels.host }} is refusing cert-manager's requests for exceeding a rate limit.",
  },
];

const EXTERNAL_DNS: Alert[] = [
  {
    alert: "ExternalDnsNotSyncing",
    expr: "time() - max by (namespace, job) (external_dns_controller_last_sync_timestamp_seconds) > 900",
    for: "15m",
    severity: "critical",
    summary: "{{ $labels.job }} has stopped bringing Azure DNS up to date.",
  },
  {
    alert: "ExternalDnsErrors",
    expr: "sum by (namespace, job) (rate(external_dns_registry_errors_total[5m]) + rate(external_dns_source_errors_total[5m])) > 0",
    for: "15m",
    severity: "warning",
    summary: "{{ $labels.job }} keeps failing to read its sources or to reach Azure DNS.",
  },
];

const INGRESS: Alert[] = [
  {
    alert: "IngressAbsent",
    expr: "absent(traefik_config_reloads_total)",
    for: "10m",
    severity: "critical",
    summary: "No ingress controller reports metrics.",
  },
  {
    alert: "IngressServerErrors",
    expr: share("traefik_service_requests_total", 'code=~"5.."', `namespace, ${BACKEND}`, 0.05),
    for: "10m",
    severity: "critical",
    summary: "Over 5% of the requests to {{ $labels.exported_service }} end in a 5xx status.",
  },
  {
    alert: "IngressClientErrors",
    expr: share("traefik_service_requests_total", 'code=~"4.."', `namespace, ${BACKEND}`, 0.25),
    for: "15m",
    severity: "warning",
    summary: "Over 25% of the requests to {{ $labels.exported_service }} end in a 4xx status.",
  },
  {
    alert: "IngressSlow",
    expr: `${quantile(0.95, "traefik_service_request_duration_seconds", `namespace, ${BACKEND}`, { selector: PLAIN_REQUESTS })} > 3`,
    for: "15m",
    severity: "warning",
    summary: "Over 5% of the requests to {{ $labels.exported_service }} take more than 3 seconds.",
  },
];

const COREDNS: Alert[] = [
  {
    alert: "CoreDnsAbsent",
    expr: "absent(coredns_build_info)",
    for: "10m",
    severity: "critical",
    summary: "No CoreDNS pod reports metrics.",
  },
  {
    alert: "CoreDnsErrors",
    expr: share("coredns_dns_responses_total", 'rcode="SERVFAIL"', "namespace, zone", 0.03),
    for: "10m",
    severity: "critical",
    summary: "Over 3% of the DNS queries for the zone {{ $labels.zone }} fail.",
  },
  {
    alert: "CoreDnsSlow",
    expr: `${quantile(0.99, "coredns_dns_request_duration_seconds", "namespace, zone")} > 1`,
    for: "10m",
    severity: "warning",
    summary: "Over 1% of the DNS queries for the zone {{ $labels.zone }} take more than a second.",
  },
  {
    alert: "CoreDnsUpstreamUnhealthy",
    expr: "sum by (namespace, to) (rate(coredns_proxy_healthcheck_failures_total[5m])) > 0",
    for: "10m",
    severity: "warning",
    summary: "The DNS server {{ $labels.to }}, which CoreDNS forwards to, fails its health checks.",
  },
  {
    alert: "CoreDnsUpstreamsDown",
    expr: "sum by (namespace) (rate(coredns_forward_healthcheck_broken_total[5m])) > 0",
    for: "10m",
    severity: "critical",
    summary: "Every DNS server of a zone that CoreDNS forwards is unhealthy.",
  },
];

const THANOS: Alert[] = [
  {
    alert: "ThanosStorageFailing",
    expr: "sum by (namespace, job) (rate(thanos_objstore_bucket_operation_failures_total[5m])) > 0",
    for: "15m",
    severity: "critical",
    summary: "{{ $labels.job }} keeps failing to use blob storage. Metrics that are not uploaded will be lost.",
  },
  {
    alert: "ThanosCompactorHalted",
    expr: "max by (namespace) (thanos_compact_halted) == 1",
    for: "5m",
    severity: "warning",
    summary: "The Thanos compactor has halted, so old metrics are neither compacted nor deleted.",
  },
  {
    alert: "ThanosQueriesFailing",
    expr: share("http_requests_total", 'code=~"5.."', "namespace, job", 0.05, 'job=~"thanos-query.*"'),
    for: "10m",
    severity: "warning",
    summary: "Over 5% of the queries to {{ $labels.job }} fail.",
  },
  {
    alert: "ThanosRulesFailing",
    expr: 'sum by (namespace, rule_group) (rate(prometheus_rule_evaluation_failures_total{container="thanos-ruler"}[15m])) > 0',
    for: "20m",
    severity: "warning",
    summary: "The Thanos ruler cannot evaluate {{ $labels.rule_group }}.",
  },
];

const FLUENT_BIT: Alert[] = [
  {
    alert: "LogCollectorAbsent",
    expr: "absent(fluentbit_input_records_total)",
    for: "15m",
    severity: "critical",
    summary: "No Fluent Bit pod reports metrics, so logs may not be collected.",
  },
  {
    alert: "LogsNotForwarded",
    expr: "sum by (namespace, pod, name) (rate(fluentbit_output_retries_total[10m])) > 0 and sum by (namespace, pod, name) (rate(fluentbit_output_proc_records_total[10m])) == 0",
    for: "15m",
    severity: "warning",
    summary: "The output {{ $labels.name }} of {{ $labels.pod }} retries and delivers nothing.",
  },
  {
    alert: "LogsDropped",
    expr: "sum by (namespace, pod, name) (increase(fluentbit_output_dropped_records_total[10m])) > 0",
    for: "1m",
    severity: "critical",
    summary: "The output {{ $labels.name }} of {{ $labels.pod }} has dropped log records.",
  },
];

const FLUENTD: Alert[] = [
  {
    // The wait is 0 unless the output is backing off after a failure.
    alert: "FluentdOutputFailing",
    expr: "max by (namespace, pod, plugin_id) (fluentd_output_status_retry_wait) > 0",
    for: "15m",
    severity: "warning",
    summary: "The output {{ $labels.plugin_id }} of {{ $labels.pod }} cannot deliver its logs.",
  },
  {
    // Despite its name, the ratio is a percentage.
    alert: "FluentdBufferFilling",
    expr: "min by (namespace, pod, plugin_id) (fluentd_output_status_buffer_available_space_ratio) < 20",
    for: "5m",
    severity: "critical",
    summary: "The buffer of the output {{ $labels.plugin_id }} of {{ $labels.pod }} is over 80% full.",
  },
];

const LOKI: Alert[] = [
  {
    alert: "LokiRequestsFailing",
    expr: share("loki_request_duration_seconds_count", 'status_code=~"5.."', "namespace, route", 0.1),
    for: "15m",
    severity: "critical",
    summary: "Over 10% of Loki's {{ $labels.route }} requests fail.",
  },
  {
    alert: "LokiDiscardingLogs",
    expr: "sum by (namespace, reason) (rate(loki_discarded_samples_total[5m])) > 0",
    for: "15m",
    severity: "warning",
    summary: "Loki keeps refusing log lines: {{ $labels.reason }}.",
  },
  {
    alert: "LokiStorageFailing",
    expr: "sum by (namespace) (rate(loki_ingester_chunks_flush_failures_total[15m])) > 0",
    for: "20m",
    severity: "critical",
    summary: "Loki keeps failing to write logs to blob storage.",
  },
];

/** By the service that they watch. */
export const ALERTS = {
  "cert-manager": CERT_MANAGER,
  "external-dns": EXTERNAL_DNS,
  ingress: INGRESS,
  coredns: COREDNS,
  thanos: THANOS,
  "fluent-bit": FLUENT_BIT,
  fluentd: FLUENTD,
  loki: LOKI,
};

export type Watched = keyof typeof ALERTS;

/** The `groups` of a rule file, for the services that are installed. */
export function ruleGroups(installed: readonly Watched[]) {
  return installed.map((name) => ({
    name,
    rules: ALERTS[name].map(({ severity, summary, ...rule }) => ({
      ...rule,
      labels: { severity },
      annotations: { summary },
    })),
  }));
}
