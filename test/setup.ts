import { ensureBuilt } from "../scripts/build.js";

// Tests of the command, the program and the pack run what is in dist/.
ensureBuilt();
