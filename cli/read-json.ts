import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { CannotRun } from "./outcome";
import { readUserFile } from "./read-file";

export function readJsonFile(file: string, limitMiB: number): unknown {
  return parseJson(readUserFile(file, limitMiB), file);
}

const STRING_OR_COMMENT = /"[^"\\]*(?:\\.[^"\\]*)*"|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;

/** Puts each template expression on one line. Every character keeps its offset. */
function joinExpressions(text: string): string {
  return text.replace(STRING_OR_COMMENT, (token) =>
    /^"\[[^]*\]"$/.test(token) ? token.replace(/[\t\r\n]/g, " ") : token,
  );
}

const MAX_DEPTH = 200;

export function nestedTooDeeply(file: string): CannotRun {
  return new CannotRun(`cannot read ${file}: it is nested more deeply than the limit of ${MAX_DEPTH} levels`);
}

function isTooDeep(value: object, depth: number): boolean {
  if (depth > MAX_DEPTH) return true;
  for (const key in value) {
    const inner = (value as Record<string, unknown>)[key];
    if (typeof inner === "object" && inner !== null && isTooDeep(inner, depth + 1)) return true;
  }
  return false;
}

/** As in ARM's templates, comments, trailing commas and expressions over several lines are allowed. */
export function parseJson(text: string, file: string): unknown {
  try {
    const document = parseLeniently(text, file);
    if (!isTooDeep([document], 0)) return document;
  } catch (error) {
    // Far past the limit, the lenient parser runs out of stack.
    if (!(error instanceof RangeError)) throw error;
  }
  throw nestedTooDeeply(file);
}

function parseLeniently(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The lenient parser is slower, but it says where a mistake is without quoting the text around it.
    const errors: ParseError[] = [];
    const value: unknown = parse(joinExpressions(text), errors, { allowTrailingComma: true });
    const [first] = errors;
    if (!first) return value;
    const lines = text.slice(0, first.offset).split("\n");
    const place = `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
    const problem = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&");
    throw new CannotRun(`${file} is not valid JSON: ${problem.toLowerCase()} at ${place}`);
  }
}
