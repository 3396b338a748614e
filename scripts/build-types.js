// Writes the library's declarations as one file, which holds only what its exports refer to.
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { rollup } = require("rollup");
const { dts } = require("rollup-plugin-dts");

const root = path.join(__dirname, "..");
const emitted = path.join(root, "dist/types");

async function buildTypes() {
  // Every install from git runs this, and `npm run typecheck` does the checking.
  const tsc = [require.resolve("typescript/bin/tsc"), "-p", "tsconfig.build.json", "--noCheck", "--outDir", emitted];
  execFileSync(process.execPath, tsc, { cwd: root, stdio: "inherit" });
  const bundle = await rollup({
    input: path.join(emitted, "components/index.d.ts"),
    external: (id) => !id.startsWith(".") && !path.isAbsolute(id),
    treeshake: { moduleSideEffects: false },
    plugins: [dts()],
  });
  await bundle.write({ file: path.join(root, "dist/components/index.d.ts") });
  fs.rmSync(emitted, { recursive: true });
}

void buildTypes();
