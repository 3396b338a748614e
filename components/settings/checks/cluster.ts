import { findRegion } from "../../../catalog/regions";
import { logDestinations } from "../../cluster/log-destinations";
import { blackoutDays } from "../../cluster/maintenance-window";
import type { ClusterSettings } from "../cluster";
import { at, below, type Problems } from "../problems";
import { tagProblems } from "./tags";

function zones({ availabilityZones = [], location }: ClusterSettings): Problems {
  const missing = availabilityZones.length > 0 && findRegion(location)?.zones.length === 0;
  return at(["availabilityZones"], missing && `${location} has no availability zones. Leave this out`);
}

function longTermSupport({ longTermSupport: wanted, skuTier }: ClusterSettings): Problems {
  if (wanted === undefined || wanted === (skuTier === "PREMIUM")) return [];
  const remedy = wanted ? "Set skuTier to PREMIUM" : "Remove this, or set skuTier to STANDARD";
  return at(["longTermSupport"], `Azure turns long-term support and the premium tier on and off together. ${remedy}`);
}

function* principals(settings: ClusterSettings): Problems {
  const types = new Map(settings.adminGroupObjectIds.map((objectId) => [objectId, "Group"]));
  for (const list of ["deployers", "previewers"] as const) {
    for (const { objectId, type } of settings[list]) {
      const known = types.get(objectId) ?? type;
      yield* at([list], known !== type && `${objectId} is named both as a ${known} and as a ${type}. Correct one`);
      types.set(objectId, type);
    }
  }
}

function* windowDays({ maintenance }: ClusterSettings): Problems {
  for (const which of ["controlPlane", "nodes"] as const) {
    const { frequency, dayOfMonth, dayOfWeek } = maintenance[which];
    const unused = `does nothing when the frequency is ${frequency}. Remove it, or change the frequency`;
    const byWeek = frequency === "WEEKLY" || frequency === "FORTNIGHTLY";
    yield* at(["maintenance", which, "dayOfMonth"], frequency !== "MONTHLY" && dayOfMonth !== 1 && unused);
    yield* at(["maintenance", which, "dayOfWeek"], !byWeek && dayOfWeek !== "SUNDAY" && unused);
  }
}

function blackouts(settings: ClusterSettings): Problems {
  return blackoutDays(settings).flatMap(({ start, end }) =>
    at(["maintenance", "notAllowed"], end < start && `the period from ${start} ends before that, on ${end}. Swap them`),
  );
}

const SHARED_WORKSPACE = "Give it, or logging.logAnalyticsWorkspaceConfig.id";

function* controlPlaneLogs(settings: ClusterSettings): Problems {
  const { workspace, storage } = logDestinations(settings);
  const { logAnalytics, storageAccount } = settings.logging.controlPlane;
  const { retentionDays, retentionEnabled } = storageAccount;
  const idle = "does nothing while this destination is off. Add `enabled: true`, or remove it";

  yield* at(["logAnalytics", "workspaceId"], workspace && !workspace.id && `is required. ${SHARED_WORKSPACE}`);
  yield* at(["logAnalytics", "workspaceId"], !workspace && logAnalytics.workspaceId !== undefined && idle);
  // `enabled: false` says what is meant. Silence does not, when the other destination has turned this one off.
  yield* at(["storageAccount", "id"], !storage && storageAccount.enabled === undefined && !!storageAccount.id && idle);

  const retention = ["storageAccount", retentionDays === undefined ? "retentionEnabled" : "retentionDays"];
  if (storage?.id && (retentionDays !== undefined || retentionEnabled)) {
    yield* at(
      retention,
      "would take over the lifecycle policy of an account that this stack does not own. Remove it, and add a rule to that account",
    );
  } else if (retentionDays !== undefined) {
    yield* at(retention, retentionEnabled === false && "does nothing while retentionEnabled is false. Remove one");
    yield* at(retention, !storage && storageAccount.enabled === undefined && idle);
  }
}

function* defender({ features, logging }: ClusterSettings): Problems {
  const { enabled, workspaceId } = features.defender;
  const path = ["features", "defender", "workspaceId"];
  yield* at(
    path,
    enabled && !workspaceId && !logging.logAnalyticsWorkspaceConfig.id && `is required. ${SHARED_WORKSPACE}`,
  );
  yield* at(path, !enabled && !!workspaceId && "does nothing while Defender is off. Add `enabled: true`, or remove it");
}

function* kms({ features }: ClusterSettings): Problems {
  const { keyId, keyVaultId } = features.kms;
  yield* at(
    ["features", "kms", "keyVaultId"],
    !!keyId && !keyVaultId && "is required with keyId: the cluster needs a role on the vault",
  );
  yield* at(["features", "kms", "keyId"], !keyId && !!keyVaultId && "is required with keyVaultId");
}

export const CLUSTER_CHECKS: ((settings: ClusterSettings) => Problems)[] = [
  zones,
  longTermSupport,
  principals,
  windowDays,
  blackouts,
  (settings) => below(["logging", "controlPlane"], controlPlaneLogs(settings)),
  defender,
  kms,
  (settings) => tagProblems(settings, settings.tags),
];
