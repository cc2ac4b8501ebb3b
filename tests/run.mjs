// `npm test [-- FILE… --node-option=…]`: runs the tests, then searches all that they left for a
// token. HUBWARD_KEEP_SCRATCH=1 keeps the scratch root for a look afterwards.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { dirname, join } from "node:path";
import { CHECKOUT } from "./e2e/support/environment.mjs";
import { walk } from "./e2e/support/leaks.mjs";
import { Suite } from "./e2e/support/suite.mjs";

const TESTS = join(CHECKOUT, "tests");

// Node's runner takes no glob before version 21.
function allTestFiles() {
  const paths = Array.from(walk(TESTS), ({ path }) => path);
  return paths.filter((path) => path.endsWith(".test.mjs")).sort();
}

function runsHubward(path) {
  return path.startsWith(join(TESTS, "e2e/")) && dirname(path) !== join(TESTS, "e2e/support");
}

const args = process.argv.slice(2);
const options = args.filter((arg) => arg.startsWith("-"));
const chosen = args.filter((arg) => !arg.startsWith("-"));
const files = chosen.length > 0 ? chosen : allTestFiles();

const suite = new Suite();
const runner = spawn(process.execPath, ["--test", "--test-concurrency=2", ...options, ...files], {
  stdio: "inherit",
  env: { ...process.env, ...suite.env },
});
// Outlive an interruption, so that the scratch root is still removed.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => runner.kill(signal));
const [code] = await once(runner, "exit");

// A chosen few may well start no git, so only the whole suite has to leave records.
const isClean = suite.finish({ expectRecords: args.length === 0 && files.some(runsHubward) });
if (isClean) console.error("leak check: no token in any file, argv or output");
process.exitCode = code === 0 && isClean ? 0 : 1;
