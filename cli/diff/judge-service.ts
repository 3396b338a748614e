// What a change does to a service, or to any other resource that holds no data.
import { valueAt } from "../../components/settings/problems";
import { changedInputs, type Context, textInput, type Verdict } from "./change";
import { kindOf, NAMESPACE, RELEASE } from "./kinds";
import { changes, type Step } from "./steps";

const RESTARTS = "Its pods restart, a few at a time, if their template changes.";

/** What an update means, where there is more to say than that it is made in place. */
const UPDATES: Partial<Record<string, string>> = {
  Deployment: RESTARTS,
  DaemonSet: RESTARTS,
  StatefulSet: RESTARTS,
};

const REPLACEMENTS: Partial<Record<string, string>> = {
  StorageClass: "Existing volumes keep their settings. New claims wait until it is back.",
  ConfigMap: "Pods that read it once see the change when they restart.",
  Secret: "Pods that read it once see the change when they restart.",
  RandomPassword: "The old password stops working.",
  UserAssignedIdentity: "It gets a new client ID, and pods that use it cannot sign in until they restart.",
};

const DELETIONS: Partial<Record<string, string>> = {
  Release: "The release is uninstalled: its pods stop, and workloads lose what it served.",
  Namespace: "The namespace is deleted with everything in it, whoever made it. That includes any volumes.",
  StorageClass: "Existing volumes stay. New claims of this class are never filled.",
  DiagnosticSetting: "The control plane's logs stop going there. Those already sent stay.",
  ManagementPolicy: "Old data is no longer deleted from the account.",
  UserAssignedIdentity: "Pods that use the identity can no longer sign in to Azure.",
};

function retentionWarnings({ old, resource }: Step): string[] {
  if (kindOf(resource) !== "ManagementPolicy") return [];
  const path = [
    "policy",
    "rules",
    0,
    "definition",
    "actions",
    "baseBlob",
    "delete",
    "daysAfterModificationGreaterThan",
  ];
  const [before, days] = [old, resource].map((it) => Number(valueAt(it?.inputs, path) ?? Infinity));
  if (days === undefined || before === undefined || days >= before) return [];
  return [`\`${resource.name}\` will delete the stored data that is more than ${days} days old.`];
}

function describeUpdate(step: Step): string {
  if (step.resource.type !== RELEASE) {
    return `Its ${changedInputs(step)} change in place. ${UPDATES[kindOf(step.resource)] ?? "No pod restarts."}`;
  }
  const [from, to] = [step.old, step.resource].map((it) => textInput(it, "version") ?? "");
  const what = changes(step, "version")
    ? `from chart \`${from ?? ""}\` to \`${to ?? ""}\``
    : `with new ${changedInputs(step)}`;
  return `Helm upgrades the release ${what}. ${RESTARTS}`;
}

export function judgeService(step: Step, { steps }: Context): Verdict {
  const { action, resource } = step;
  const kind = kindOf(resource);
  switch (action) {
    case "create": {
      const isForNewAccount = steps.some(
        (it) => it.action === "create" && resource.dependsOn.includes(it.resource.urn),
      );
      const reason = resource.type === RELEASE ? "Helm installs the release." : "Nothing that runs is affected.";
      return { impact: "create", reason, warnings: isForNewAccount ? [] : retentionWarnings(step) };
    }
    case "update":
      return { impact: "update", reason: describeUpdate(step), warnings: retentionWarnings(step) };
    case "replace": {
      const effect = REPLACEMENTS[kind] ?? "What it serves is missing in between.";
      const reason = `It is replaced, as its ${changedInputs(step)} cannot change in place. ${effect}`;
      return { impact: resource.type === NAMESPACE ? "delete" : "update", reason };
    }
    case "delete": {
      if (resource.retainOnDelete)
        return { impact: "delete", reason: "Pulumi stops managing it, and leaves it in place." };
      const reason = DELETIONS[kind] ?? "It is deleted. It holds no data.";
      return {
        impact: "delete",
        reason,
        warnings: resource.type === NAMESPACE ? [`\`${resource.name}\`: ${reason}`] : [],
      };
    }
  }
}
