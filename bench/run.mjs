// `node bench/run.mjs [NAME…]` runs the named benchmarks, or all of them. A benchmark is a module
// with a `title` and a `run(scratchFolder)` that resolves to `{header, rows, note}`, or to several.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as agents from "./agent-commands.mjs";
import * as calls from "./calls.mjs";
import * as checkpoint from "./checkpoint.mjs";
import * as webConsole from "./console.mjs";
import * as gateway from "./gateway.mjs";
import * as hook from "./hook.mjs";
import * as http from "./http.mjs";
import { describeMachine, formatTable } from "./report.mjs";
import * as sandbox from "./sandbox.mjs";
import * as search from "./search.mjs";
import * as startup from "./startup.mjs";
import * as tokens from "./tokens.mjs";
import * as watch from "./watch.mjs";

const BENCHMARKS = {
  startup,
  calls,
  tokens,
  hook,
  agents,
  checkpoint,
  gateway,
  sandbox,
  http,
  watch,
  search,
  console: webConsole,
};

const known = Object.keys(BENCHMARKS);
const names = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = names.find((name) => !known.includes(name));
if (unknown) {
  console.error(`no benchmark is called ${unknown}; choose from: ${known.join(", ")}`);
  process.exit(2);
}

console.log(describeMachine());
for (const name of names) {
  const scratch = mkdtempSync(join(tmpdir(), "hubward-bench-"));
  try {
    console.log(`\n${name}: ${BENCHMARKS[name].title}`);
    for (const { header, rows, note } of [await BENCHMARKS[name].run(scratch)].flat()) {
      console.log(`\n${formatTable(header, rows)}\n\n${note}`);
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
