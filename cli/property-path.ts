/** The keys of a path as Pulumi's options and its engine write it: `tags["cost.centre"]`, `pools[*].name`. */
export function parsePropertyPath(text: string): string[] {
  return [...text.matchAll(/\["((?:\\"|[^"])*)"\]|[^.[\]]+/g)].map(
    ([plain, quoted]) => quoted?.replaceAll('\\"', '"') ?? plain,
  );
}
