import { findRegion } from "../../../catalog/regions";
import { cannotTell } from "../../model/fields";
import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "zones-exist",
  summary: "A pool names only zones that its region has.",
  reason: "Azure refuses the pool otherwise.",
  remedy: "Use zones 1 to 3, or none in a region that has none.",
  severity: "high",
  levels: { baseline: "mandatory", production: "mandatory" },
  peers: [],
  judges: ["pool"],
  reads: "related",
  // Regions gain zones, and Azure has already accepted those of a running pool.
  appliesTo: ({ fields, resource }) => !resource.live && fields.items("availabilityZones").length > 0,
  check({ fields, cluster }) {
    const zones = fields.texts("availabilityZones");
    if (!zones.every((zone) => /^[1-4]$/.test(zone))) return "a zone is written as its number alone";
    const region = findRegion(cluster?.fields.text("location") ?? "") ?? cannotTell("its region is not known");
    return unless(
      zones.every((zone) => region.zones.includes(Number(zone))),
      `the region ${region.name} has ${region.zones.length === 0 ? "no zones" : `only the zones ${region.zones.join(", ")}`}`,
    );
  },
});
