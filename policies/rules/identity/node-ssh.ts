import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "node-ssh",
  summary: "SSH to nodes is off.",
  reason: "Whoever holds the key is root on every node, outside the audit log.",
  remedy: "Set securityProfile.sshAccess to Disabled.",
  severity: "low",
  levels: { baseline: "review", production: "review" },
  peers: ["azure-policy:28257686"],
  judges: ["pool"],
  check: ({ fields }) =>
    unless((fields.choice("securityProfile.sshAccess") ?? "localuser") !== "localuser", "SSH with a local key is on"),
});
