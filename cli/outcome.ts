export const ExitStatus = { passed: 0, foundProblem: 1, couldNotRun: 2 } as const;

/** The command could not do its work: a file is missing, say. It ends with status 2 and this one line. */
export class CannotRun extends Error {}

export function printJson(document: unknown): void {
  process.stdout.write(`${JSON.stringify(document, undefined, 2)}\n`);
}

export function setExitStatus(ok: boolean): void {
  process.exitCode = ok ? ExitStatus.passed : ExitStatus.foundProblem;
}
