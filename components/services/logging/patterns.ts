// Fluent Bit's regular expressions have Ruby's syntax. They are checked by compiling their nearest JavaScript form.

const TOKENS = new RegExp(
  [
    String.raw`\\[gk]<[^>]*>|\\[pP]\{[^}]*\}|\\[^]`,
    // A character class, which may hold classes of its own.
    String.raw`\[\^?\]?(?:\\[^]|\[(?:\\[^]|[^\\\]])*\]|[^\\\][])*\]`,
    String.raw`\(\?#[^)]*\)|\(\?[imxadu]*(?:-[imx]*)?[:)]|\(\?[>~]|\(\?<[\p{L}_][^>]*>|\(\?'[\p{L}_][^']*'`,
    String.raw`(?:[*+?]|\{\d+,?\d*\}|\{,\d+\})+|[^]`,
  ].join("|"),
  "gu",
);

const groupName = (token: string) => /^\(\?[<'](.+)[>']$/u.exec(token)?.[1];

function toJavaScript(token: string): string {
  if (/^\\./su.test(token)) return "x";
  if (token.startsWith("[") && token.length > 1) {
    // Only its ranges can be wrong. An escape or an inner class stands for something that makes none.
    const members = token.slice(1, -1).replace(/-?(\\[^]|\[.*?\]|\])-?/gsu, String.raw`\w`);
    return /^\^?$/.test(members) ? "[" : `[${members}]`;
  }
  if (token.startsWith("(?")) return token.endsWith(")") ? "" : "(?:";
  // Ruby lets quantifiers stack, and repeats an anchor.
  if (/^([*+?]|\{.)/.test(token)) return "*";
  return token === "^" || token === "$" ? "x" : token;
}

function tokensOf(pattern: string): string[] {
  const [, body = pattern, flags = ""] = /^\/(.*)\/([imxo]*)$/s.exec(pattern) ?? [];
  const spaced = flags.includes("x") || /^\(\?[im]*x/.test(body);
  const tokens: string[] = body.match(TOKENS) ?? [];
  if (!spaced) return tokens;
  let inComment = false;
  return tokens.filter((token) => !(inComment = token === "#" || (inComment && token !== "\n")));
}

/** Why Fluent Bit would refuse a pattern, which may stand between slashes. */
export function patternFault(pattern: string): string | undefined {
  const tokens = tokensOf(pattern);
  const refuse = (reason: string) => `is not a regular expression: ${reason}`;
  if (tokens.length === 0) return refuse("it is empty");
  if (pattern.includes("(?P<")) return refuse("a named group is written (?<name>...), with no P");
  if (tokens.map(toJavaScript).includes("[")) return refuse("unterminated character class");
  try {
    // `(?=`, `(?!`, `(?<=` and `(?<!` arrive as single characters, and mean the same in both.
    const source = tokens.map((token, index) =>
      token === "?" && tokens[index - 1] === "(" ? token : toJavaScript(token),
    );
    new RegExp(source.join(""));
    return undefined;
  } catch (error) {
    return refuse((error as Error).message.replace(/^.*: /s, "").toLowerCase());
  }
}

/** The names of a pattern's groups, which become the fields of a record. */
export function groupsOf(pattern: string): string[] {
  return tokensOf(pattern).flatMap((token) => groupName(token) ?? []);
}
