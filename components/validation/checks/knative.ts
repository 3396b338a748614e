import { type Checks, fail, mustRun, type Round, some, worstOf } from "../check";
import { knativeControllers, knativeDeployments } from "../find/knative";
import { checkCrds, type Component, judgeAbsence, judgeVersion, whenInstalled } from "../installation";
import { appLabel, isTrue, nameOf, withReason } from "../objects";
import { judgeWorkloads } from "../workloads";

const CORE_COMPONENTS = ["controller", "webhook", "activator", "autoscaler"];

const knative: Component = {
  title: "Knative Serving",
  crds: [
    "serving.knative.dev/v1/services",
    "serving.knative.dev/v1/configurations",
    "serving.knative.dev/v1/revisions",
    "serving.knative.dev/v1/routes",
    "networking.internal.knative.dev/v1alpha1/ingresses",
  ],
  find: knativeControllers,
  isRequired: (round) => mustRun(round, "knative"),
  howToInstall: "Set `addons.knative`.",
};

async function checkInstalled(round: Round) {
  const [deployments, unready] = await Promise.all([
    knativeDeployments(round),
    round.reader.list("operator.knative.dev/v1beta1/knativeservings", {}, (serving) => !isTrue(serving, "Ready")),
  ]);
  if (unready.length > 0) {
    return fail(
      `The operator has not finished: ${some(unready.map((serving) => withReason(serving, "Ready")))}`,
      "Wait for it, or see what stops it with `kubectl describe knativeserving -A`.",
    );
  }
  const missing = CORE_COMPONENTS.filter((name) => !deployments.some((d) => appLabel(d, "component") === name));
  if (missing.length === CORE_COMPONENTS.length) return judgeAbsence(round, knative);
  if (missing.length > 0)
    return fail(`Knative Serving has no ${some(missing)}`, "Install Knative Serving again, whole.");
  return judgeWorkloads(round, deployments);
}

async function checkVersion(round: Round) {
  const evidence = "its label app.kubernetes.io/version";
  return worstOf(
    (await knativeControllers(round)).map(({ deployment, version }) =>
      judgeVersion(
        { title: "Knative", where: nameOf(deployment), version, evidence },
        round.options.requirements.knative,
      ),
    ),
  );
}

export const knativeChecks: Checks = {
  "knative.installed": checkInstalled,
  "knative.version": whenInstalled(knative, checkVersion),
  "knative.crds": checkCrds(knative),
};
