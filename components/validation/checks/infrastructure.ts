import { type Checks, fail, pass, type Round, shared, some, warn } from "../check";
import { serverVersion } from "../find/server";
import { addressOf, type KubeObject, nameOf, type Service } from "../objects";
import { ignoreRefusal } from "../reader";
import { BALANCER_REMEDY, SERVICES } from "../workloads";

const DEFAULT_CLASS = "storageclass.kubernetes.io/is-default-class";
/** The first version that can select Services by type. */
const TYPE_SELECTOR_MINOR = 31;

export const storageClasses = shared(({ reader }) =>
  reader.list<KubeObject & { provisioner: string }>("storage.k8s.io/v1/storageclasses"),
);

async function checkDefaultClass(round: Round) {
  const defaults = (await storageClasses(round))
    .filter(({ metadata }) => metadata.annotations?.[DEFAULT_CLASS] === "true")
    .map(nameOf);
  if (defaults.length === 1) return pass(`The default storage class is ${some(defaults)}`);
  return warn(
    defaults.length === 0
      ? "No storage class is the default, so a claim that names none stays pending"
      : `Several storage classes are the default: ${some(defaults)}`,
    `Give exactly one class the annotation ${DEFAULT_CLASS}=true.`,
  );
}

async function checkBalancers(round: Round) {
  const server = await serverVersion(round).catch(ignoreRefusal);
  const query = (server?.minor ?? 0) >= TYPE_SELECTOR_MINOR ? { fieldSelector: "spec.type=LoadBalancer" } : {};
  const isPending = (service: Service) => service.spec?.type === "LoadBalancer" && !addressOf(service);
  const pending = (await round.reader.list(SERVICES, query, isPending)).map(nameOf);
  if (pending.length > 0) return fail(`No address yet: ${some(pending)}`, BALANCER_REMEDY);
  return pass("No load balancer lacks an address");
}

export const infrastructureChecks: Checks = {
  "storage.default": checkDefaultClass,
  "balancers.address": checkBalancers,
};
