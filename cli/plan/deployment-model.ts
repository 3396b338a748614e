// A model of a first deployment: each resource takes a fixed time, and starts once all that it waits for is done.
// The weights are round estimates. No deployment to Azure was timed.
import type { PlannedResource } from "./resource";

/** In seconds, so that sums are exact. */
const SECONDS_BY_TYPE: Record<string, number> = {
  "azure-native:containerservice:ManagedCluster": 360,
  "azure-native:containerservice:AgentPool": 180,
  "kubernetes:helm.sh/v3:Release": 60,
  "azure-native:storage:StorageAccount": 30,
  "azure-native:authorization:RoleAssignment": 15,
};
const SECONDS_FOR_THE_REST = 3;

export interface ModelledDeployment {
  minutes: number;
  /** The longest chain of resources that wait for each other, first to last. */
  chain: { type: string; name: string; minutes: number }[];
}

type Step = Pick<PlannedResource, "urn" | "type" | "name" | "dependsOn">;

interface Finish {
  step: Step;
  seconds: number;
  /** The last of those that it waits for. */
  previous: Finish | undefined;
}

const secondsOf = ({ type }: Step) => SECONDS_BY_TYPE[type] ?? SECONDS_FOR_THE_REST;

export function modelDeployment(resources: readonly Step[]): ModelledDeployment {
  const steps = new Map(resources.map((step) => [step.urn, step]));
  const finishes = new Map<string, Finish>();

  const finishOf = (step: Step): Finish => {
    const known = finishes.get(step.urn);
    if (known) return known;
    const previous = lastOf(step.dependsOn.flatMap((urn) => steps.get(urn) ?? []));
    const finish = { step, previous, seconds: (previous?.seconds ?? 0) + secondsOf(step) };
    finishes.set(step.urn, finish);
    return finish;
  };
  // A tie goes by URN, since the order of registration varies.
  const lastOf = (among: readonly Step[]) =>
    among.map(finishOf).sort((a, b) => b.seconds - a.seconds || (a.step.urn < b.step.urn ? -1 : 1))[0];

  const end = lastOf(resources);
  const chain: ModelledDeployment["chain"] = [];
  for (let finish = end; finish; finish = finish.previous) {
    chain.unshift({ type: finish.step.type, name: finish.step.name, minutes: secondsOf(finish.step) / 60 });
  }
  return { minutes: (end?.seconds ?? 0) / 60, chain };
}
