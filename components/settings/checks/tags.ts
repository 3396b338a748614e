import { caseClashes, MAX_TAGS, tagFault } from "../../../catalog/tags";
import { platformTags } from "../../cluster/tags";
import type { ClusterSettings } from "../cluster";
import { at, type Problems } from "../problems";

/** @param inherited The cluster's tags, when `tags` are a group's. A tag of the very same name replaces one of them. */
export function* tagProblems(cluster: ClusterSettings, tags: Record<string, string>, inherited = {}): Problems {
  for (const [key, value] of Object.entries(tags)) yield* at(["tags", key], tagFault(key, value));

  const own = platformTags(cluster);
  const keys = [...Object.keys(own), ...Object.keys(inherited), ...Object.keys(tags)];
  for (const [earlier, key] of caseClashes(keys)) {
    yield* at(
      ["tags", key],
      key in tags && `differs from ${earlier} only by case, and Azure keeps one. Spell them alike`,
    );
  }
  for (const [key, value] of Object.entries(own)) {
    yield* at(["tags", key], (tags[key] ?? value) !== value && "is set by the platform. Remove it");
  }
  const count = new Set(keys).size;
  const tooMany = count > MAX_TAGS && Object.keys(tags).length > 0;
  yield* at(
    ["tags"],
    tooMany && `these make ${count} tags with the platform's, and Azure takes ${MAX_TAGS}. Remove ${count - MAX_TAGS}`,
  );
}
