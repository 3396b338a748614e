import { Fields, isObject, type Json, UNKNOWN } from "../../policies/model/fields";
import { fromPulumi, isJudgedType, type PulumiResource } from "../../policies/model/from-pulumi";
import type { Resource } from "../../policies/model/resource";

/** Pulumi marks secrets, assets and resource references with this key. */
const SIGNATURE_KEY = "4dabf18193072939515e22adb298388d";

interface State extends Omit<PulumiResource, "name" | "props"> {
  inputs?: Json;
  outputs?: Json;
  dependencies?: string[];
  /** It has been replaced, and is waiting to be deleted. */
  delete?: boolean;
}

/** A secret is never read, even when it was exported in the clear. */
function withoutSecrets(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutSecrets);
  if (!isObject(value)) return value;
  if (SIGNATURE_KEY in value) return UNKNOWN;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withoutSecrets(inner)]));
}

function isState(value: unknown): value is State {
  return isObject(value) && typeof value.urn === "string" && typeof value.type === "string";
}

/** Undefined for any other kind of document. A self-managed backend's checkpoint file is read too. */
export function fromStackExport(document: unknown): Resource[] | undefined {
  const fields = new Fields(document);
  const states = fields.peek("deployment.resources") ?? fields.peek("checkpoint.latest.resources");
  if (!Array.isArray(states)) return undefined;
  return states.filter(isState).flatMap((state) => {
    if (state.delete || !isJudgedType(state.type)) return [];
    // The outputs add what Azure chose where the program said nothing.
    const props = withoutSecrets({ ...state.outputs, ...state.inputs }) as Json;
    const name = state.urn.split("::").slice(3).join("::");
    const resource = fromPulumi({ ...state, name, props, dependsOn: state.dependencies });
    return resource ? [{ ...resource, live: true }] : [];
  });
}
