import { minorOf } from "../../catalog/versions";
import { ApiClient } from "../kubernetes/api-client";
import { ConnectionError } from "../kubernetes/connection-error";
import { asksFor, type Check, type Checks, fail, type Finding, type Round, skip } from "./check";
import { apiChecks } from "./checks/apis";
import { certManagerChecks } from "./checks/cert-manager";
import { healthProbeChecks } from "./checks/health-probes";
import { identityChecks } from "./checks/identities";
import { infrastructureChecks } from "./checks/infrastructure";
import { istioChecks } from "./checks/istio";
import { knativeChecks } from "./checks/knative";
import { networkChecks } from "./checks/knative-network";
import { kubernetesChecks } from "./checks/kubernetes";
import { kymaChecks } from "./checks/kyma";
import { judgeRefusals, permissionChecks } from "./checks/permissions";
import { platformChecks } from "./checks/platform";
import { sidecarChecks } from "./checks/sidecars";
import { checkUpgradeStep, upgradeChecks } from "./checks/upgrade";
import { networkLayer } from "./find/knative";
import { familyOf, resolveOptions } from "./options";
import { Forbidden, Reader } from "./reader";
import { CHECK_IDS, type CheckId, type ValidateClusterOptions, type ValidationReport } from "./types";

/** Returns a function that checks the cluster afresh on each call, over one login. */
export function createValidator(given: ValidateClusterOptions): () => Promise<ValidationReport> {
  const client = new ApiClient(resolveOptions(given));
  return async () => {
    // Resolved for each round, as the date moves on during a watch.
    const options = resolveOptions(given);
    refuseDowngrade(await confirmServer(client), options.upgradeTo);
    const round = { options, reader: new Reader(client), server: new URL(client.server), namespace: client.namespace };
    const { findings, errors } = await runChecks(round);
    // One slow answer fails its check. A server that has gone away, or a login that has ended, ends the round.
    // Anyone may read /version, and only a user /api.
    if (errors.some((error) => error instanceof ConnectionError)) {
      await confirmServer(client);
      await client.request("GET", "/api");
    }
    const checks = CHECK_IDS.flatMap((id) => {
      const finding = findings.get(id);
      return finding ? { id, ...finding, message: oneLine(finding.message), remedy: oneLine(finding.remedy) } : [];
    });
    return { ok: checks.every(({ status }) => status !== "fail"), server: client.server, checks };
  };
}

/** An older target, such as 1.3 for 1.30, would excuse nodes and APIs that the server itself does not. */
function refuseDowngrade(serverVersion = "", upgradeTo = ""): void {
  if ((minorOf(upgradeTo) ?? Infinity) >= (minorOf(serverVersion) ?? 0)) return;
  throw new Error(`upgradeTo: ${upgradeTo} is older than the server, which is at ${serverVersion}`);
}

/** Returns its version, if the caller may see it. */
async function confirmServer(client: ApiClient): Promise<string | undefined> {
  const { status, body } = await client.request("GET", "/version");
  const { gitVersion, kind } = (body ?? {}) as { gitVersion?: string; kind?: string };
  if (gitVersion ?? (status === 403 && kind === "Status")) return gitVersion;
  throw new ConnectionError(
    "unreachable",
    `${client.server} does not answer as a Kubernetes API server (status ${status}). ` +
      "Check the kubeconfig's server, and any proxy on the way",
  );
}

async function chooseChecks(round: Round): Promise<Checks> {
  const knative = asksFor(round, "knative");
  // When the layer cannot be read, the checks that need it say why.
  const layer = knative ? await networkLayer(round).catch(() => "istio") : undefined;
  const istio = asksFor(round, "istio", "kyma") || layer === "istio";
  return {
    ...kubernetesChecks(round),
    ...permissionChecks,
    ...apiChecks,
    ...infrastructureChecks,
    ...certManagerChecks,
    ...healthProbeChecks,
    ...upgradeChecks,
    ...(round.options.upgradeTo && { "upgrade.step": checkUpgradeStep }),
    ...(asksFor(round, "platform") && platformChecks),
    ...((asksFor(round, "platform") || round.options.stackOutputs) && identityChecks),
    ...(istio && { ...istioChecks, ...sidecarChecks }),
    ...(knative && { ...knativeChecks, ...networkChecks }),
    ...(asksFor(round, "kyma") && kymaChecks),
  };
}

async function runChecks(round: Round) {
  const findings = new Map<CheckId, Finding>();
  const errors: unknown[] = [];
  const run = async (id: CheckId, check: Check) => {
    try {
      const isSkipped = round.options.skip.some((name) => name === id || name === familyOf(id));
      findings.set(id, isSkipped ? skip("Left out on request") : await check(round));
    } catch (error) {
      errors.push(error);
      findings.set(id, couldNotCheck(error));
    }
  };
  const checks = Object.entries(await chooseChecks(round)) as [CheckId, Check][];
  await Promise.all(checks.map(([id, check]) => run(id, check)));
  const refusals = errors.filter((error) => error instanceof Forbidden);
  await run("permissions.validate", () => Promise.resolve(judgeRefusals(refusals)));
  return { findings, errors };
}

function couldNotCheck(error: unknown): Finding {
  if (error instanceof Forbidden) return skip(`Not checked: you may not ${error.need}`, "Ask for that right.");
  return fail(
    `Could not be checked: ${(error as Error).message}`,
    "Run again, with a longer --timeout if the server is slow. `kubectl get --raw '/readyz?verbose'` shows its health.",
  );
}

/** Messages quote the cluster's objects, whose text must not reach a terminal as control codes. */
function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}
