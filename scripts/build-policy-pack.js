// Makes dist/policies/ a pack that stands alone, because `pulumi policy publish` packs only its own folder.
const fs = require("node:fs");
const path = require("node:path");

const root = path.join(__dirname, "..");
const source = path.join(root, "policies");
const target = path.join(root, "dist", "policies");

/** The engine starts a pack through these, so they stay outside the bundle, at the versions that it was tested with. */
const sdks = ["@pulumi/policy", "@pulumi/pulumi"];

/** @param {string} folder */
function readManifest(folder) {
  const manifest = /** @type {unknown} */ (JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8")));
  return /** @type {{ version: string }} */ (manifest);
}

function buildPolicyPack() {
  require("esbuild").buildSync({
    absWorkingDir: root,
    entryPoints: ["policies/pack.ts"],
    outfile: path.join(target, "index.js"),
    bundle: true,
    external: sdks,
    preserveSymlinks: true,
    platform: "node",
    target: "node20",
    logLevel: "warning",
  });
  const versions = sdks.map((sdk) => [
    sdk,
    readManifest(path.join(root, "node_modules", sdk)).version.replace("v", ""),
  ]);
  const manifest = {
    ...readManifest(source),
    version: readManifest(root).version,
    main: "index.js",
    dependencies: /** @type {unknown} */ (Object.fromEntries(versions)),
  };
  fs.writeFileSync(path.join(target, "package.json"), `${JSON.stringify(manifest, undefined, 2)}\n`);
  fs.copyFileSync(path.join(source, "PulumiPolicy.yaml"), path.join(target, "PulumiPolicy.yaml"));
  fs.cpSync(path.join(source, "profiles"), path.join(target, "profiles"), { recursive: true });
  fs.copyFileSync(path.join(root, "LICENSE"), path.join(target, "LICENSE"));
}

module.exports = { buildPolicyPack };
