// Compares settings in this process, as `aks-platform diff` does.
import assert from "node:assert/strict";
import type { Change, Side } from "../../../cli/diff/change";
import { compareSides, diffStack, type StackDiff } from "../../../cli/diff/report";
import { loadSide } from "../../../cli/diff/sides";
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
async function sideOf(flat: Flat): Promise<Side> {
  const text = textOf(flat);
  const { side, errors } = sides.has(text)
    ? { side: sides.get(text), errors: [] }
    : await loadSide({ file: FILE, text }, "test");
  assert.ok(side, JSON.stringify(errors));
  sides.set(text, side);
  return side;
}

/** @param given What both sides have. */
export async function diff(from: Flat, to: Flat, given: Flat = {}): Promise<StackDiff> {
  const [before, after] = [await sideOf({ ...given, ...from }), await sideOf({ ...given, ...to })];
  return {
    stack: "test",
    file: FILE,
    ran: true,
    errors: [],
    after,
    ...(await compareSides(before, after, "test", TODAY)),
  };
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
