import { ISTIO_SIZES } from "../addons/sizes";
import { choice, flag, passthrough, section, text } from "./fields";
import { meshFields } from "./managed-mesh";
import { helmValues, resourceOverrides } from "./services/common";
import { entranceFields } from "./services/ingress";

const istio = section("Istio", {
  ...meshFields,
  ...entranceFields,
  resourceOverrides: resourceOverrides(ISTIO_SIZES),
  values: helmValues("istiod"),
  gatewayValues: helmValues("Istio gateway"),
}).describe("The Istio service mesh.");

const knative = section("Knative", {
  enabled: flag().default(false).describe("Installs the Knative operator and Serving."),
  network: choice(["istio", "kourier"])
    .optional()
    .describe(
      "What routes its traffic. On `istio` it shares the mesh's load balancer and, with no `domain`, the mesh's domain. Left out: `istio` with Istio or Kyma, or else `kourier`.",
    ),
  ...entranceFields,
  values: helmValues("knative-operator"),
  servingSpec: passthrough()
    .default({})
    .describe(
      "Fields of the KnativeServing's `spec`, merged deeply over the platform's own: `workloads` and `podDisruptionBudgets` by name.",
    ),
}).describe("Knative Serving.");

const kyma = section("Kyma", {
  enabled: flag().default(false).describe("Installs Kyma's istio, api-gateway and serverless modules."),
  serverless: flag().default(true).describe("`false` leaves out the serverless module."),
  manifests: text({
    normalise: (value) => value.trim().replace(/(?<=[^/])\/+$/, ""),
    pattern: /^(https:\/\/[\w.-]+(:\d+)?(\/[\w.~%-]+)*|(?!.*:\/\/).+)$/,
    expected: "a folder, or an https:// address with no password or query",
  })
    .optional()
    .describe(
      "The address or folder that holds each `<module>/releases/download/<version>/<file>`. Left out: `https://github.com/kyma-project`.",
    ),
  ...entranceFields,
  istioSpec: passthrough()
    .default({})
    .describe("Fields of the `spec` of Kyma's Istio resource, merged deeply over the platform's own."),
}).describe("Kyma, which brings its own Istio.");

export const addons = section("Addons", { istio, knative, kyma }).describe("Products that run on the platform.");
