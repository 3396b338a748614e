import { existsSync, lstatSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { name } from "../../package.json";
import { CannotRun, printJson } from "../outcome";
import { readUserFile } from "../read-file";
import { installSteps, type Manifest, startingFiles } from "./files";

const MAX_MANIFEST_MIB = 1;

type Dependencies = Record<string, string | undefined> | undefined;

function readManifest(file: string): Manifest | undefined {
  if (!existsSync(file)) return undefined;
  const text = readUserFile(file, MAX_MANIFEST_MIB);
  try {
    const parsed = JSON.parse(text) as { type?: string; dependencies: Dependencies; devDependencies: Dependencies };
    return {
      isModule: parsed.type === "module",
      source: parsed.dependencies?.[name] ?? parsed.devDependencies?.[name],
    };
  } catch (error) {
    throw new CannotRun(`cannot read ${file}: ${(error as Error).message}`);
  }
}

/** Writes a file unless something has its name, and says whether it did. */
function create(file: string, content: string | Buffer): boolean {
  try {
    if (lstatSync(file, { throwIfNoEntry: false })) return false;
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, content, { flag: "wx" });
    return true;
  } catch (error) {
    throw new CannotRun(`cannot write ${file}: ${(error as Error).message}`);
  }
}

export async function runInit(folder: string, { json }: { json?: boolean }): Promise<void> {
  const manifest = readManifest(path.join(folder, "package.json"));
  const files = await startingFiles(manifest);
  const paths = [...files.keys()].sort();
  const created = paths.filter((file) => create(path.join(folder, file), files.get(file) ?? ""));
  const kept = paths.filter((file) => !created.includes(file));
  const next = [
    ...installSteps(manifest),
    "Put your own region and address in stacks/Pulumi.dev.yaml. The IDs in the other stack files are examples.",
    "Run `npx aks-platform plan stacks/Pulumi.dev.yaml`.",
  ];
  const lines = [
    ...created.map((file) => `created  ${file}`),
    ...kept.map((file) => `kept     ${file}`),
    `\nNext${folder === "." ? "" : `, in ${folder}`}:`,
    ...next.map((step, index) => `  ${index + 1}. ${step}`),
  ];
  if (json) printJson({ ok: true, errors: [], created, kept, next });
  else console.log(lines.join("\n"));
}
