import { blobStoreFields } from "../blob-store";
import { block, section } from "../fields";
import { logServiceFields } from "./log-services";
import { serviceLoggingFields } from "./logging";
import { mirrorFields } from "./mirrors";
import { monitoring } from "./monitoring";

/** The services' root-level settings, but for `logging` and `storage`, which they share with the cluster. */
export const serviceFields = {
  coreServicesConfig: section("CoreServicesConfig", { ...logServiceFields }).describe(
    "The settings of each core service.",
  ),
  monitoring,
  ...mirrorFields,
};

export const coreServicesSchema = block("CoreServicesSettings", {
  ...serviceFields,
  logging: section("ServiceLogging", serviceLoggingFields).describe("Where the logs of nodes and pods go."),
  storage: section("ServiceStorage", { ...blobStoreFields }).describe("The storage of the core services."),
});
