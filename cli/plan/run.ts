import { CannotRun, ExitStatus, printJson } from "../outcome";
import { loadPackConfig } from "../policy-options";
import type { PlanOptions } from "./command";
import { planStack, readStackFile, type StackPlan } from "./plan-stack";
import { type PlanReport, planReport } from "./report";
import { printable } from "./resource";
import { formatReport } from "./text";

/** A file that cannot be read does not stop the others. */
async function tryToPlan(file: string): Promise<{ plan: StackPlan; ran: boolean }> {
  try {
    return { plan: await planStack(file, readStackFile(file)), ran: true };
  } catch (error) {
    if (!(error instanceof CannotRun)) throw error;
    return { plan: { errors: [{ path: "", message: error.message }], resources: [] }, ran: false };
  }
}

export async function runPlan(files: string[], options: PlanOptions): Promise<void> {
  const policy = { today: options.today, config: loadPackConfig(options) };
  const reports: PlanReport[] = [];
  let status: number = ExitStatus.passed;
  for (const [index, file] of files.entries()) {
    const { plan, ran } = await tryToPlan(file);
    const report = planReport(file, plan, policy);
    if (!report.ok) status = Math.max(status, ran ? ExitStatus.foundProblem : ExitStatus.couldNotRun);
    if (options.json) reports.push(printable(report));
    else (ran ? console.log : console.error)((index > 0 ? "\n" : "") + formatReport(report));
  }
  if (options.json) printJson(files.length === 1 ? reports[0] : reports);
  process.exitCode = status;
}
