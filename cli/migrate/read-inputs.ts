// Finds the module's inputs in a user's files.
import { CannotRun } from "../outcome";
import { readUserFile } from "../read-file";
import { parseJson } from "../read-json";
import { Evaluator, type Named } from "./evaluate";
import { type Body, parseHcl } from "./hcl";
import { type Block, isBlock, isTrue, type Value } from "./value";

const MAX_FILE_MIB = 1;

/** They belong to the call, not to the module. */
const META_ARGUMENTS = new Set(["source", "version", "providers", "depends_on"]);

export interface ModuleInputs {
  inputs: Block;
  /** As `var.<name>`. */
  defaultsUsed: string[];
}

/** A file's `name = value` lines, and its blocks. */
interface Source {
  values: Map<string, Named>;
  blocks: Body["blocks"];
}

async function readSource(file: string): Promise<Source> {
  const text = readUserFile(file, MAX_FILE_MIB);
  if (/\.tf\.json$/i.test(file))
    throw new CannotRun(`${file} is in Terraform's JSON syntax. Copy the module's inputs into a .tfvars.json file`);
  if (/\.json$/i.test(file)) {
    const document = parseJson(text, file);
    if (!isBlock(document)) throw new CannotRun(`${file} must hold one object, with the module's inputs as its keys`);
    return { values: new Map(Object.entries(document).map(([name, value = null]) => [name, { value }])), blocks: [] };
  }
  const { attributes, blocks } = await parseHcl(text, file);
  return { values: valuesOf(attributes), blocks };
}

function valuesOf(attributes: Body["attributes"]): Map<string, Named> {
  return new Map([...attributes].map(([name, expression]) => [name, { expression }]));
}

/** As in Terraform, a .tfvars value beats a default, and a later file an earlier one. */
function namesIn(sources: Source[]): Map<string, Named> {
  const names = new Map<string, Named>();
  const sensitive = new Set<string>();
  for (const { type, label, body } of sources.flatMap(({ blocks }) => blocks)) {
    if (type === "locals") for (const [name, named] of valuesOf(body().attributes)) names.set(`local.${name}`, named);
    if (type !== "variable") continue;
    const { attributes } = body();
    const [expression, secrecy] = [attributes.get("default"), attributes.get("sensitive")];
    if (expression) names.set(`var.${label}`, { expression, isDefault: true });
    if (secrecy && isTrue(new Evaluator(new Map()).evaluate(secrecy))) sensitive.add(label);
  }
  for (const [name, named] of sources.flatMap(({ values }) => [...values])) names.set(`var.${name}`, named);
  for (const name of sensitive) names.set(`var.${name}`, { sensitive: true });
  return names;
}

/** Forks and wrappers have many addresses, so the call is known by its inputs too. */
function chooseCall(file: string, { blocks }: Source, wanted: string | undefined): Map<string, Named> {
  const calls = blocks.filter(({ type }) => type === "module").map(({ label, body }) => ({ label, ...body() }));
  const chosen = calls.filter(({ label, attributes }) =>
    wanted === undefined
      ? (attributes.has("cluster_name") && attributes.has("cluster_version")) || attributes.has("core_services_config")
      : label === wanted,
  );
  const [call, ...others] = chosen;
  if (call && others.length === 0)
    return valuesOf(new Map([...call.attributes].filter(([name]) => !META_ARGUMENTS.has(name))));
  if (calls.length === 0) throw new CannotRun(`${file} has no module block. Name the file that calls the module first`);
  const labels = (call ? chosen : calls).map(({ label }) => label).join(", ");
  const problem = call
    ? "calls the module more than once"
    : `has no ${wanted === undefined ? "call of the AKS module" : `module ${wanted}`}`;
  throw new CannotRun(`${file} ${problem}. Choose with --module: ${labels}`);
}

export async function readInputs(file: string, context: string[], module?: string): Promise<ModuleInputs> {
  const main = await readSource(file);
  const sources = [main, ...(await Promise.all(context.map(readSource)))];
  const isCall = module !== undefined || sources.some(({ blocks }) => blocks.length > 0);
  // As with Terraform's -var-file, a later file's input takes the place of an earlier one's, whole.
  const given = isCall ? chooseCall(file, main, module) : new Map(sources.flatMap(({ values }) => [...values]));
  const evaluator = new Evaluator(isCall ? namesIn(sources) : new Map());
  const valueOf = (named: Named): Value =>
    "expression" in named ? evaluator.evaluate(named.expression) : "value" in named ? named.value : null;
  const inputs = Object.fromEntries([...given].map(([name, named]) => [name, valueOf(named)]));
  return { inputs, defaultsUsed: [...evaluator.defaultsUsed] };
}
