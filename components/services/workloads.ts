// Every pod that the system nodes must hold.
import { addonWorkloads } from "../addons/sizes";
import type { PlatformSettings } from "../settings/platform";
import { baseWorkloads } from "./base-workloads";
import { loggingWorkloads } from "./logging/sizes";
import { monitoringWorkloads } from "./monitoring/sizes";
import { size, type Workload } from "./sizing";

function pods(name: string, replicas: Workload["replicas"], cpu: number, memory: number): Workload {
  return { name, replicas, containers: [size(cpu, memory)] };
}

/** Allowances, since Microsoft does not publish these pods' requests, and changes them from release to release. */
export function aksWorkloads({ features, storage, containerInsights }: PlatformSettings): Workload[] {
  const onEachNode = (name: string, cpu: number, memory: number) => pods(name, "each-node", cpu, memory);
  const all = [
    onEachNode("network agent", 100, 250),
    onEachNode("service proxy", 100, 50),
    onEachNode("ip-masq-agent", 50, 50),
    onEachNode("cloud-node-manager", 50, 50),
    onEachNode("disk driver", 30, 60),
    pods("coredns", 2, 100, 70),
    pods("coredns-autoscaler", 1, 20, 10),
    pods("konnectivity", 3, 20, 20),
    pods("metrics-server", 2, 160, 140),
    pods("network operator", 2, 20, 50),
    pods("workload identity webhook", 2, 100, 20),
    storage.file.enabled && onEachNode("file driver", 30, 60),
    storage.blob.enabled && onEachNode("blob driver", 30, 60),
    containerInsights.enabled && onEachNode("Container Insights", 170, 600),
    containerInsights.enabled && pods("Container Insights inventory", 1, 170, 300),
    features.keyVaultSecrets && onEachNode("Key Vault driver", 120, 240),
    features.defender.enabled && onEachNode("Defender", 90, 130),
    features.azurePolicy && pods("Azure Policy", 5, 80, 180),
    features.keda && pods("KEDA", 6, 100, 100),
    features.vpa && pods("Vertical Pod Autoscaler", 4, 50, 250),
    features.imageCleaner && pods("image cleaner", 1, 10, 50),
  ];
  return all.filter((workload) => typeof workload === "object");
}

export function coreWorkloads(settings: PlatformSettings): Workload[] {
  return [baseWorkloads, loggingWorkloads, monitoringWorkloads, addonWorkloads].flatMap((workloadsOf) =>
    workloadsOf(settings),
  );
}
