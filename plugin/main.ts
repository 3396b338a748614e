import * as pulumi from "@pulumi/pulumi";
import { construct } from "./construct";
import schema from "./schema.gen.json";

void pulumi.provider.main(
  { version: schema.version, schema: JSON.stringify(schema), construct },
  process.argv.slice(2),
);
