// Compares settings in this process, as `aks-platform diff` does.
import assert from "node:assert/strict";
import type { Change, Side } from "../../../cli/diff/change";
import { compareSides, diffStack, type StackDiff } from "../../../cli/diff/report";
import { loadSide, stackOf } from "../../../cli/diff/sides";
import { TODAY } from "../../command";
import { LEAN } from "../../lifecycle/stack";
import { laidOver } from "../../lifecycle/matrix-cases";
import { stackText } from "../../planning";

/** Settings by dotted path, laid over a stack with two zones, one group and few services. */
export type Flat = Record<string, unknown>;

const FILE = "Pulumi.test.yaml";

export const textOf = (flat: Flat) => stackText(laidOver(LEAN, flat));

/** Undefined is a stack that does not exist. */
export function diffTexts(old: string | undefined, next: string | undefined): Promise<StackDiff> {
  return diffStack(
    FILE,
    () => [
      { file: "old.yaml", text: old },
      { file: FILE, text: next },
    ],
    TODAY,
  );
}

const sides = new Map<string, Side>();

/** Most tests start from the same few stacks, so each is planned once. */
export async function sideOf(text: string, stack = "test"): Promise<Side> {
  const known = sides.get(stack + text);
  if (known) return known;
  const { side, errors } = await loadSide({ file: FILE, text }, stack);
  assert.ok(side, JSON.stringify(errors));
  sides.set(stack + text, side);
  return side;
}

/** `diffTexts`, for texts with no mistakes, whose plans can be shared. */
export async function diffSound(old: string | undefined, next: string | undefined): Promise<StackDiff> {
  const stack = stackOf({ file: FILE, text: next });
  const load = async (text?: string): Promise<Side> => (text === undefined ? { resources: [] } : sideOf(text, stack));
  const [before, after] = [await load(old), await load(next)];
  return { stack, file: FILE, ran: true, errors: [], after, ...(await compareSides(before, after, stack, TODAY)) };
}

/** @param given What both sides have. */
export function diff(from: Flat, to: Flat, given: Flat = {}): Promise<StackDiff> {
  return diffSound(textOf({ ...given, ...from }), textOf({ ...given, ...to }));
}

/** The changes to one kind of resource, such as `AgentPool`. */
export function of({ changes }: StackDiff, kind: string): Change[] {
  return changes.filter(({ type }) => type.endsWith(`:${kind}`));
}

export function assertBlocked({ ok, changes }: StackDiff, paths: string[], reason: RegExp): void {
  const [first] = changes;
  assert.deepEqual([ok, first?.impact, first?.paths], [false, "blocked", paths]);
  assert.match(first?.reason ?? "", reason);
  for (const { impact, reason } of changes) if (impact === "blocked") assert.match(reason, /\. Safe way: \w/);
}
