import path from "node:path";
import type { PlannedResource } from "../../../cli/plan/resource";
import { ArmSchemas } from "./arm-schema";

let schemas: ArmSchemas | undefined;

/** What Microsoft's schemas have against these resources. Nothing is checked without `CONFORMANCE_DATA`. */
export function azureSchemaFaults(resources: readonly Pick<PlannedResource, "type" | "name" | "inputs">[]): string[] {
  const data = process.env.CONFORMANCE_DATA;
  if (!data) return [];
  const loaded = (schemas ??= new ArmSchemas(path.join(data, "azure/arm-schemas")));
  return resources.flatMap((resource) => loaded.faults(resource).map((fault) => `${resource.name}: ${fault}`));
}
