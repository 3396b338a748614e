import type { Fields } from "../../model/fields";
import { defineRule, unless } from "../../rule";

/** A folder or an archive is one version by itself. */
function isFromRepository(fields: Fields): boolean {
  if (fields.isGiven("repositoryOpts.repo")) return true;
  const chart = fields.text("chart") ?? "";
  return chart.startsWith("oci://") || (/^[\w-]+\/[\w-]+$/.test(chart) && !/^(charts?|helm)\//.test(chart));
}

export default defineRule({
  name: "pinned-charts",
  summary: "A Helm chart from a repository has an exact version.",
  reason: "Otherwise a deployment installs whatever was published since the preview.",
  remedy: "Set version to one release, such as 1.21.1.",
  severity: "medium",
  levels: { baseline: "advisory", production: "mandatory" },
  peers: [],
  judges: ["chart"],
  appliesTo: ({ fields }) => isFromRepository(fields),
  check({ fields }) {
    if (/@sha256:|:v?\d+\.\d+\.\d+[^/]*$/.test(fields.known("chart") ?? "")) return undefined;
    const version = fields.text("version");
    if (version === undefined) return "the chart has no version";
    return unless(/^=?v?\d+\.\d+\.\d+([-+][\w.+-]+)?$/.test(version), "the chart's version is a range");
  },
});
