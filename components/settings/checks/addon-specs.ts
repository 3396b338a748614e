// The blocks that are passed on to an add-on's custom resource.
import { NAMED_LISTS } from "../../addons/serving-spec";
import { isLifted, isRecord } from "../fields";
import type { PlatformSettings } from "../platform";
import { at, type Problems, valueAt } from "../problems";

const SERVING_SPEC = ["addons", "knative", "servingSpec"];
const ISTIO_SPEC = ["addons", "kyma", "istioSpec"];

/** The fields of each `spec`, by the pinned CRDs. The API server drops any other, and reports success. */
export const SPEC_FIELDS = {
  KnativeServing: [
    ...["additionalManifests", "clusterProfileRef", "config", "controller-custom-certs", "deployments"],
    ...["high-availability", "ingress", "manifests", "namespace", "podDisruptionBudgets", "registry", "resources"],
    ...["security", "services", "version", "workloads"],
  ],
  Istio: ["compatibilityMode", "components", "config", "experimental", "networkPoliciesEnabled"],
};

function unknownFields(path: string[], given: object, kind: keyof typeof SPEC_FIELDS): Problems {
  const fields = SPEC_FIELDS[kind];
  const message = `is not a field of the ${kind} resource's spec. Those are ${fields.join(", ")}`;
  return Object.keys(given).flatMap((key) => [...at([...path, key], !fields.includes(key) && message)]);
}

function* servingSpec({ addons: { knative } }: PlatformSettings): Problems {
  const { version, config } = knative.servingSpec;
  yield* unknownFields(SERVING_SPEC, knative.servingSpec, "KnativeServing");
  yield* at([...SERVING_SPEC, "version"], typeof version === "number" && 'must be in quotes, such as "1.22"');
  for (const list of NAMED_LISTS) {
    const items = knative.servingSpec[list] ?? [];
    const isNamed = Array.isArray(items) && items.every((item) => isRecord(item) && typeof item.name === "string");
    yield* at([...SERVING_SPEC, list], !isNamed && "must be a list of blocks, each with a `name`");
  }
  const maps = config ?? {};
  const isMaps = isRecord(maps) && Object.values(maps).every((it) => it === null || isRecord(it) || isLifted(it));
  yield* at(
    [...SERVING_SPEC, "config"],
    !isMaps && "must hold a block for each ConfigMap, such as `autoscaler: { min-scale: 1 }`",
  );
}

function* istioSpec({ addons: { kyma } }: PlatformSettings): Problems {
  yield* unknownFields(ISTIO_SPEC, kyma.istioSpec, "Istio");
  const path = ["config", "gatewayExternalTrafficPolicy"];
  yield* at(
    [...ISTIO_SPEC, ...path],
    (valueAt(kyma.istioSpec, path) ?? "Local") !== "Local" &&
      "must be Local, as on the platform's Service: the two would undo each other. Remove it",
  );
}

export const ADDON_SPEC_CHECKS = [servingSpec, istioSpec];
