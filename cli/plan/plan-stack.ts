import path from "node:path";
import { Platform } from "../../components/platform";
import { platformDefinition } from "../../components/settings/definitions";
import type { PlatformSettings } from "../../components/settings/platform";
import { formatPath, SettingsError } from "../../components/settings/problems";
import { alreadyRead, readSettings, stillEncrypted } from "../../components/settings/read";
import { parseStackFile, type StackFile } from "../../components/stack-file/stack-file";
import { MAX_STACK_FILE_MIB, YamlError } from "../../components/stack-file/yaml-tree";
import { CannotRun } from "../outcome";
import { readUserFile } from "../read-file";
import { recordResources } from "./record";
import type { PlannedResource } from "./resource";

export interface FileError {
  /** Dotted, from the settings' root. */
  path: string;
  message: string;
  line?: number;
}

export interface StackPlan {
  errors: FileError[];
  /** Absent, with no resources, when there are errors. */
  settings?: PlatformSettings;
  resources: PlannedResource[];
}

export function stackNameOf(file: string): string {
  return /^Pulumi\.(.+)\.ya?ml$/.exec(path.basename(file))?.[1] ?? "plan";
}

export function readStackFile(file: string): string {
  return readUserFile(file, MAX_STACK_FILE_MIB);
}

function parse(file: string, text: string): StackFile {
  try {
    return parseStackFile(text, stillEncrypted);
  } catch (error) {
    if (error instanceof YamlError) throw new CannotRun(`cannot read ${file}:${error.line}: ${error.message}`);
    throw error;
  }
}

/**
 * Runs the program of stacks/ on a stack file's text.
 * @param file Names the text in messages.
 * @throws CannotRun when the text is not YAML.
 */
export async function planStack(file: string, text: string, stack = stackNameOf(file)): Promise<StackPlan> {
  const stackFile = parse(file, text);
  if (stackFile.settings === undefined) {
    return {
      errors: [
        { path: "", message: "the file has no settings. Put them under `config:`, then `aks:platform:`", line: 1 },
      ],
      resources: [],
    };
  }
  try {
    const settings = alreadyRead(readSettings(platformDefinition, stackFile.settings, stackFile.problems));
    return { errors: [], settings, resources: await recordResources(stack, () => new Platform("platform", settings)) };
  } catch (error) {
    if (!(error instanceof SettingsError)) throw error;
    const errors = error.problems.map((it) => ({
      path: formatPath(it.path),
      message: it.message,
      line: stackFile.lineOf(it.path),
    }));
    return { errors: errors.sort((a, b) => a.line - b.line), resources: [] };
  }
}
