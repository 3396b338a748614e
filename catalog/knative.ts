// What the pinned Knative operator installs, from the manifests that it carries.
import { CHARTS } from "./charts";

export const KNATIVE_VERSION = CHARTS["knative-operator"].appVersion;

export interface KnativeWorkload {
  /** A Deployment's name, or a Job's `generateName`. */
  name: string;
  container: string;
  image: string;
  /** Its requests, in millicores and MiB. */
  cpu: number;
  memory: number;
  /** Its disruption budget, if it has one. */
  budget?: string;
}

const released = (path: string) => `gcr.io/knative-releases/knative.dev/${path}:v${KNATIVE_VERSION}`;

function workload(name: string, container: string, image: string, cpu: number, memory: number): KnativeWorkload {
  return { name, container, image, cpu, memory };
}

const serving = (name: string, cpu: number, memory: number) =>
  workload(name, name, released(`serving/cmd/${name}`), cpu, memory);

const budgeted = (own: KnativeWorkload): KnativeWorkload => ({ ...own, budget: `${own.name}-pdb` });

/** Serving's own, and those of each network layer. */
export const KNATIVE_DEPLOYMENTS = {
  serving: [
    budgeted(serving("activator", 300, 60)),
    serving("autoscaler", 100, 100),
    serving("autoscaler-hpa", 30, 40),
    serving("controller", 100, 100),
    budgeted(serving("webhook", 100, 100)),
  ],
  istio: [
    workload("net-istio-controller", "controller", released("net-istio/cmd/controller"), 30, 40),
    workload("net-istio-webhook", "webhook", released("net-istio/cmd/webhook"), 20, 20),
  ],
  kourier: [
    workload("net-kourier-controller", "controller", released("net-kourier/cmd/kourier"), 200, 200),
    budgeted(
      workload("3scale-kourier-gateway", "kourier-gateway", "docker.io/envoyproxy/envoy:v1.37-latest", 200, 200),
    ),
  ],
};

const MIGRATE_IMAGE = released("pkg/apiextensions/storageversion/cmd/migrate");

/** They run once after each installation or upgrade. */
export const KNATIVE_JOBS = [
  workload("storage-version-migration-serving-", "migrate", MIGRATE_IMAGE, 100, 100),
  workload("cleanup-serving-", "cleanup", released("serving/pkg/cleanup/cmd/cleanup"), 100, 100),
];

/** The sidecar of every Knative Service. */
export const KNATIVE_QUEUE_IMAGE = released("serving/cmd/queue");
