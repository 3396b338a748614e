// `yaml.v2.ConfigFile`: a component that the provider builds, by registering each object of a manifest as its child.
import { existsSync } from "node:fs";
import path from "node:path";
import { credentials } from "@grpc/grpc-js";
import { ConstructResponse, type ConstructRequest } from "@pulumi/pulumi/proto/provider_pb";
import { ResourceMonitorClient } from "@pulumi/pulumi/proto/resource_grpc_pb";
import { RegisterResourceRequest } from "@pulumi/pulumi/proto/resource_pb";
import { readManifests, type KubeObject } from "../kube-client";
import { toStruct, UNKNOWN } from "../providers/properties";
import { inApplyOrder, type ChartSources } from "./charts";

const CONFIG_FILE = "kubernetes:yaml/v2:ConfigFile";

/** Nothing is downloaded: a release asset is looked for among the charts, and else its project's CRDs stand for it. */
function objectsOf(file: string, { chartsDir, dataDir }: ChartSources, projectFolder: string): KubeObject[] {
  if (file === UNKNOWN) return [];
  if (!/^https?:/.test(file)) return readManifests(path.resolve(projectFolder, file));
  const [, owner, repository = "", asset = ""] = /([^/]+)\/([^/]+)\/releases\/download\/[^/]+\/(.+)$/.exec(file) ?? [];
  if (!owner) return [];
  const folder = owner === "kyma-project" ? `kyma-${repository}` : repository;
  const copies = [
    chartsDir && path.join(chartsDir, folder, asset),
    dataDir && path.join(dataDir, "charts", folder, "crds"),
  ];
  const copy = copies.find((candidate) => candidate && existsSync(candidate));
  return copy ? readManifests(copy) : [];
}

export async function constructConfigFile(request: ConstructRequest, sources: ChartSources, projectFolder: string) {
  if (request.getType() !== CONFIG_FILE) throw new Error(`The sandbox has no ${request.getType()}`);
  const { file, resourcePrefix } = request.getInputs()?.toJavaScript() as { file: string; resourcePrefix?: string };
  const objects = objectsOf(file, sources, projectFolder);
  const monitor = new ResourceMonitorClient(request.getMonitorendpoint(), credentials.createInsecure());
  const register = (type: string, name: string, parent: string, dependencies: string[], object?: KubeObject) => {
    const registration = new RegisterResourceRequest()
      .setType(type)
      .setName(name)
      .setParent(parent)
      .setCustom(object !== undefined)
      .setObject(toStruct(object ?? {}))
      .setProvider((object && request.getProvidersMap().get("kubernetes")) ?? "")
      .setDependenciesList(dependencies)
      .setProtect(request.getProtect() ?? false)
      .setRetainondelete(request.getRetainondelete() ?? false)
      .setDeletedwith(request.getDeletedwith());
    return new Promise<string>((resolve, reject) => {
      monitor.registerResource(registration, (error, response) => (error ? reject(error) : resolve(response.getUrn())));
    });
  };
  try {
    let waitFor = request.getDependenciesList();
    const urn = await register(CONFIG_FILE, request.getName(), request.getParent(), waitFor);
    for (const batch of inApplyOrder(objects)) {
      const children = batch.map((object) => {
        const { apiVersion, kind, metadata } = object;
        const type = `kubernetes:${apiVersion.includes("/") ? "" : "core/"}${apiVersion}:${kind}`;
        const name = [metadata.namespace ?? [], metadata.name].flat().join("/");
        return register(type, `${resourcePrefix ?? request.getName()}:${name}`, urn, waitFor, object);
      });
      waitFor = [...waitFor, ...(await Promise.all(children))];
    }
    return new ConstructResponse().setUrn(urn).setState(toStruct({ resources: [] }));
  } finally {
    monitor.close();
  }
}
