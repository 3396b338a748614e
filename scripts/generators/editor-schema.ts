import type { z } from "zod";
import { type Shape, shapeOf } from "../../components/settings/shape";
import { shownDefault } from "./args";

const SECURE_VALUE = {
  type: "object",
  properties: { secure: { type: "string" } },
  required: ["secure"],
  additionalProperties: false,
};

/** Editors steer towards the clean spelling. The components take more forms than this does. */
function constraints(shape: Shape): object {
  switch (shape.kind) {
    case "text":
      return { type: ["string", "number", "boolean"] };
    case "integer":
    case "decimal":
      return { type: shape.kind === "integer" ? "integer" : "number", minimum: shape.min, maximum: shape.max };
    case "flag":
      return { type: "boolean" };
    case "choice":
      return { enum: shape.values };
    case "block": {
      const fields = Object.entries(shape.fields);
      return {
        type: "enabled" in shape.fields ? ["object", "boolean"] : "object",
        properties: Object.fromEntries(fields.map(([name, field]) => [name, jsonSchema(field)])),
        required: fields.filter(([, field]) => shapeOf(field).required).map(([name]) => name),
        additionalProperties: false,
      };
    }
    case "map":
      return { type: "object", additionalProperties: jsonSchema(shape.item) };
    case "list":
      return { type: "array", items: jsonSchema(shape.item) };
    case "passthrough":
      return { type: "object" };
    case "input":
      return shape.secret ? SECURE_VALUE : { type: "string" };
  }
}

function jsonSchema(schema: z.ZodType): object {
  const shape = shapeOf(schema);
  return {
    description: shape.description,
    ...constraints(shape),
    ...(shownDefault(shape) && { default: shape.default }),
  };
}

/** The JSON Schema of a stack file, for editors. */
export function editorSchema(platform: z.ZodType): string {
  const schema = {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "A pulumi-aks-platform stack file",
    type: "object",
    properties: { config: { type: "object", properties: { "aks:platform": jsonSchema(platform) } } },
  };
  return `${JSON.stringify(schema, undefined, 2)}\n`;
}
