// Finds the resources in what ARM and `az` write: one resource, a list of them, or a template.
import { Fields, isObject, type Json, property } from "../../policies/model/fields";
import type { Resource } from "../../policies/model/resource";
import { type Declaration, kindOfType, toResource } from "./arm-resource";
import { Evaluation, Scope } from "./arm-scope";

const CLUSTER_TYPE = "Microsoft.ContainerService/managedClusters";

interface Place {
  scope: Scope;
  /** The template's scope, as an ID. An export has none. */
  target?: string;
  parent?: Declaration;
}

function text(object: Json, key: string): string | undefined {
  const value = property(object, key);
  return typeof value === "string" ? value : undefined;
}

/** A template in language version 2.0 keeps its resources in an object. */
function objectsIn(collection: unknown): Json[] {
  return (isObject(collection) || Array.isArray(collection) ? Object.values(collection) : []).filter(isObject);
}

function isTemplate(object: Json): boolean {
  return property(object, "contentVersion") !== undefined || /deploymentTemplate/i.test(text(object, "$schema") ?? "");
}

function* inTemplate(template: Json, scope: Scope): Generator<Declaration> {
  const isAboveGroups = /(subscription|managementGroup|tenant)DeploymentTemplate/i.test(
    text(template, "$schema") ?? "",
  );
  const target = isAboveGroups ? "/subscriptions/-" : "/subscriptions/-/resourceGroups/-";
  for (const resource of objectsIn(property(template, "resources"))) yield* inResource(resource, { scope, target });
}

/** Bicep compiles each module to one of these. */
function* inDeployment(deployment: Json, scope: Scope): Generator<Declaration> {
  const properties = new Fields(property(deployment, "properties"));
  const template = properties.peek("template");
  if (!isObject(template)) return;
  const hasOwnScope =
    properties.known("expressionEvaluationOptions.scope")?.toLowerCase() === "inner" || "languageVersion" in template;
  const given = () => scope.resolve(properties.peek("parameters"));
  yield* inTemplate(template, hasOwnScope ? new Scope(scope.evaluation, template, given()) : scope);
}

/** Its own type and name, with its parent's before them where it is nested and leaves them out. */
function identify(source: Json, { scope, parent }: Place): Pick<Declaration, "type" | "names"> {
  const typeInId = /.*\/providers\/([^/]+\/[^/]+)\/[^/]+(\/[^/]+)?/i
    .exec(text(source, "id") ?? "")
    ?.slice(1)
    .join("");
  const guessed = typeInId ?? (property(source, "agentPoolProfiles") === undefined ? "" : CLUSTER_TYPE);
  const stated = text(source, "type") ?? text(source, "resourceType");
  const type = stated !== undefined && (parent !== undefined || stated.includes(".")) ? stated : guessed;
  const name = scope.resolve(text(source, "name"));
  const names = typeof name === "string" ? name.split("/") : [];
  if (!parent) return { type, names };
  const isShort = !type.includes(".");
  const lacksParent = isShort || (names.length === 1 && type.toLowerCase().startsWith(`${parent.type.toLowerCase()}/`));
  return { type: isShort ? `${parent.type}/${type}` : type, names: lacksParent ? [...parent.names, ...names] : names };
}

function* inResource(source: Json, place: Place): Generator<Declaration> {
  const loop = property(source, "copy");
  for (const scope of (isObject(loop) ? place.scope.turnsOf(loop, true) : undefined) ?? [place.scope]) {
    if (scope.resolve(property(source, "condition")) === false) continue;
    const declaration = { ...place, scope, source, ...identify(source, { ...place, scope }) };
    if (declaration.type.toLowerCase() === "microsoft.resources/deployments") yield* inDeployment(source, scope);
    else yield declaration;
    for (const child of objectsIn(property(source, "resources"))) {
      yield* inResource(child, { ...place, scope, parent: declaration });
    }
  }
}

function* inDocument(document: unknown, evaluation: Evaluation, parameters: Json): Generator<Declaration> {
  if (Array.isArray(document)) for (const item of document) yield* inDocument(item, evaluation, parameters);
  if (!isObject(document)) return;
  if (isTemplate(document)) {
    yield* inTemplate(document, new Scope(evaluation, document, parameters));
  } else if (["type", "id", "name"].some((key) => text(document, key) !== undefined)) {
    yield* inResource(document, { scope: new Scope(evaluation, {}, {}) });
  } else {
    // The envelopes of the REST API, Resource Graph and the portal's export.
    for (const key of ["value", "data", "resources", "template"]) {
      yield* inDocument(property(document, key), evaluation, parameters);
    }
  }
}

/** @param parameters The `parameters` of an ARM parameter file. */
export function fromArm(document: unknown, parameters: Json): Resource[] {
  const declarations = [...inDocument(document, new Evaluation(), parameters)];
  // `az aks show` prints a cluster and its pools, and is silent about whatever else belongs to it.
  const listsMore = declarations.some(({ type }) => !["cluster", "pool"].includes(kindOfType(type) ?? ""));
  const resources = declarations.flatMap((declaration) => toResource(declaration, listsMore) ?? []);
  // A child whose cluster's name cannot be worked out belongs to the file's cluster, if there is only one.
  const clusters = resources.filter(({ kind }) => kind === "cluster").map(({ urn }) => urn);
  if (clusters.length === 1) for (const resource of resources) resource.dependsOn = clusters;
  return resources;
}
