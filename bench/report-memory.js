// Preloaded into a timed process: writes its peak resident size, in KiB, to descriptor 3.
process.on("exit", () => require("node:fs").writeSync(3, String(process.resourceUsage().maxRSS)));
