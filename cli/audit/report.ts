import type { FindingHandler } from "../../policies/judge";

/** Takes findings as they are made: a large estate has too many to keep. */
export interface Report {
  /** Starts on a file, and returns what takes its findings, which come rule by rule. */
  open(file: string, text: string): FindingHandler;
  /** Prints whatever is left. */
  close(ok: boolean): void;
}
