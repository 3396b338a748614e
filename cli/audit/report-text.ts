import type { Finding } from "../../policies/judge";
import type { AuditedFile } from "./run";

const STANDINGS = ["mandatory", "advisory", "undecided", "exempt", "pass"] as const;

function standingOf({ verdict, level }: Finding): (typeof STANDINGS)[number] {
  return verdict === "fail" ? level : verdict;
}

/** A name in a file must not be able to move the cursor or forge a line. */
function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

function groupBy(findings: readonly Finding[], keyOf: (finding: Finding) => string): Map<string, Finding[]> {
  const groups = new Map<string, Finding[]>();
  for (const finding of findings) {
    const key = keyOf(finding);
    const group = groups.get(key);
    if (group) group.push(finding);
    else groups.set(key, [finding]);
  }
  return groups;
}

/** Pools with the same finding share a line. */
function linesOfCluster(findings: readonly Finding[]): string[] {
  return STANDINGS.flatMap((standing) => {
    const alike = groupBy(
      findings.filter((finding) => standingOf(finding) === standing),
      ({ policy, message }) => policy + message,
    );
    return [...alike.values()].flatMap((group) => {
      const parts = group.flatMap(({ pool, resource, cluster }) => pool ?? (resource === cluster ? [] : resource));
      const where = parts.length > 0 ? ` (${parts.join(", ")})` : "";
      return group.slice(0, 1).map(({ policy, message }) => `  ${standing.padEnd(9)}  ${policy}${where}: ${message}`);
    });
  });
}

export function toText(audited: readonly AuditedFile[], ok: boolean): string {
  const counts = { mandatory: 0, advisory: 0, undecided: 0, exempt: 0, pass: 0 };
  const lines = audited.flatMap(({ file, findings }) => {
    for (const finding of findings) counts[standingOf(finding)]++;
    const reported = findings.filter(({ verdict }) => verdict !== "pass");
    return [...groupBy(reported, ({ cluster }) => cluster ?? "")].flatMap(([cluster, ofCluster]) => [
      cluster === "" ? file : `${file}: ${cluster}`,
      ...linesOfCluster(ofCluster),
      "",
    ]);
  });
  const summary =
    `${ok ? "Passed" : "Failed"}: ${counts.mandatory} mandatory and ${counts.advisory} advisory violations; ` +
    `${counts.undecided} undecided, ${counts.exempt} exempt, ${counts.pass} passed.`;
  return `${[...lines.map(printable), summary].join("\n")}\n`;
}
