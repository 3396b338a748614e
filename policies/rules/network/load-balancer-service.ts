import type { Fields } from "../../model/fields";
import { anyHolds, defineRule, unless } from "../../rule";

/** Where charts conventionally take the type of their Service. */
const TYPE_PATHS = [
  "values.service.type",
  "values.service.spec.type",
  "values.server.service.type",
  "values.controller.service.type",
];

function appLabels(fields: Fields): string[] {
  const labels = Object(fields.peek("metadata.labels")) as Record<string, unknown>;
  return ["app.kubernetes.io/name", "app", "istio"]
    .map((key) => labels[key])
    .filter((value) => typeof value === "string");
}

export default defineRule({
  name: "load-balancer-service",
  summary: "Only an ingress controller has a Service of type LoadBalancer.",
  reason: "Each other one is a way in, public by default, that skips the ingress's TLS, sign-in and logs.",
  remedy: "Use a ClusterIP Service behind an Ingress or a Gateway.",
  severity: "medium",
  levels: { baseline: "advisory", production: "mandatory" },
  peers: [],
  judges: ["service", "chart"],
  settings: {
    ingressControllers: {
      type: "array",
      items: { type: "string" },
      default: ["traefik", "ingress", "gateway", "kourier", "envoy", "contour", "haproxy", "kong"],
      description: "Words that mark an ingress controller, in a Service's name or app labels or in a chart's name.",
    },
  },
  appliesTo: (subject) =>
    subject.resource.kind === "service" || TYPE_PATHS.some((path) => subject.fields.isGiven(path)),
  check({ fields, resource }, { settings }) {
    const names = [resource.name ?? resource.label, fields.known("chart")?.split("/").at(-1), ...appLabels(fields)];
    const words = new Set(
      names.flatMap(
        (name) =>
          name
            ?.toLowerCase()
            .replace("ingressgateway", "ingress")
            .split(/[^a-z]+/) ?? [],
      ),
    );
    if (settings.ingressControllers.some((word) => words.has(word.toLowerCase()))) return undefined;
    const paths = resource.kind === "service" ? ["spec.type"] : TYPE_PATHS.filter((path) => fields.isGiven(path));
    return unless(
      !anyHolds(...paths.map((path) => () => fields.choice(path) === "loadbalancer")),
      "it opens a load balancer and is no ingress controller",
    );
  },
});
