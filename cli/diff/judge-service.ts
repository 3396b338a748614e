// What a change does to a service, or to any other resource that holds no data.
import { changedInputs, type Context, textInput, type Verdict } from "./change";
import { isPatch, kindOf, NAMESPACE, RELEASE } from "./kinds";
import { claimsVolume } from "./losses";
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
  Service:
    "It is down in between. A load balancer gets a new address, and hosts that are made from the address change.",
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

const DAYS_IN: Partial<Record<string, number>> = { h: 1 / 24, w: 7, y: 365 };

/** Each retention period in a lifecycle policy or a chart's values, in days, by its key. */
function retentionsOf(resource: Step["old"]): Map<string, number> {
  const found = JSON.stringify(resource?.inputs ?? {}).matchAll(
    /(retention[\w.-]*|daysAfter\w+)["=:]+(\d+)([hdwy]?)\b/g,
  );
  return new Map([...found].map(([, key = "", amount, unit = ""]) => [key, Number(amount) * (DAYS_IN[unit] ?? 1)]));
}

function retentionWarnings({ old, resource }: Step): string[] {
  const before = retentionsOf(old);
  return [...retentionsOf(resource)].flatMap(([key, days]) =>
    days > 0 && days < (before.get(key) || Infinity)
      ? [`\`${resource.name}\` will delete the stored data that is more than ${Math.round(days)} days old.`]
      : [],
  );
}

function volumeWarnings({ action, resource, properties }: Step): string[] {
  if (resource.type !== RELEASE || !claimsVolume(resource)) return [];
  if (action === "delete") return [`What \`${resource.name}\` holds on its own volumes, such as buffers, is lost.`];
  const changesClaim = properties.some((path) =>
    path.some((key) => /^(persistence|volumeClaimTemplates?)$/.test(String(key))),
  );
  return changesClaim
    ? [
        `The volume claims of \`${resource.name}\` change. Existing volumes do not follow, and Kubernetes refuses the change in a StatefulSet that Helm manages. Delete that with \`--cascade=orphan\` first.`,
      ]
    : [];
}

/** The annotations that decide a load balancer's address. */
function addressingOf(resource: Step["old"]): string {
  const found = JSON.stringify(resource?.inputs ?? {}).match(
    /azure-(load-balancer-(internal|ipv4)[\w-]*|pip-name)":"[^"]*/g,
  );
  return (found ?? []).filter((it) => !it.endsWith('"false')).join();
}

function addressWarnings({ old, resource }: Step): string[] {
  if (addressingOf(old) === addressingOf(resource)) return [];
  return [`The load balancer \`${resource.name}\` gets a new address. Its hosts do not answer until DNS follows.`];
}

function describeUpdate(step: Step): string {
  if (step.resource.type !== RELEASE) {
    return `Changed in place: ${changedInputs(step)}. ${UPDATES[kindOf(step.resource)] ?? "No pod restarts."}`;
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
      if (resource.type === RELEASE) return { impact: "create", reason: "Helm installs the release." };
      const isForNewAccount = steps.some(
        (it) => it.action === "create" && resource.dependsOn.includes(it.resource.urn),
      );
      const warnings = kind === "ManagementPolicy" && !isForNewAccount ? retentionWarnings(step) : [];
      return { impact: "create", reason: "Nothing that runs is affected.", warnings };
    }
    case "update":
      return {
        impact: "update",
        reason: describeUpdate(step),
        warnings: [...retentionWarnings(step), ...volumeWarnings(step), ...addressWarnings(step)],
      };
    case "replace": {
      const effect = REPLACEMENTS[kind] ?? "What it serves is missing in between.";
      return {
        impact: "update",
        reason: `It is replaced, since ${changedInputs(step)} cannot change in place. ${effect}`,
        warnings: addressWarnings(step),
      };
    }
    case "delete": {
      if (resource.retainOnDelete)
        return { impact: "delete", reason: "Pulumi stops managing it, and leaves it in place." };
      if (isPatch(resource)) return { impact: "delete", reason: "Our fields are removed, and the object stays." };
      const reason = DELETIONS[kind] ?? "It is deleted. It holds no data.";
      const warnings = resource.type === NAMESPACE ? [`\`${resource.name}\`: ${reason}`] : volumeWarnings(step);
      return { impact: "delete", reason, warnings };
    }
  }
}
