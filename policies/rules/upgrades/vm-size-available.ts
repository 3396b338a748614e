import { CALENDAR_DATE } from "../../../catalog/versions";
import { cannotTell } from "../../model/fields";
import { sizeOf } from "../../model/pool-facts";
import { defineRule, unless } from "../../rule";

export default defineRule({
  name: "vm-size-available",
  summary: "A pool's VM size exists and is not retired.",
  reason: "Azure creates no node of any other size, so the pool can neither scale nor heal.",
  remedy: "Move to a pool of a current series, such as Dsv5 or Dsv6.",
  severity: "high",
  levels: { baseline: "mandatory", production: "mandatory" },
  peers: [],
  judges: ["pool"],
  appliesTo: ({ fields }) => fields.has("vmSize"),
  check(pool, { today }) {
    const size =
      sizeOf(pool) ?? cannotTell(`its size is not in this pack's table of ${CALENDAR_DATE}. Check its spelling`);
    return size.retires && unless(today < size.retires, `the series of ${size.name} was retired on ${size.retires}`);
  },
});
