import type { Size } from "../../services/sizing";
import type { PlatformSettings } from "../platform";
import { at, type Path, type Problems, runChecks, valueAt } from "../problems";

function* overrideProblems(platform: PlatformSettings, service: Path): Problems {
  const path = [...service, "resourceOverrides"];
  const overrides = (valueAt(platform, path) ?? {}) as Record<string, Partial<Size>>;
  for (const [container, { cpu = 0, cpuLimit = Infinity }] of Object.entries(overrides)) {
    yield* at([...path, container, "cpuLimit"], cpuLimit < cpu && `must be at least the request, cpu: ${cpu}`);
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
