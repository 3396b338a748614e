// Pulumi starts here. The program is program.ts, compiled; a stale build is made again first.
require("../scripts/build.js").ensureBuilt();
module.exports = /** @type {unknown} */ (require(`${__dirname}/../dist/stacks/program.js`));
