// Which settings cause which changes. With several changed, each is taken back by itself and the stack planned again,
// so no table of settings and their effects has to be kept true.
import { clusterSchema } from "../../components/settings/cluster";
import { formatPath, type Path, SettingsError, valueAt } from "../../components/settings/problems";
import { shapeAt } from "../../components/settings/shape";
import { planSettings } from "../plan/plan-stack";
import { asArguments } from "../plan/settings-data";
import { type Change, quoted, type Side } from "./change";
import type { Judged } from "./judge";
import { predict, type Step } from "./steps";
import { differences, settingPath, touches, withValueAt } from "./values";

/** Past this many changed settings, neighbours are tried together. */
const MAX_TRIALS = 10;

interface Trial {
  settings: Path[];
  /** By URN. Undefined when the settings cannot be changed by themselves. */
  steps?: Map<string, Step>;
}

function changedSettings(before: Side, after: Side): Path[] {
  if (!before.settings || !after.settings) return [];
  const paths = [...differences(before.settings, after.settings)].flatMap(({ kind, path }) =>
    kind === "changed" ? [settingPath(path)] : [],
  );
  return [...new Map(paths.map((path) => [JSON.stringify(path), path])).values()];
}

function inBatches(settings: readonly Path[], depth = Math.max(...settings.map((path) => path.length))): Path[][] {
  const batches = new Map<string, Path[]>();
  for (const path of settings) {
    const key = JSON.stringify(path.slice(0, depth));
    batches.set(key, [...(batches.get(key) ?? []), path]);
  }
  return batches.size <= MAX_TRIALS || depth === 1 ? [...batches.values()] : inBatches(settings, depth - 1);
}

async function tryToPlan(settings: unknown, stack: string): Promise<Side["resources"] | undefined> {
  try {
    return (await planSettings(asArguments(settings), stack)).resources;
  } catch (error) {
    if (error instanceof SettingsError) return undefined;
    throw error;
  }
}

async function runTrials(before: Side, after: Side, changed: Path[], stack: string): Promise<Trial[]> {
  const bases = new Map<Side, Side["resources"] | undefined>();
  /** What it does to one side to take some settings from the other. */
  const borrow = async (side: Side, other: Side, settings: Path[]) => {
    const mixed = settings.reduce<unknown>(
      (root, path) => withValueAt(root, path, valueAt(other.settings, path)),
      side.settings,
    );
    const resources = await tryToPlan(mixed, stack);
    if (!resources) return undefined;
    // A saved plan is made again, so that only the settings differ and not the package.
    if (!bases.has(side)) bases.set(side, side.saved ? await tryToPlan(side.settings, stack) : side.resources);
    const base = bases.get(side);
    const steps = base && (side === after ? predict(resources, base) : predict(base, resources)).steps;
    return steps && new Map(steps.map((step) => [step.resource.urn, step]));
  };
  const attempt = async (settings: Path[]): Promise<Trial> => ({
    settings,
    steps: (await borrow(after, before, settings)) ?? (await borrow(before, after, settings)),
  });

  const trials: Trial[] = [];
  for (const batch of inBatches(changed)) trials.push(await attempt(batch));
  const entangled = trials.flatMap(({ settings, steps }) => (steps ? [] : settings));
  return [...trials.filter(({ steps }) => steps), ...(entangled.length > 0 ? [await attempt(entangled)] : [])];
}

function explains({ steps }: Trial, { change, properties }: Judged): boolean {
  if (!steps) return true;
  return [change.urn, ...(change.replaces ?? [])].some((urn) => {
    const step = steps.get(urn);
    if (step?.action !== "update") return step !== undefined;
    return step.properties.some((path) => properties.some((other) => touches(path, other)));
  });
}

/** One group's settings never change another's pools. */
function couldCause(path: Path, { group }: Change): boolean {
  return group === undefined || path[0] !== "nodeGroups" || (path[1] ?? group) === group;
}

/**
 * A service's setting can be woven into a value that neither plan knows, such as a host name made from an address. The
 * change matrix shows that none of the cluster's or a group's is.
 */
function unseenWarnings(silent: readonly Path[]): string[] {
  const unseen = silent.filter((path) => path[0] !== "nodeGroups" && !shapeAt(clusterSchema, path)).map(formatPath);
  if (unseen.length === 0) return [];
  return [
    `No effect of ${quoted(unseen)} can be seen offline. If a value is built from it and from something that Azure assigns, only \`pulumi preview\` shows the change.`,
  ];
}

export async function findCauses(judged: readonly Judged[], before: Side, after: Side, stack: string) {
  const changed = changedSettings(before, after);
  const samePackage = !before.saved && !after.saved;
  const isInDoubt = judged.length > 0 && changed.length > (samePackage ? 1 : 0);
  const trials = isInDoubt ? await runTrials(before, after, changed, stack) : [];
  const changes = judged.map((it): Change => {
    const proven = trials.flatMap((trial) => (explains(trial, it) ? trial.settings : []));
    // When either of two settings would cause it, taking one back shows nothing.
    const causes = proven.length === 0 && samePackage ? changed : proven;
    return {
      ...it.change,
      paths: causes
        .filter((path) => couldCause(path, it.change))
        .map(formatPath)
        .sort(),
    };
  });
  const silent =
    judged.length === 0 ? changed : trials.flatMap(({ settings, steps }) => (steps?.size === 0 ? settings : []));
  return { changes, warnings: unseenWarnings(silent) };
}
