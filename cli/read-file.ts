import { readFileSync, statSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { CannotRun } from "./outcome";

const MIB = 1024 * 1024;

/** Reads a user's UTF-8 file, less any byte-order mark. Whatever stops that is a `CannotRun`. */
export function readUserFile(file: string, limitMiB: number): string {
  try {
    if (statSync(file).size > limitMiB * MIB) throw new Error(`it is larger than the limit of ${limitMiB} MiB`);
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    throw new CannotRun(`cannot read ${file}: ${reason(error as NodeJS.ErrnoException)}`);
  }
}

function reason(error: NodeJS.ErrnoException): string {
  if (error.code === "ERR_ENCODING_INVALID_ENCODED_DATA") return "it is not UTF-8 text. Save it as UTF-8";
  return getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message;
}
