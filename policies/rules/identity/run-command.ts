import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "run-command",
  summary: "Commands cannot be sent to the cluster through Azure Resource Manager.",
  reason: "`az aks command invoke` gets round both the allow-list and the private endpoint.",
  remedy: "Set apiServerAccessProfile.disableRunCommand to true.",
  severity: "medium",
  levels: { baseline: "review", production: "review" },
  peers: ["azure-policy:89f2d532", "azure-policy:1b708b0a"],
  judges: ["cluster"],
  check: ({ fields }) => unless(fields.flag("apiServerAccessProfile.disableRunCommand"), "the run command is on"),
});
