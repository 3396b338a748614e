import assert from "node:assert/strict";
import fc from "fast-check";
import { reservedLabelFault, spotPriceFault, surgeNodes } from "../../catalog/pools";
import { holds } from "./seeded";

describe("pool rules", () => {
  it("surges by a count, but not in an empty pool", () => {
    assert.deepEqual([surgeNodes("3", 10), surgeNodes("3", 0), surgeNodes("33%", 0)], [3, 0, 0]);
  });

  it("rounds a percentage of surge up", () => {
    holds(
      fc.property(fc.integer({ min: 1, max: 100 }), fc.integer({ min: 1, max: 1000 }), (percent, nodes) => {
        const surge = surgeNodes(`${percent}%`, nodes);
        return Number.isInteger(surge) && surge * 100 >= percent * nodes && (surge - 1) * 100 < percent * nodes;
      }),
    );
  });

  it("takes any spot price of five decimals, and -1", () => {
    holds(fc.property(fc.integer({ min: 1, max: 1e7 }), (units) => spotPriceFault(units / 1e5) === undefined));
    assert.deepEqual(
      [-1, 0, -2, -0.5, 0.000001, 0.123456, NaN, Infinity].filter((price) => !spotPriceFault(price)),
      [-1],
    );
  });

  it("reserves Kubernetes' and Azure's labels, but not their look-alikes", () => {
    const reserved = ["kubernetes.io/os", "node.kubernetes.io/instance-type", "kubernetes.azure.com/mode", "agentpool"];
    const free = ["mykubernetes.io/os", "kubernetes.io.example.com/os", "example.com/agentpool", "team"];
    assert.deepEqual([...reserved, ...free].filter(reservedLabelFault), reserved);
  });
});
