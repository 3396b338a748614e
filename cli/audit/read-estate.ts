import { Estate } from "../../policies/model/estate";
import type { Json } from "../../policies/model/fields";
import type { Resource } from "../../policies/model/resource";
import { CannotRun } from "../outcome";
import { parseJson } from "../read-json";
import { fromArm } from "./from-arm";
import { fromStackExport } from "./from-stack-export";

const FORMS =
  "`az aks show` or `az aks list` output, an ARM template or resource export, or `pulumi stack export` output";

const MAX_DEPTH = 200;

function isTooDeep(value: object, depth: number): boolean {
  if (depth > MAX_DEPTH) return true;
  for (const key in value) {
    const inner = (value as Json)[key];
    if (typeof inner === "object" && inner !== null && isTooDeep(inner, depth + 1)) return true;
  }
  return false;
}

function readResources(document: unknown, file: string, parameters: Json): Resource[] {
  if (isTooDeep([document], 0)) throw new RangeError();
  try {
    return fromStackExport(document) ?? fromArm(document, parameters);
  } catch (error) {
    throw error instanceof CannotRun ? new CannotRun(`cannot audit ${file}: ${error.message}`) : error;
  }
}

/** @param parameters The `parameters` of an ARM parameter file. */
export function readEstate(text: string, file: string, parameters: Json = {}): Estate {
  let estate: Estate;
  try {
    estate = new Estate(readResources(parseJson(text, file), file, parameters));
  } catch (error) {
    // The lenient parser, or an expression, can also run out of stack.
    if (!(error instanceof RangeError)) throw error;
    throw new CannotRun(`cannot audit ${file}: it is nested more deeply than the limit of ${MAX_DEPTH} levels`);
  }
  if ([...estate.clusters, ...estate.pools].every(({ resource }) => resource.external)) {
    throw new CannotRun(`${file} has no AKS cluster or pool in it. Give ${FORMS}`);
  }
  return estate;
}
