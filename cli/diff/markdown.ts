// The pull-request comment.
import { formatError } from "../plan/text";
import { count } from "../table";
import { code, prose } from "./escape";
import { picture } from "./picture";
import type { StackDiff } from "./report";
import { NOTHING_CHANGED, rotationNote, type Row, rowsOf, tally } from "./rows";

/** A workflow finds its earlier comment by this first line. */
export const MARKER = "<!-- aks-platform diff -->";

/** GitHub takes 65,536 characters. The rest is room for what a workflow adds. */
export const MAX_COMMENT_BYTES = 60_000;

const MAX_PATHS = 5;

function firstOf<Item>(
  items: readonly Item[],
  limit: number,
  format: (item: Item) => string,
  rest: (left: string) => string,
) {
  const shown = items.slice(0, limit).map(format);
  return items.length > limit ? [...shown, rest(`and ${items.length - limit} more`)] : shown;
}

function tableRow({ impact, what, paths, reason }: Row): string {
  const settings = firstOf(paths, MAX_PATHS, code, (left) => left).join(", ");
  const effect = reason.split(" Safe way: ").map(prose).join(" **Safe way:** ");
  const isGrave = impact === "blocked" || impact === "delete";
  return `| ${isGrave ? `**${impact}**` : impact} | ${prose(what)} | ${settings} | ${effect} |`;
}

function stackBlocks(diff: StackDiff, limit: number): string[][] {
  const list = (lines: readonly string[], lead: string) =>
    firstOf(
      lines,
      limit,
      (line) => `- **${lead}:** ${prose(line)}`,
      (left) => `- ${left}`,
    );
  const rows = firstOf(rowsOf(diff.changes), limit, tableRow, (left) => `| | ${left} rows | | |`);
  const hasChanges = rows.length > 0;
  return [
    diff.file ? [`### ${code(diff.stack)}: ${tally(diff)}`, "", code(diff.file)] : [],
    list(
      diff.errors.map((error) => formatError(error.file, error).replace(/^error: /, "")),
      "Error",
    ),
    hasChanges ? ["| Impact | What | Setting | Effect |", "| --- | --- | --- | --- |", ...rows] : [],
    rotationNote(diff).map(prose),
    list(diff.warnings, "Warning"),
    hasChanges && limit > 1 ? picture(diff) : [],
  ];
}

function headline(diffs: readonly StackDiff[]): string {
  const failed = diffs.filter(({ ok }) => !ok).length;
  if (diffs.some(({ ran }) => !ran)) return "could not be checked";
  if (failed > 0) return `${count(failed, "stack")} cannot be deployed`;
  const deletes = diffs.some(({ changes }) => changes.some(({ impact }) => impact === "delete"));
  return deletes ? "nothing is blocked, but something is deleted" : "nothing is blocked";
}

function render(diffs: readonly StackDiff[], limit: number, stackLimit: number): string {
  const left = diffs.length - stackLimit;
  const blocks = [
    [MARKER, `## AKS changes: ${headline(diffs)}`],
    diffs.length === 0 ? [NOTHING_CHANGED] : [],
    ...diffs.slice(0, stackLimit).flatMap((diff) => stackBlocks(diff, limit)),
    left > 0 ? [`And ${count(left, "more stack")}.`] : [],
    limit === Infinity ? [] : ["This comment is shortened to fit. Run `aks-platform diff` for all of it."],
  ];
  return blocks.flatMap((lines) => (lines.length > 0 ? [lines.join("\n")] : [])).join("\n\n");
}

/** Too long a comment loses its mildest rows first, then its pictures, and then its last stacks. */
export function formatMarkdown(diffs: readonly StackDiff[]): string {
  const failedFirst = diffs.toSorted((a, b) => Number(a.ok) - Number(b.ok));
  const fits = (text: string) => Buffer.byteLength(text) <= MAX_COMMENT_BYTES;
  for (const limit of [Infinity, 100, 50, 20, 10, 5, 2]) {
    const text = render(failedFirst, limit, diffs.length);
    if (fits(text)) return text;
  }
  for (let stacks = diffs.length; ; stacks = Math.floor(stacks * 0.75)) {
    const text = render(failedFirst, 1, stacks);
    if (fits(text)) return text;
  }
}
