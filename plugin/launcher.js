// In a checkout, the plugin starts here. Pulumi runs `npm install` in this folder and no build step, so `postinstall`
// installs the repository's dependencies, and a missing or stale build is made now.
require("../scripts/build.js").ensureBuilt();
require(`${__dirname}/../dist/plugin/index.js`);
