import type { Finding } from "../../policies/judge";
import { memoize } from "../../policies/memoize";
import { isUnresolved } from "./arm-scope";
import type { AuditedFile } from "./run";

const BATCH_LENGTH = 64 * 1024;

/**
 * One finding a line. A large estate has a hundred thousand, made of a few thousand different pieces, so each piece is
 * encoded once: `JSON.stringify` on the whole takes longer than the rules do.
 */
export function printJsonReport(audited: readonly AuditedFile[], ok: boolean): void {
  const quote = memoize((value: unknown) => JSON.stringify(value ?? null));
  const startOfRule = (file: string, { policy, peers, level }: Finding) =>
    JSON.stringify({ file, policy, peers, level }).slice(0, -1);
  const place = memoize((resource: string) =>
    memoize((cluster: string | undefined) => `,"resource":${quote(resource)},"cluster":${quote(cluster)},"pool":`),
  );
  const ending = memoize((verdict: string) =>
    memoize((message: string) => `,${JSON.stringify({ verdict, message }).slice(1)}`),
  );
  let batch = `{"ok":${ok},"findings":[`;
  let separator = "\n";
  for (const { file, findings } of audited) {
    let [policy, start] = ["", ""];
    for (const finding of findings) {
      if (finding.policy !== policy) [policy, start] = [finding.policy, startOfRule(file, finding)];
      const resource = isUnresolved(finding.urn) ? finding.resource : finding.urn;
      batch += separator + start + place(resource)(finding.cluster) + quote(finding.pool);
      batch += ending(finding.verdict)(finding.message);
      separator = ",\n";
      if (batch.length < BATCH_LENGTH) continue;
      process.stdout.write(batch);
      batch = "";
    }
  }
  process.stdout.write(`${batch}\n]}\n`);
}
