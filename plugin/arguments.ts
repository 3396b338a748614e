// Remote arguments can hold an Output at any level: a language may lift a whole block for the sake of one value in it,
// and the SDK moves a secret's marker up to the top. The components take Outputs at the leaves only.
import * as pulumi from "@pulumi/pulumi";
import { isLifted, isRecord } from "../components/settings/fields";
import { childShape, type Shape } from "../components/settings/shape";

/** The SDK has this method, but leaves it out of its declarations. */
interface Readable {
  promise(withUnknowns: true): Promise<unknown>;
}

/** What an Output or a secret holds. It has resolved already, or else is unknown for the whole of this preview. */
async function open(given: unknown): Promise<{ value: unknown; secret: boolean; known: boolean }> {
  if (pulumi.runtime.isRpcSecret(given))
    return { ...(await open(pulumi.runtime.unwrapRpcSecret(given))), secret: true };
  if (!pulumi.Output.isInstance(given)) return { value: given, secret: false, known: !pulumi.isUnknown(given) };
  const held = await open(await (given as unknown as Readable).promise(true));
  return {
    ...held,
    secret: held.secret || (await pulumi.isSecret(given)),
    known: held.known && held.value !== undefined,
  };
}

function holdsOutput(value: unknown): boolean {
  return isLifted(value) || (typeof value === "object" && value !== null && Object.values(value).some(holdsOutput));
}

/**
 * Moves Outputs and secrets down to the settings that can take them. What must be plain and is unknown, or is itself a
 * secret, stays an Output, which the component then refuses by its path. An opened block loses no dependency, because
 * the component as a whole depends on whatever its arguments did.
 * @param shape Undefined for an argument that is no setting.
 * @param inSecret Whether a block around it is secret.
 */
export async function atLeaves(shape: Shape | undefined, given: unknown, inSecret = false): Promise<unknown> {
  const { value, secret, known } = await open(given);
  const hidden = inSecret || secret;
  // An Output that is passed on as it came keeps its dependencies.
  const lifted = () => (hidden ? pulumi.secret : pulumi.output)(isLifted(given) ? given : value);
  if (!known) return lifted();
  if (value === undefined || value === null) return value;

  if (Array.isArray(value) || isRecord(value)) {
    const lower = (item: unknown, key: string | number) =>
      atLeaves(shape?.kind === "passthrough" ? shape : shape && childShape(shape, key), item, hidden);
    const lowered = Array.isArray(value)
      ? await Promise.all(value.map(lower))
      : Object.fromEntries(
          await Promise.all(Object.entries(value).map(async ([key, item]) => [key, await lower(item, key)] as const)),
        );
    const secretWouldBeLost = secret && Object.keys(lowered).length > 0 && !holdsOutput(lowered);
    return secretWouldBeLost ? lifted() : lowered;
  }
  const takesOutput = shape?.kind === "input" || shape?.kind === "passthrough";
  const staysLifted = secret || (takesOutput && (isLifted(given) || (inSecret && typeof value === "string")));
  return staysLifted ? lifted() : value;
}
