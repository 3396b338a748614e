// `--policy-pack policies` starts here. The pack is pack.ts, compiled; a stale build is made again first.
require("../scripts/build.js").ensureBuilt();
require(`${__dirname}/../dist/policies/index.js`);
