// The rules, for `plan` and `audit`. Nothing reached from here loads an SDK.
// Import it as `policies/index`: the bare folder resolves to the launcher, which starts the pack.
import { activeRules, type PackConfig, sharedSettings } from "./config";
import { asViolations, type Finding, judge } from "./judge";
import { type PulumiResource, toEstate } from "./model/from-pulumi";

export { UNKNOWN } from "./model/fields";
export type { PackConfig, PulumiResource };

/**
 * What the pack would report in a preview of these resources: every finding but the passes. Its `level` is `mandatory`
 * only where it would stop the preview. Give secrets as their plain values, as the engine does; no message quotes one.
 */
export function judgeResources(
  resources: readonly PulumiResource[],
  { today, config = {} }: { today: string; config?: PackConfig | undefined },
): Finding[] {
  const estate = toEstate(resources);
  const shared = sharedSettings(config);
  const circumstances = { today: shared.today ?? today, exemptions: shared.exemptions };
  return asViolations(judge(estate, activeRules(config, "disabled"), circumstances));
}
