import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "image-cleaner",
  summary: "Unused vulnerable images are removed from nodes.",
  reason: "A cached image can be started again long after the registry has withdrawn it.",
  remedy: "Turn on securityProfile.imageCleaner.",
  severity: "low",
  levels: { baseline: "review", production: "review" },
  peers: ["azure-policy:af3c26b2", "azure-policy:7e49285c"],
  judges: ["cluster"],
  check: (cluster) => unless(cluster.isOn("securityProfile.imageCleaner.enabled"), "the image cleaner is off"),
});
