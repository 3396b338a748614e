import type { Size } from "../../services/sizing";
import type { PlatformSettings } from "../platform";
import { at, type Path, type Problems, runChecks, valueAt } from "../problems";

const MIN_MEMORY_MIB = 16;

function* overrideProblems(platform: PlatformSettings, service: Path): Problems {
  const path = [...service, "resourceOverrides"];
  const overrides = (valueAt(platform, path) ?? {}) as Record<string, Partial<Size>>;
  for (const [container, { cpu = 0, cpuLimit = Infinity, memory = Infinity }] of Object.entries(overrides)) {
    yield* at([...path, container, "cpuLimit"], cpuLimit < cpu && `must be at least the request, cpu: ${cpu}`);
    const inGiB = `is in MiB, and no container starts in ${memory}. For ${memory} GiB, write ${memory * 1024}`;
    yield* at([...path, container, "memory"], memory < MIN_MEMORY_MIB && inGiB);
  }
}

function everyOverrideProblems(platform: PlatformSettings): Problems {
  const services = [
    ...Object.keys(platform.coreServicesConfig).map((name) => ["coreServicesConfig", name]),
    ["addons", "istio"],
  ];
  return runChecks(services.map((service) => () => overrideProblems(platform, service)));
}

function chartSourceProblems({ charts }: PlatformSettings): Problems {
  return at(["charts", "folder"], charts.folder && charts.repository && "cannot go with repository. Keep one of them");
}

export const SERVICE_BASE_CHECKS = [everyOverrideProblems, chartSourceProblems];
