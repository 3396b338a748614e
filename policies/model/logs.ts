import { anyHolds } from "../rule";
import type { Resource } from "./resource";

const AUDIT_GROUP = ["kube-audit", "kube-audit-admin"];

/** Whether any of these diagnostic settings sends a log category, by name or through a group. */
export function collects(settings: readonly Resource[], category: string): boolean {
  const groups = AUDIT_GROUP.includes(category) ? ["alllogs", "audit"] : ["alllogs"];
  return anyHolds(
    ...settings.map(
      ({ fields }) =>
        () =>
          fields.items("logs").some((log) => {
            const isNamed = log.choice("category") === category || groups.includes(log.choice("categoryGroup") ?? "");
            return isNamed && log.flag("enabled");
          }),
    ),
  );
}
