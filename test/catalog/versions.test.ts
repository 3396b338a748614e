import assert from "node:assert/strict";
import fc from "fast-check";
import { isCalendarDate } from "../../catalog/dates";
import {
  KUBERNETES_RELEASES,
  minorOf,
  RECOMMENDED_VERSION,
  supportedVersions,
  versionSupport,
} from "../../catalog/versions";
import { holds } from "./seeded";

const TODAY = "2027-01-02";

describe("Kubernetes versions", () => {
  it("reads the minor number of a version, and of nothing else", () => {
    assert.deepEqual(["1.36", "1.30.2", "v1.36.2-gke.1", "1.36+"].map(minorOf), [36, 30, 36, 36]);
    const others = ["", "1", "2.1", "1.x", "1.36x", "1.36.", "1.036", "latest"];
    assert.deepEqual(
      others.filter((text) => minorOf(text) !== undefined),
      [],
    );
  });

  it("has a calendar with no gaps, of real days in order", () => {
    KUBERNETES_RELEASES.forEach(({ version, endOfLife, longTermEnd }, index) => {
      assert.equal(version, `1.${29 + index}`);
      assert.ok(isCalendarDate(endOfLife) && isCalendarDate(longTermEnd) && endOfLife < longTermEnd, version);
      assert.ok(endOfLife > (KUBERNETES_RELEASES[index - 1]?.endOfLife ?? ""), version);
    });
    assert.ok(supportedVersions(TODAY, false).includes(RECOMMENDED_VERSION));
  });

  it("supports a version through its last day, then points to long-term support while that lasts", () => {
    assert.deepEqual(versionSupport(35, "2027-03-31", false), { status: "supported", until: "2027-03-31" });
    assert.deepEqual(versionSupport(35, "2027-04-01", false), {
      status: "ended",
      since: "2027-03-31",
      longTermUntil: "2028-03-31",
    });
    assert.deepEqual(versionSupport(35, "2027-04-01", true), { status: "supported", until: "2028-03-31" });
    assert.deepEqual(versionSupport(35, "2028-04-01", true), { status: "ended", since: "2028-03-31" });
  });

  it("tells versions before the calendar from those after it", () => {
    assert.deepEqual(versionSupport(3, TODAY, true), { status: "ended" });
    assert.deepEqual(versionSupport(99, TODAY, false), { status: "newer-than-calendar" });
  });

  it("lists exactly the versions that it calls supported", () => {
    const date = fc.date({ min: new Date("2025-01-01"), max: new Date("2029-01-01"), noInvalidDate: true });
    holds(
      fc.property(date, fc.integer({ min: 25, max: 40 }), fc.boolean(), (time, minor, longTerm) => {
        const day = time.toISOString().slice(0, 10);
        assert.equal(
          supportedVersions(day, longTerm).includes(`1.${minor}`),
          versionSupport(minor, day, longTerm).status === "supported",
        );
      }),
    );
  });
});
