import { setFlagsFromString } from "node:v8";
import { activeRules, sharedSettings } from "../../policies/config";
import { blocks, type Finding, judge } from "../../policies/judge";
import { isObject, type Json, property } from "../../policies/model/fields";
import { CannotRun, printJson, setExitStatus } from "../outcome";
import { loadPackConfig } from "../policy-options";
import { readUserFile } from "../read-file";
import { parseJson, readJsonFile } from "../read-json";
import type { AuditOptions } from "./command";
import { readEstate } from "./read-estate";
import { printJsonReport } from "./report-json";
import { toSarif } from "./report-sarif";
import { toText } from "./report-text";

const FILE_LIMIT_MIB = 256;

export interface AuditedFile {
  file: string;
  text: string;
  findings: Finding[];
}

function readParameters(file: string | undefined): Json {
  if (file === undefined) return {};
  const document = readJsonFile(file, 4);
  const parameters = isObject(document) ? property(document, "parameters") : undefined;
  if (!isObject(parameters)) throw new CannotRun(`${file} is not an ARM parameter file: it has no "parameters" object`);
  return parameters;
}

export function auditFiles(files: readonly string[], options: AuditOptions): AuditedFile[] {
  const config = loadPackConfig(options);
  const rules = activeRules(config, "advisory");
  const { today = options.today, exemptions } = sharedSettings(config);
  const parameters = readParameters(options.parameters);
  return files.map((file) => {
    const text = readUserFile(file, FILE_LIMIT_MIB);
    const estate = readEstate(parseJson(text, file), file, parameters);
    return { file, text, findings: judge(estate, rules, { today, exemptions }) };
  });
}

export function runAudit(files: readonly string[], options: AuditOptions): void {
  // Each rule is hot for a few milliseconds. Inlining into them all adds half to the CPU time and saves none.
  setFlagsFromString("--no-turbo-inlining");
  const audited = auditFiles(files, options);
  const stops = (finding: Finding) =>
    blocks(finding) || (options.strict === true && finding.verdict === "undecided" && finding.level === "mandatory");
  const ok = !audited.some(({ findings }) => findings.some(stops));
  if (options.json) printJsonReport(audited, ok);
  else if (options.sarif) printJson(toSarif(audited));
  else process.stdout.write(toText(audited, ok));
  setExitStatus(ok);
}
