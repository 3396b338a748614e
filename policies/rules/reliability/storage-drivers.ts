import { defineRule, faultsOfEach, unless } from "../../rule";

export default defineRule({
  name: "storage-drivers",
  summary: "The disk, file and snapshot drivers are on.",
  reason: "Without them volumes of those kinds neither mount nor back up.",
  remedy: "Turn the driver on in storageProfile.",
  severity: "low",
  levels: { baseline: "review", production: "review" },
  peers: ["azure-policy:c5110b6e"],
  judges: ["cluster"],
  check: ({ fields }) =>
    faultsOfEach(["diskCSIDriver", "fileCSIDriver", "snapshotController"], (driver) =>
      unless(fields.flag(`storageProfile.${driver}.enabled`) ?? true, `${driver} is off`),
    ),
});
