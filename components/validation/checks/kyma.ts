import { type Checks, fail, mustRun, pass, type Round, shared, warn, worstOf } from "../check";
import { checkCrds, type Component, judgeAbsence } from "../installation";
import type { KubeObject } from "../objects";
import { parseResource } from "../reader";
import { judgeWorkloads, workloadsIn } from "../workloads";

export const KYMA_ISTIOS = "operator.kyma-project.io/v1alpha2/istios";
const API_GATEWAYS = "operator.kyma-project.io/v1alpha1/apigateways";
const NAMESPACE = "kyma-system";

/** Each module is switched on by a resource, whose state its operator keeps. */
const MODULES = [
  { name: "istio", resource: KYMA_ISTIOS, isOptional: false },
  { name: "api-gateway", resource: API_GATEWAYS, isOptional: false },
  { name: "serverless", resource: "operator.kyma-project.io/v1alpha1/serverlesses", isOptional: true },
] as const;

type ModuleSwitch = KubeObject<unknown, { state?: string; description?: string }>;

const operators = shared((round) => workloadsIn(round, NAMESPACE));

const kyma: Component = {
  title: "Kyma",
  crds: [KYMA_ISTIOS, API_GATEWAYS, "gateway.kyma-project.io/v2/apirules"],
  find: operators,
  isRequired: (round) => mustRun(round, "kyma"),
  howToInstall: "Set `addons.kyma`.",
};

async function judgeModule({ reader }: Round, { name, resource, isOptional }: (typeof MODULES)[number]) {
  const switches = await reader.list<ModuleSwitch>(resource);
  if (switches.length === 0) return isOptional ? [] : [fail(`The ${name} module is not installed`, kyma.howToInstall)];
  return switches.map(({ status: { state = "without a state", description } = {} }) => {
    if (state === "Ready") return pass(`The ${name} module is ready`);
    return (state === "Warning" ? warn : fail)(
      `The ${name} module is ${state}${description ? ` (${description.slice(0, 200)})` : ""}`,
      `Wait for it, or see what stops it with \`kubectl describe ${parseResource(resource).name} -A\`.`,
    );
  });
}

async function checkInstalled(round: Round) {
  const workloads = await operators(round);
  if (workloads.length === 0) return judgeAbsence(round, kyma);
  const modules = await Promise.all(MODULES.map((module) => judgeModule(round, module)));
  return worstOf([...modules.flat(), judgeWorkloads(round, workloads)]);
}

export const kymaChecks: Checks = { "kyma.installed": checkInstalled, "kyma.crds": checkCrds(kyma) };
