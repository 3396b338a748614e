import { closeSync, openSync, readSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { CannotRun } from "./outcome";

const MIB = 1024 * 1024;

/** Reads a user's UTF-8 file, less any byte-order mark. Whatever stops that is a `CannotRun`. */
export function readUserFile(file: string, limitMiB: number): string {
  try {
    const bytes = readAtMost(file, limitMiB * MIB + 1);
    if (bytes.length > limitMiB * MIB) throw new Error(`it is larger than the limit of ${limitMiB} MiB`);
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (error) {
    throw new CannotRun(`cannot read ${file}: ${reason(error as NodeJS.ErrnoException)}`);
  }
}

/** A pipe has no size to ask for, so the limit is held while reading. */
function readAtMost(file: string, limit: number): Buffer {
  const buffer = Buffer.allocUnsafe(limit);
  const descriptor = openSync(file, "r");
  try {
    let length = 0;
    for (let read = 1; read > 0; length += read) read = readSync(descriptor, buffer, length, limit - length, null);
    return buffer.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}

function reason(error: NodeJS.ErrnoException): string {
  if (error.code === "ERR_ENCODING_INVALID_ENCODED_DATA") return "it is not UTF-8 text. Save it as UTF-8";
  return getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message;
}
