import fc from "fast-check";

/** Checks a property on the same inputs every run. */
export function holds<T>(property: fc.IProperty<T>): void {
  fc.assert(property, { seed: 1, numRuns: 200 });
}
