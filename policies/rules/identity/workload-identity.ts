import { allFaults, defineRule, unless } from "../../rule";

export default defineRule({
  name: "workload-identity",
  summary: "Pods can use workload identity.",
  reason: "Without it they reach Azure with stored secrets, or with the identity that every pod on the node shares.",
  remedy: "Turn on securityProfile.workloadIdentity and oidcIssuerProfile.",
  severity: "medium",
  levels: { baseline: "advisory", production: "mandatory" },
  peers: ["azure-policy:2cc2e023"],
  judges: ["cluster"],
  check: (cluster) =>
    allFaults(
      () => unless(cluster.isOn("securityProfile.workloadIdentity.enabled"), "workload identity is off"),
      () => unless(cluster.isOn("oidcIssuerProfile.enabled"), "the OIDC issuer is off"),
    ),
});
