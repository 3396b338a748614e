import type { ActiveRule } from "./config";
import { type Exemption, findExemption } from "./exemptions";
import type { Subject } from "./model/cluster";
import type { Estate } from "./model/estate";
import { Interruption } from "./model/fields";
import type { Context, Rule } from "./rule";

export type Verdict = "pass" | "fail" | "undecided" | "exempt";

export interface Finding {
  policy: string;
  peers: readonly string[];
  level: ActiveRule["level"];
  verdict: Verdict;
  urn: string;
  /** The resource's name in its source. */
  resource: string;
  /** Azure's names. */
  cluster: string | undefined;
  pool: string | undefined;
  message: string;
}

export interface Circumstances {
  today: string;
  exemptions: readonly Exemption[];
}

type Outcome = Pick<Finding, "verdict" | "message">;

function sentence(clause: string): string {
  // A clause that starts with a field's path keeps its spelling.
  const startsWithWord = /^[a-z']+[ ,]/.test(clause);
  return `${startsWithWord ? clause.charAt(0).toUpperCase() + clause.slice(1) : clause}.`;
}

function failure(rule: Rule, fault: string): Outcome {
  return { verdict: "fail", message: `${sentence(fault)} ${rule.remedy}` };
}

/** Undefined where the rule does not apply. */
function evaluate(rule: Rule, subject: Subject, context: Context): Outcome | undefined {
  if (subject.resource.external || (subject.resource.classic && !rule.classic)) return undefined;
  try {
    if (rule.appliesTo?.(subject, context) === false) return undefined;
    const fault = rule.check(subject, context);
    return fault === undefined ? { verdict: "pass", message: rule.summary } : failure(rule, fault);
  } catch (error) {
    if (!(error instanceof Interruption)) throw error;
    if (error.verdict === "fail") return failure(rule, error.message);
    return { verdict: "undecided", message: `Cannot tell: ${error.message}.` };
  }
}

function applyExemption(outcome: Outcome, exemption: Exemption | undefined, today: string): Outcome {
  if (!exemption) return outcome;
  const { expires, reason } = exemption;
  if (expires < today) return { ...outcome, message: `${outcome.message} Its exemption expired on ${expires}.` };
  return { verdict: "exempt", message: `Exempt until ${expires} (${reason}): ${outcome.message}` };
}

/** The one place where rules, levels and exemptions meet. The pack, `plan` and `audit` all call it. */
export function judge(estate: Estate, rules: readonly ActiveRule[], { today, exemptions }: Circumstances): Finding[] {
  const findings: Finding[] = [];
  for (const { rule, level, settings } of rules) {
    const context = { today, settings, estate };
    for (const subject of rule.judges.flatMap((kind) => estate.subjects(kind))) {
      const outcome = evaluate(rule, subject, context);
      if (!outcome) continue;
      const exemption = outcome.verdict === "pass" ? undefined : findExemption(exemptions, rule.name, subject);
      const { verdict, message } = applyExemption(outcome, exemption, today);
      const { resource, clusterName: cluster, poolName: pool } = subject;
      const { name: policy, peers } = rule;
      findings.push({
        policy,
        peers,
        level,
        verdict,
        urn: resource.urn,
        resource: resource.label,
        cluster,
        pool,
        message,
      });
    }
  }
  return findings;
}

export function blocks(finding: Finding): boolean {
  return finding.verdict === "fail" && finding.level === "mandatory";
}

/** Findings as a preview shows them: passes are left out, and only a failure can be mandatory. */
export function asViolations(findings: readonly Finding[]): Finding[] {
  return findings
    .filter((finding) => finding.verdict !== "pass")
    .map((finding) => ({
      ...finding,
      level: blocks(finding) ? "mandatory" : "advisory",
      message: finding.pool === undefined ? finding.message : `Pool ${finding.pool}: ${finding.message}`,
    }));
}
