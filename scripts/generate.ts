import { writeFileSync } from "node:fs";
import path from "node:path";
import { GENERATED_FILES } from "./generated-files";

for (const [file, content] of Object.entries(GENERATED_FILES))
  writeFileSync(path.join(__dirname, "..", file), content());
