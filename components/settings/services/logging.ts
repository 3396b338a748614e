import { choice, flag, section } from "../fields";

/** The part of `logging` that is about the logs of nodes and pods. */
export const serviceLoggingFields = {
  enabled: flag().default(true).describe("Collects the logs of nodes and pods."),
  workloads: section("WorkloadLogs", {
    coreServiceLogLevel: choice(["ERROR", "WARN", "INFO", "DEBUG"])
      .default("WARN")
      .describe("How much the core services log: `ERROR`, `WARN`, `INFO` or `DEBUG`."),
  }).describe("The logs of pods."),
};
