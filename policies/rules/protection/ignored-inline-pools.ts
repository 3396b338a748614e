import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "ignored-inline-pools",
  summary: "A cluster does not ignore changes to its inline pools.",
  reason: "Pulumi keeps sending what it stored, so once a stored pool is deleted every update of the cluster fails.",
  remedy: "Take agentPoolProfiles out of ignoreChanges, and leave count out of pools that autoscale.",
  severity: "high",
  levels: { baseline: "advisory", production: "mandatory" },
  peers: [],
  judges: ["cluster"],
  appliesTo: ({ resource }) => resource.options !== undefined,
  check: ({ resource }) =>
    unless(
      !resource.options?.ignoreChanges.some((path) => /^(\["|)agentPoolProfiles\b|^\*$/.test(path)),
      "ignoreChanges covers agentPoolProfiles",
    ),
});
