export type { AddonAddress, MeshAddress } from "./addons/addons";
export { Cluster } from "./cluster/cluster";
export type { ClusterOutputs } from "./cluster/outputs";
export type { IdentityOutput } from "./identity/identity";
export {
  WorkloadIdentity,
  type WorkloadIdentityArgs,
  type WorkloadIdentityOutputs,
} from "./identity/workload-identity";
export { NodeGroup, type NodeGroupArgs, type NodeGroupOutputs } from "./nodes/node-group";
export { Platform, type PlatformOutputs } from "./platform";
export { CoreServices, type CoreServicesArgs, type CoreServicesOutputs } from "./services/core-services";
export type * from "./settings/args.gen";
export { type Problem, SettingsError } from "./settings/problems";
export { stackSettings } from "./stack-file/stack-settings";
export * from "./validation";
