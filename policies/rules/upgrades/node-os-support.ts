import { retiringSystemOf } from "../../model/pool-facts";
import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "node-os-support",
  summary: "A pool runs an operating system that AKS supports today.",
  reason: "A retired one gets no patches, and once its images are removed the pool can neither scale nor heal.",
  remedy: "Move to a pool on the unversioned Ubuntu or AzureLinux, or on a newer Windows, with a current Kubernetes.",
  severity: "high",
  levels: { baseline: "mandatory", production: "mandatory" },
  peers: [],
  judges: ["pool"],
  reads: "related",
  check(pool, { today }) {
    const system = retiringSystemOf(pool);
    return system && unless(today < system.retires, `${system.name} was retired on ${system.retires}`);
  },
});
