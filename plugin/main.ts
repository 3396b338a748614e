import * as pulumi from "@pulumi/pulumi";
import { construct } from "./construct";
import schema from "./schema.gen.json";

/** An Output is checked when it resolves, outside `construct`. The SDK's server would print that error's stack. */
function hideStack(error: unknown): void {
  if (pulumi.RunError.isInstance(error)) error.stack = error.message;
}
process.prependListener("uncaughtException", hideStack);
process.prependListener("unhandledRejection", hideStack);

void pulumi.provider.main(
  { version: schema.version, schema: JSON.stringify(schema), construct },
  process.argv.slice(2),
);
