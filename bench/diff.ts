import { type Benchmark, COMMAND, timeNode } from "./measure";
import { seededSettings, writeStack } from "./stacks";

export const benchDiff: Benchmark = ({ seed, folder }) =>
  [2, 30].flatMap((groups) => {
    const settings = seededSettings(seed, groups);
    const old = writeStack(folder, `old-${groups}`, settings);
    const everyGroup = Object.entries(settings.nodeGroups as Record<string, object>).map(
      ([name, group]) => [name, { ...group, maxPods: 50 }] as const,
    );
    const changes = {
      "one setting": { skuTier: "PREMIUM" },
      "three settings": { skuTier: "PREMIUM", tags: { environment: "bench" }, clusterVersion: "1.37" },
      "every group rotated": { nodeGroups: Object.fromEntries(everyGroup) },
    };
    return Object.entries(changes).map(([what, change]) => ({
      work: `diff, ${groups} groups, ${what}`,
      // Thirty groups cannot all rotate at once, which is a finding and not a failure.
      ...timeNode([COMMAND, "diff", "--markdown", old, writeStack(folder, "new", { ...settings, ...change })], {
        runs: 3,
        statuses: [0, 1],
      }),
    }));
  });
