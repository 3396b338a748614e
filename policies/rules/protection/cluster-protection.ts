import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "cluster-protection",
  summary: "A cluster has Pulumi's protect option.",
  reason: "A change to a fixed property deletes a named cluster before it makes the new one.",
  remedy: "Set protect: true on the cluster, or deletionProtection in a stack file.",
  severity: "high",
  levels: { baseline: "advisory", production: "mandatory" },
  peers: [],
  judges: ["cluster"],
  appliesTo: ({ resource }) => resource.options !== undefined,
  check: ({ resource }) => unless(resource.options?.protect, "it is not protected"),
});
