import { formatError, section } from "../plan/text";
import { quoted } from "./change";
import type { StackDiff } from "./report";
import { NOTHING_CHANGED, rotationNote, rowsOf, tally } from "./rows";

const IMPACT_WIDTH = "replace-pool  ".length;

function stackLines(diff: StackDiff): string[] {
  const errors = diff.errors.map((error) => formatError(error.file, error));
  if (!diff.ran) return errors;
  const rows = rowsOf(diff.changes).flatMap(({ impact, what, paths, reason }) => [
    `${impact.padEnd(IMPACT_WIDTH)}${what}${paths.length > 0 ? `, from ${quoted(paths, 8)}` : ""}`,
    ...reason.split(/ (?=Safe way:)/).map((line) => " ".repeat(IMPACT_WIDTH) + line),
  ]);
  return [
    `${diff.file}: stack ${diff.stack}`,
    ...section("Errors", errors),
    ...section("Changes", rows),
    ...section("Quota and addresses", rotationNote(diff)),
    ...section(
      "Warnings",
      diff.warnings.map((warning) => `- ${warning}`),
    ),
    "",
    `${diff.ok ? "OK" : "FAILED"} ${diff.file}: ${tally(diff)}`,
  ];
}

export function formatText(diffs: readonly StackDiff[]): string {
  // A file's text cannot start a line of its own, which a terminal or a CI runner might obey.
  const stacks = diffs.map((diff) =>
    stackLines(diff)
      .map((line) => line.replace(/\p{Cc}/gu, " "))
      .join("\n"),
  );
  return stacks.join("\n\n") || NOTHING_CHANGED;
}
