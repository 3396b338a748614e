import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

/** The date of every test. */
export const TODAY = "2027-01-02";
export const ROOT = path.join(__dirname, "..");

export interface CommandResult {
  status: number;
  stdout: string;
  stderr: string;
}

/** Runs the built `aks-platform` command as a user would. */
export function aksPlatform(args: string[], options: { cwd?: string; env?: NodeJS.ProcessEnv } = {}) {
  return new Promise<CommandResult>((resolve) => {
    const child = execFile(
      process.execPath,
      [path.join(ROOT, "dist/cli/main.js"), ...args],
      { cwd: ROOT, maxBuffer: Infinity, ...options },
      (_error, stdout, stderr) => resolve({ status: child.exitCode ?? -1, stdout, stderr }),
    );
  });
}

const scratchRoot = mkdtempSync(path.join(tmpdir(), "aks-platform-test-"));
process.once("exit", () => rmSync(scratchRoot, { recursive: true, force: true }));

/** An empty folder, removed when the tests end. */
export function scratchFolder(): string {
  return mkdtempSync(path.join(scratchRoot, "scratch-"));
}

/** Writes a file into a scratch folder of its own and returns its path. */
export function scratchFile(name: string, content: string | Buffer): string {
  const file = path.join(scratchFolder(), name);
  writeFileSync(file, content);
  return file;
}
