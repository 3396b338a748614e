import type { Finding } from "../../policies/judge";
import { memoize } from "../../policies/memoize";
import type { AuditedFile } from "./run";

const STANDINGS = ["mandatory", "advisory", "undecided", "exempt", "pass"] as const;

function standingOf({ verdict, level }: Finding): (typeof STANDINGS)[number] {
  return verdict === "fail" ? level : verdict;
}

/** A name in a file must not be able to move the cursor or forge a line. */
const printable = memoize((text: string) => text.replace(/\p{Cc}/gu, " "));

interface Line {
  finding: Finding;
  /** The pools, or other resources, that share the finding. */
  parts: string[];
}

/** Findings come rule by rule, so neighbouring pools with the same one can share a line. */
function linesByCluster(findings: readonly Finding[]): Map<string, Line[]> {
  const clusters = new Map<string, Line[]>();
  for (const finding of findings) {
    const { verdict, urn, clusterUrn = "", pool, resource, policy, message } = finding;
    if (verdict === "pass") continue;
    const lines = clusters.get(clusterUrn) ?? [];
    if (lines.length === 0) clusters.set(clusterUrn, lines);
    const parts = pool === undefined && urn === clusterUrn ? [] : [pool ?? resource];
    const last = lines.at(-1);
    if (last?.finding.policy === policy && last.finding.message === message) last.parts.push(...parts);
    else lines.push({ finding, parts });
  }
  return clusters;
}

function format({ finding, parts }: Line): string {
  const where = parts.length > 0 ? ` (${parts.map(printable).join(", ")})` : "";
  return `  ${standingOf(finding).padEnd(9)}  ${finding.policy}${where}: ${printable(finding.message)}\n`;
}

export function toText(audited: readonly AuditedFile[], ok: boolean): string {
  const counts = { mandatory: 0, advisory: 0, undecided: 0, exempt: 0, pass: 0 };
  const rank = ({ finding }: Line) => STANDINGS.indexOf(standingOf(finding));
  let text = "";
  for (const { file, findings } of audited) {
    for (const finding of findings) counts[standingOf(finding)]++;
    for (const [urn, lines] of linesByCluster(findings)) {
      // Names repeat across subscriptions, so a running cluster is given with its ID.
      const id = urn.startsWith("/subscriptions/") ? ` (${urn})` : "";
      const heading = urn === "" ? file : `${file}: ${lines[0]?.finding.cluster ?? ""}${id}`;
      lines.sort((a, b) => rank(a) - rank(b));
      text += `${printable(heading)}\n${lines.map(format).join("")}\n`;
    }
  }
  return (
    `${text}${ok ? "Passed" : "Failed"}: ${counts.mandatory} mandatory and ${counts.advisory} advisory violations; ` +
    `${counts.undecided} undecided, ${counts.exempt} exempt, ${counts.pass} passed.\n`
  );
}
