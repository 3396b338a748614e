import type { AuditedFile } from "./run";

const FINDINGS_IN_A_WRITE = 1000;

/** One finding a line, written in batches: a large estate has a hundred thousand. */
export function printJsonReport(audited: readonly AuditedFile[], ok: boolean): void {
  const quoted = new Map<unknown, string>();
  const quote = (value: unknown) => {
    let json = quoted.get(value);
    if (json === undefined) quoted.set(value, (json = JSON.stringify(value ?? null)));
    return json;
  };
  process.stdout.write(`{"ok":${ok},"findings":[`);
  let separator = "\n";
  for (const { file, findings } of audited) {
    for (let start = 0; start < findings.length; start += FINDINGS_IN_A_WRITE) {
      let batch = "";
      for (const one of findings.slice(start, start + FINDINGS_IN_A_WRITE)) {
        batch +=
          `${separator}{"policy":${quote(one.policy)},"peers":${quote(one.peers)},"file":${quote(file)},` +
          `"resource":${quote(one.resource)},"cluster":${quote(one.cluster)},"pool":${quote(one.pool)},` +
          `"verdict":"${one.verdict}","level":"${one.level}","message":${quote(one.message)}}`;
        separator = ",\n";
      }
      process.stdout.write(batch);
    }
  }
  process.stdout.write("\n]}\n");
}
