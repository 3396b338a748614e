import assert from "node:assert/strict";
import fc from "fast-check";
import {
  contains,
  coveredAddresses,
  formatAddress,
  formatRange,
  overlaps,
  parseRange,
  prefixLengthFor,
  type Range,
  rangeSize,
  toRange,
} from "../../catalog/cidr";
import { holds } from "./seeded";

/** Blocks small enough to compare address by address, at the top of the space, where signed arithmetic goes wrong. */
const smallRange = fc
  .tuple(fc.nat(255), fc.integer({ min: 24, max: 32 }))
  .map(([host, length]) => toRange(`255.255.255.${host}/${length}`));
const addresses = (range: Range) => Array.from({ length: rangeSize(range) }, (_, index) => range.first + index);

describe("IPv4 ranges", () => {
  it("reads blocks and single addresses", () => {
    assert.deepEqual(toRange("0.0.0.0/0"), { first: 0, last: 2 ** 32 - 1, prefixLength: 0, hasHostBits: false });
    assert.equal(formatRange(toRange("203.0.113.7")), "203.0.113.7/32");
    assert.deepEqual(toRange("10.0.0.5/24"), { ...toRange("10.0.0.0/24"), hasHostBits: true });
  });

  it("refuses every other form", () => {
    const texts = [
      "",
      "10.0.0",
      "10.1/16",
      "010.0.0.1",
      "0x0a.0.0.1",
      "256.0.0.0",
      "10.0.0.0/33",
      "10.0.0.0/08",
      "10.0.0.0/",
      "10.0.0.0/8\n",
      " 10.0.0.0",
      "::1",
      "167772161",
    ];
    assert.deepEqual(texts.filter(parseRange), []);
    assert.throws(() => toRange("any"), /any is not an IPv4 range/);
  });

  it("finds the block around any address, and writes it back", () => {
    holds(
      fc.property(fc.ipV4(), fc.nat(32), (address, length) => {
        const range = toRange(`${address}/${length}`);
        assert.equal(formatAddress(toRange(address).first), address);
        assert.ok(contains(range, toRange(address)));
        assert.equal(rangeSize(range), 2 ** (32 - length));
        assert.deepEqual(toRange(formatRange(range)), { ...range, hasHostBits: false });
      }),
    );
  });

  it("compares ranges as their sets of addresses compare", () => {
    holds(
      fc.property(smallRange, smallRange, (a, b) => {
        const inA = new Set(addresses(a));
        const shared = addresses(b).filter((address) => inA.has(address)).length;
        assert.equal(overlaps(a, b), shared > 0);
        assert.equal(contains(a, b), shared === rangeSize(b));
      }),
    );
  });

  it("counts each covered address once", () => {
    holds(
      fc.property(
        fc.array(smallRange),
        (ranges) => coveredAddresses(ranges) === new Set(ranges.flatMap(addresses)).size,
      ),
    );
  });

  it("finds the smallest block for a number of addresses", () => {
    assert.deepEqual([0, 1, 2, 256, 257, 2 ** 29, 2 ** 32].map(prefixLengthFor), [32, 32, 31, 24, 23, 3, 0]);
  });
});
