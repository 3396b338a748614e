import assert from "node:assert/strict";
import { mock } from "node:test";
import fc from "fast-check";
import { currentDate, daysBetween, isCalendarDate } from "../../catalog/dates";
import { holds } from "./seeded";

describe("dates", () => {
  it("takes only days that exist, written in full", () => {
    const texts = [
      "2028-02-29",
      "2027-02-29",
      "2027-04-31",
      "2027-13-01",
      "2027-1-2",
      "2027-01",
      "+012027-01",
      "2027-01-02T00:00:00Z",
      "",
    ];
    assert.deepEqual(texts.filter(isCalendarDate), ["2028-02-29"]);
  });

  it("counts days either way", () => {
    const offset = fc.integer({ min: -5000, max: 5000 });
    const day = (days: number) => new Date(Date.UTC(2027, 0, 1 + days)).toISOString().slice(0, 10);
    holds(
      fc.property(
        offset,
        offset,
        (from, to) => isCalendarDate(day(to)) && daysBetween(day(from), day(to)) === to - from,
      ),
    );
  });

  it("gives today in UTC", () => {
    mock.timers.enable({ apis: ["Date"], now: Date.parse("2030-06-30T23:30:00-02:00") });
    try {
      assert.equal(currentDate(), "2030-07-01");
    } finally {
      mock.timers.reset();
    }
  });
});
