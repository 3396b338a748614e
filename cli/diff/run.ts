import { CannotRun, ExitStatus, printJson } from "../outcome";
import { readUserFile } from "../read-file";
import type { DiffOptions } from "./command";
import { type ChangedStack, changedStacks } from "./git";
import { formatMarkdown } from "./markdown";
import { diffStack, jsonReport, notRun, type StackDiff } from "./report";
import { formatText } from "./text";

const MAX_SAVED_PLAN_MIB = 32;

function stacksToCompare(files: string[], base: string | undefined): ChangedStack[] {
  if (base !== undefined) return changedStacks(base, files);
  const [old, next, ...more] = files;
  if (old === undefined || next === undefined || more.length > 0) {
    throw new CannotRun("give two files, OLD and NEW, or --base <ref>");
  }
  const source = (file: string) => ({ file, text: readUserFile(file, MAX_SAVED_PLAN_MIB) });
  return [{ file: next, read: () => [source(old), source(next)] }];
}

/** Even a run that fails gives a whole report, so that a workflow always has a comment to post. */
async function diffAll(files: string[], { base, today }: DiffOptions): Promise<StackDiff[]> {
  try {
    const diffs: StackDiff[] = [];
    for (const { file, read } of stacksToCompare(files, base)) diffs.push(await diffStack(file, read, today));
    // Another project's file has nothing on either side.
    return diffs.filter(({ after, changes }) => after?.resources.length !== 0 || changes.length > 0);
  } catch (error) {
    return [notRun("", error)];
  }
}

export async function runDiff(files: string[], options: DiffOptions): Promise<void> {
  const diffs = await diffAll(files, options);
  const ran = diffs.every((diff) => diff.ran);
  if (options.json) printJson(jsonReport(diffs));
  else if (options.markdown) console.log(formatMarkdown(diffs));
  else (ran ? console.log : console.error)(formatText(diffs));

  if (!ran) process.exitCode = ExitStatus.couldNotRun;
  else process.exitCode = diffs.every(({ ok }) => ok) ? ExitStatus.passed : ExitStatus.foundProblem;
}
