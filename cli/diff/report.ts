import { CannotRun } from "../outcome";
import { planSettings, stackNameOf } from "../plan/plan-stack";
import { findCauses, type Planner } from "./causes";
import type { Change, Needs, Side } from "./change";
import { judge } from "./judge";
import { needsOf, poolsOf } from "./pools";
import { type Loaded, loadOldSide, loadSide, type Source, stackOf } from "./sides";

export interface StackDiff {
  stack: string;
  file: string;
  /** False when a file could not be read at all. */
  ran: boolean;
  ok: boolean;
  errors: Loaded["errors"];
  changes: Change[];
  warnings: string[];
  /** What all of its rotations need together. */
  needs?: Needs;
  /** What the stack will hold. */
  after?: Side;
}

export async function compareSides(before: Side, after: Side, planner: Planner, today: string) {
  const { judged, warnings } = judge(before, after, today);
  const { changes, warnings: doubts } = await findCauses(judged, before, after, planner);
  const successors = new Set(changes.flatMap(({ urn, replaces }) => (replaces ? [urn] : [])));
  const pools = poolsOf(after).filter(({ resource }) => successors.has(resource.urn));
  return {
    ok: !changes.some(({ impact }) => impact === "blocked"),
    changes,
    warnings: [...warnings, ...doubts],
    needs: pools.length > 0 ? needsOf(pools, after) : undefined,
  };
}

function failed(file: string, errors: Loaded["errors"], stack = stackNameOf(file)): StackDiff {
  return { stack, file, ran: true, ok: false, errors, changes: [], warnings: [] };
}

export function notRun(file: string, error: unknown): StackDiff {
  if (!(error instanceof CannotRun)) throw error;
  return { ...failed(file, [{ file, path: "", message: error.message }]), ran: false };
}

/** @param read Gives the old source and the new. A stack that cannot be read does not stop the others. */
export async function diffStack(file: string, read: () => [Source, Source], today: string): Promise<StackDiff> {
  try {
    const [old, next] = read();
    const stack = stackOf(next);
    const after = await loadSide(next, stack);
    if (!after.side) return failed(file, after.errors, stack);
    const before = await loadOldSide(old, after.side, stack);
    if (!before.side) return failed(file, before.errors, stack);

    const planner: Planner = async (settings) => (await planSettings(settings, stack)).resources;
    const result = await compareSides(before.side, after.side, planner, today);
    const warnings = [...before.warnings, ...result.warnings];
    return { stack, file, ran: true, errors: [], ...result, warnings, after: after.side };
  } catch (error) {
    return notRun(file, error);
  }
}

/** What `--json` prints. It has one shape for any number of stacks. */
export function jsonReport(diffs: readonly StackDiff[]) {
  return {
    ok: diffs.every(({ ok }) => ok),
    errors: diffs.flatMap(({ stack, errors }) => errors.map((error) => ({ ...error, stack }))),
    changes: diffs.flatMap(({ stack, changes }) => changes.map((change) => ({ ...change, stack }))),
    warnings: diffs.flatMap(({ stack, warnings }) => warnings.map((message) => ({ message, stack }))),
    stacks: diffs.map(({ stack, file, ok, needs }) => ({ stack, file, ok, needs })),
  };
}
