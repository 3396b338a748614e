import { Estate } from "../../policies/model/estate";
import type { Json } from "../../policies/model/fields";
import { CannotRun } from "../outcome";
import { fromArm } from "./from-arm";
import { fromStackExport } from "./from-stack-export";

const FORMS =
  "`az aks show` or `az aks list` output, an ARM template or resource export, or `pulumi stack export` output";

/** @param parameters The `parameters` of an ARM parameter file. */
export function readEstate(document: unknown, file: string, parameters: Json = {}): Estate {
  let estate: Estate;
  try {
    estate = new Estate(fromStackExport(document) ?? fromArm(document, parameters));
  } catch (error) {
    if (error instanceof RangeError) throw new CannotRun(`cannot audit ${file}: it is nested too deeply`);
    throw error instanceof CannotRun ? new CannotRun(`cannot audit ${file}: ${error.message}`) : error;
  }
  if ([...estate.clusters, ...estate.pools].every(({ resource }) => resource.external)) {
    throw new CannotRun(`${file} has no AKS cluster or pool in it. Give ${FORMS}`);
  }
  return estate;
}
