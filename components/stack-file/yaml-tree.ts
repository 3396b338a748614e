// A YAML file as the engine reads it, keeping what the engine loses: each value's place, and how it was typed.
import * as yaml from "yaml";
import { engineScalar } from "./scalars";

export const MAX_STACK_FILE_MIB = 1;
const MAX_DEPTH = 64;
/** Counted after aliases are expanded. */
const MAX_VALUES = 100_000;

// Text pasted from a web page often has these. A key that they indent would be lost in silence.
const NO_BREAK_SPACE = "\u00a0";
const PASTED = "the line has a no-break space, which YAML does not take for a space. Type a plain one";

export type Tree = { line: number; anchored?: boolean } & (
  | { kind: "scalar"; value: string | number | boolean | null; typed: string }
  | { kind: "list"; items: Tree[] }
  | { kind: "map"; entries: Map<string, Tree>; typedKeys: Map<string, string> }
);

/** The file is not YAML that the engine reads, or is past a limit. */
export class YamlError extends Error {
  constructor(
    readonly line: number,
    message: string,
  ) {
    super(message);
  }
}

class TreeBuilder {
  private readonly targets = new Map<yaml.Alias, yaml.Node | undefined>();
  private values = 0;

  constructor(
    document: yaml.Document,
    private readonly lines: yaml.LineCounter,
  ) {
    const anchors = new Map<string, yaml.Node>();
    yaml.visit(document, {
      Node: (_key, node, ancestors) => {
        // A map and each of its entries are both among the ancestors.
        if (ancestors.length > 2 * MAX_DEPTH + 2) throw this.tooDeep(this.lineOf(node));
        if (yaml.isAlias(node)) this.targets.set(node, anchors.get(node.source));
        else if (node.anchor) anchors.set(node.anchor, node);
      },
    });
  }

  build(node: unknown, depth: number, line: number): Tree {
    if (depth > MAX_DEPTH) throw this.tooDeep(line);
    if (++this.values > MAX_VALUES)
      throw new YamlError(line, `it expands to more than the limit of ${MAX_VALUES} values`);
    if (yaml.isAlias(node)) {
      const target = this.targets.get(node);
      if (!target)
        throw new YamlError(line, `*${node.source} has no anchor before it. Quote a value that starts with *`);
      return this.build(target, depth, line);
    }
    if (yaml.isMap(node)) return this.buildMap(node, depth, line);
    if (yaml.isSeq(node)) {
      return {
        kind: "list",
        line,
        items: node.items.map((item) => this.build(item, depth + 1, this.lineOf(item, line))),
      };
    }
    if (!yaml.isScalar(node)) return { kind: "scalar", line, value: null, typed: "" };
    const typed = String(node.value);
    const isText = node.type !== "PLAIN" || node.tag === "tag:yaml.org,2002:str";
    return { kind: "scalar", line, value: isText ? typed : engineScalar(typed), typed };
  }

  private buildMap(map: yaml.YAMLMap, depth: number, line: number): Tree {
    const entries = new Map<string, Tree>();
    const typedKeys = new Map<string, string>();
    const merged: Tree[] = [];
    for (const pair of map.items) {
      const keyLine = this.lineOf(pair.key, line);
      const [key, value] = [this.build(pair.key, depth + 1, keyLine), this.build(pair.value, depth + 1, keyLine)];
      if (key.kind !== "scalar") throw new YamlError(keyLine, "a key must be text. Quote a value that starts with {{");
      const name = String(key.value);
      if (name.startsWith(NO_BREAK_SPACE)) throw new YamlError(keyLine, PASTED);
      if (entries.has(name)) throw new YamlError(keyLine, `${key.typed} is given twice in one block. Keep one`);
      if (name === "<<") merged.push(...(value.kind === "list" ? value.items : [value]));
      else entries.set(name, yaml.isNode(pair.value) && pair.value.anchor ? { ...value, anchored: true } : value);
      typedKeys.set(name, key.typed);
    }
    for (const source of merged) {
      if (source.kind !== "map") throw new YamlError(source.line, "<< merges blocks only");
      for (const [name, value] of source.entries) {
        if (entries.has(name)) continue;
        entries.set(name, value);
        typedKeys.set(name, source.typedKeys.get(name) ?? name);
      }
    }
    return { kind: "map", line, entries, typedKeys };
  }

  private lineOf(node: unknown, fallback = 1): number {
    return yaml.isNode(node) && node.range ? this.lines.linePos(node.range[0]).line : fallback;
  }

  private tooDeep(line: number): YamlError {
    return new YamlError(line, `it is nested deeper than the limit of ${MAX_DEPTH} levels`);
  }
}

/** @throws YamlError */
export function parseYamlTree(text: string): Tree {
  if (Buffer.byteLength(text) > MAX_STACK_FILE_MIB * 1024 * 1024) {
    throw new YamlError(1, `it is larger than the limit of ${MAX_STACK_FILE_MIB} MiB`);
  }
  const lineCounter = new yaml.LineCounter();
  const options = { schema: "failsafe", lineCounter, uniqueKeys: false, prettyErrors: false };
  // The engine takes a lone CR for a line end too.
  const source = text.replace(/\r(?!\n)/g, "\n");
  const [document = new yaml.Document(), ...others] = yaml.parseAllDocuments(source, options);
  const [error] = document.errors;
  if (error) {
    const message =
      error.code === "RESOURCE_EXHAUSTION"
        ? `it is nested deeper than the limit of ${MAX_DEPTH} levels`
        : error.message;
    const { line } = lineCounter.linePos(error.pos[0]);
    throw new YamlError(line, source.split("\n")[line - 1]?.includes(NO_BREAK_SPACE) ? PASTED : message);
  }
  const ignored = others.find(({ contents }) => yaml.isCollection(contents));
  if (ignored) {
    throw new YamlError(lineCounter.linePos(ignored.range[0]).line, "Pulumi reads nothing after this `---`. Remove it");
  }
  return new TreeBuilder(document, lineCounter).build(document.contents, 0, 1);
}

export function childOf(tree: Tree | undefined, key: string | number): Tree | undefined {
  if (tree?.kind === "list") return tree.items[Number(key)];
  return tree?.kind === "map" ? tree.entries.get(String(key)) : undefined;
}
