// Quoted strings and heredocs.
import type { Node } from "web-tree-sitter";
import { childOfType, partsOf } from "./hcl";

/** Literal text at the even places, and an interpolation or a directive between each two. */
interface Pieces {
  literals: string[];
  holes: Node[];
}

/** The grammar drops the white space around literals, so they are cut from the source. */
function cut(template: Node, start: number, end: number): Pieces {
  const { text, startIndex } = template;
  const holes = template.children.filter(
    ({ type }) => type === "template_interpolation" || type === "template_directive",
  );
  const starts = [start, ...holes.map((hole) => hole.endIndex - startIndex)];
  // A hole's own range may begin with white space.
  const ends = [...holes.map((hole) => hole.endIndex - hole.text.trimStart().length - startIndex), end];
  return { literals: starts.map((from, index) => text.slice(from, ends[index])), holes };
}

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", '"': '"', "\\": "\\" };

/** A backslash that starts no escape is kept, as whoever typed a regular expression meant. */
function unescape(literal: string): string {
  return literal.replace(/\\(u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|[nrt"\\])/g, (_all, code: string) =>
    code.length === 1 ? (ESCAPES[code] ?? code) : String.fromCodePoint(parseInt(code.slice(1), 16)),
  );
}

const restoreOpeners = (literal: string) => literal.replace(/\$(\$\{)|%(%\{)/g, "$1$2");

/** `<<-` removes the indentation that all lines share. Blank lines neither count nor change. */
function dedent(literals: string[]): string[] {
  const lines = literals.join("\0").split("\n");
  const filled = lines.filter((line) => line.trim() !== "");
  const shared = filled.reduce((least, line) => Math.min(least, line.search(/\S/)), Infinity);
  return lines
    .map((line) => (line.trim() === "" ? line : line.slice(shared)))
    .join("\n")
    .split("\0");
}

export function templatePieces(template: Node): Pieces {
  const { text } = template;
  const isHeredoc = template.type === "heredoc_template";
  const { literals, holes } = isHeredoc
    ? cut(template, text.indexOf("\n", text.indexOf("<<")) + 1, text.trimEnd().lastIndexOf("\n") + 1)
    : cut(template, text.indexOf('"') + 1, text.lastIndexOf('"'));
  const flush = childOfType(template, "heredoc_start")?.text.endsWith("-") ? dedent(literals) : literals;
  const strips = (hole: Node | undefined, place: number) => hole && partsOf(hole).at(place)?.type === "strip_marker";
  return {
    holes,
    literals: flush.map((literal, index) => {
      const opened = strips(holes[index - 1], -2) ? literal.trimStart() : literal;
      const plain = restoreOpeners(strips(holes[index], 1) ? opened.trimEnd() : opened);
      return isHeredoc ? plain : unescape(plain);
    }),
  };
}
