import { addons } from "../addons";
import { blobStoreFields } from "../blob-store";
import { block, section } from "../fields";
import { certManager } from "./cert-manager";
import { coredns, dnsResourceGroupLookup, externalDns } from "./dns";
import { gatewayApi, ingressControllers, ingressInternalCore } from "./ingress";
import { logServiceFields } from "./log-services";
import { serviceLoggingFields } from "./logging";
import { mirrorFields } from "./mirrors";
import { rbacBindings } from "./rbac";
import { serviceStorageFields } from "./storage";
import { monitoring, monitoringServices } from "./monitoring";

/** The services' root-level settings, but for `logging` and `storage`, which they share with the cluster. */
export const serviceFields = {
  rbacBindings,
  dnsResourceGroupLookup,
  coreServicesConfig: section("CoreServicesConfig", {
    certManager,
    coredns,
    externalDns,
    ingressInternalCore,
    ...logServiceFields,
    ...monitoringServices,
  }).describe("The settings of each core service."),
  ingressControllers,
  gatewayApi,
  monitoring,
  addons,
  ...mirrorFields,
};

export const coreServicesSchema = block("CoreServicesSettings", {
  ...serviceFields,
  logging: section("ServiceLogging", serviceLoggingFields).describe("Where the logs of nodes and pods go."),
  storage: section("ServiceStorage", { ...serviceStorageFields, ...blobStoreFields }).describe(
    "The storage of the core services.",
  ),
});
