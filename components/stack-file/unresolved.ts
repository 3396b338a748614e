// What `aks-platform migrate` writes where it has no value. A stack file that still holds one is refused.
const OPENING = "<unresolved: ";

export const unresolved = (what: string) => `${OPENING}${what}>`;

export function isUnresolved(value: unknown): value is `${string}<unresolved: ${string}` {
  return typeof value === "string" && value.includes(OPENING);
}

export const UNRESOLVED_FAULT =
  "is still as `aks-platform migrate` marked it. Put the real value in place of <unresolved>";
