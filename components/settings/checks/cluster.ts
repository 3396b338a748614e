import { isDeepStrictEqual } from "node:util";
import { findRegion } from "../../../catalog/regions";
import { containerInsightsWorkspace, logDestinations } from "../../cluster/log-destinations";
import { blackoutDays } from "../../cluster/maintenance-window";
import type { ClusterSettings } from "../cluster";
import { controlPlaneLogFields } from "../control-plane-logs";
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
  const { logAnalytics, storageAccount } = settings.logging.controlPlane;
  const { workspace, storage } = logDestinations(settings);
  yield* at(["logAnalytics", "workspaceId"], workspace && !workspace.id && `is required. ${SHARED_WORKSPACE}`);

  // `enabled: false` says what is meant. A destination that is set up and never turned on does not.
  const idle = "is required here, or the block's other settings do nothing. Set it to true";
  const untouched = controlPlaneLogFields.controlPlane.parse({});
  yield* at(
    ["logAnalytics", "enabled"],
    logAnalytics.enabled === undefined && !isDeepStrictEqual(logAnalytics, untouched.logAnalytics) && idle,
  );
  yield* at(
    ["storageAccount", "enabled"],
    !storage &&
      storageAccount.enabled === undefined &&
      !isDeepStrictEqual(storageAccount, untouched.storageAccount) &&
      idle,
  );

  const { retentionDays, retentionEnabled } = storageAccount;
  const retention = ["storageAccount", retentionDays === undefined ? "retentionEnabled" : "retentionDays"];
  if (storage?.id && (retentionDays !== undefined || retentionEnabled)) {
    yield* at(
      retention,
      "would take over the lifecycle policy of an account that this stack does not own. Remove it, and add a rule to that account",
    );
  } else if (retentionDays !== undefined && retentionEnabled === false) {
    yield* at(retention, "does nothing while retentionEnabled is false. Remove one");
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

function* containerInsights(settings: ClusterSettings): Problems {
  const { enabled, createConfigMap, excludedNamespaces, ...others } = settings.containerInsights;
  const excludes = excludedNamespaces.length > 0;
  if (enabled) {
    yield* at(["workspaceId"], !containerInsightsWorkspace(settings) && `is required. ${SHARED_WORKSPACE}`);
    const unwritten = excludes && !createConfigMap;
    yield* at(["excludedNamespaces"], unwritten && "does nothing while createConfigMap is false. Remove one");
  } else if (enabled === undefined) {
    for (const [key, value] of Object.entries({ ...others, excludedNamespaces: excludes })) {
      yield* at([key], !!value && "does nothing while Container Insights is off. Add `enabled: true`, or remove it");
    }
  }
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
  (settings) => below(["containerInsights"], containerInsights(settings)),
  kms,
  (settings) => tagProblems(settings, settings.tags),
];
