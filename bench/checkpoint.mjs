// What the hook adds to a command that may write, beside git's own look at the same checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { hookBinary, hubwardBinary } from "../tests/e2e/support/environment.mjs";
import { findProgram } from "../tests/e2e/support/shims.mjs";
import { Bench, milliseconds, TRUE } from "./hook-runs.mjs";
import { median } from "./report.mjs";

export const title = "the hook before a command that may write";

const SIZES = [1000, 80_000];
const ROUNDS = 21;
const EDITS = 1000;
const CHANGED = 10;
const MODULES = 5000;
const COMMANDS = ["make clean", "git reset --hard && git clean -fdx"];

const sourceAt = (n) => `src/${Math.floor(n / 20)}/${n}.c`;
const textOf = (seed) => `int value_${seed} = ${seed};\n`.repeat(200);

async function furnish({ project }, files) {
  const write = (path, text) => {
    mkdirSync(dirname(join(project.path, path)), { recursive: true });
    writeFileSync(join(project.path, path), text);
  };
  const change = (count, word) => {
    for (let n = 0; n < count; ++n) write(sourceAt(n), textOf(`${word}${n}`));
  };
  const git = (...args) =>
    project.run([
      "-c",
      "user.name=bench",
      "-c",
      "user.email=bench@example.test",
      "-c",
      "gc.auto=0",
      ...args,
    ]);
  const commit = (count, word) => {
    change(count, word);
    git("add", ".");
    git("commit", "--quiet", "-m", word);
  };
  write(".gitignore", ".env\nnode_modules/\n");
  commit(files, "first");
  git("update-ref", "refs/remotes/origin/main", "HEAD");
  git("checkout", "--quiet", "-b", "topic");
  commit(CHANGED, "topic");
  git("checkout", "--quiet", "-");
  commit(CHANGED, "second");
  change(CHANGED, "work");
  for (let n = 0; n < CHANGED; ++n) write(`notes/${n}.txt`, textOf(n));
  for (let n = 0; n < MODULES; ++n) write(`node_modules/${n % 100}/${n}.js`, "\n");
  write(".env", "KEY=value\n");
  // git reads each file again that is no older than the index.
  await setTimeout(1100);
  git("update-index", "-q", "--refresh", "--force-write-index");
  git("add", sourceAt(0), sourceAt(1), sourceAt(2));
}

function storedBytes({ options }) {
  const folder = join(options.env.XDG_STATE_HOME, "hubward");
  return Number.parseInt(execFileSync("du", ["-sk", folder], { encoding: "utf8" })) * 1024;
}

function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Each of `count` commands appends a line to a file. Gives the median time of both its hooks. */
function edit(bench, count, files) {
  const hook = (hook_event_name, command) => {
    const input = JSON.stringify({
      session_id: "bench",
      cwd: bench.options.cwd,
      hook_event_name,
      tool_name: "Bash",
      tool_input: { command },
    });
    const output = execFileSync(hookBinary(), ["--host", "claude"], { ...bench.options, input });
    assert.equal(output, "");
  };
  const times = [...Array(count).keys()].map((n) => {
    const before = timed(() => hook("PreToolUse", `python3 edit.py ${n}`));
    appendFileSync(join(bench.project.path, sourceAt((n * 7) % files)), `// Edit ${n}\n`);
    return before + timed(() => hook("PostToolUse", `python3 edit.py ${n}`));
  });
  const listed = execFileSync(hubwardBinary(), ["undo", "--json"], bench.options);
  assert.equal(JSON.parse(listed).length, count, "not each command was recorded");
  return median(times);
}

const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;

export async function run(scratch) {
  const hooks = [];
  const stores = [];
  for (const files of SIZES) {
    const bench = new Bench(join(scratch, `${files}`));
    await furnish(bench, files);
    const first = timed(() => execFileSync(hubwardBinary(), ["checkpoint"], bench.options));
    const hook = (command) => bench.job([hookBinary(), "--host", "claude"], command);
    const row = (name, job, beside, other) => {
      const [ours, theirs] = bench.time(ROUNDS, [job, other]);
      hooks.push([
        `${files} files: ${name}`,
        milliseconds(ours),
        beside,
        milliseconds(theirs),
        (ours / theirs).toFixed(2),
      ]);
    };
    const status = bench.job([findProgram("git"), "status", "--short"], "", { prints: /notes/ });
    for (const command of COMMANDS) row(command, hook(command), "git status", status);
    row("git diff", hook("git diff"), "true", bench.job([TRUE], ""));

    const start = storedBytes(bench);
    const count = files === SIZES[0] ? EDITS : ROUNDS;
    const each = edit(bench, count, files);
    stores.push([
      `${files} files`,
      milliseconds(first),
      megabytes(start),
      `${count}`,
      milliseconds(each),
      megabytes(storedBytes(bench) - start),
    ]);
  }
  return [
    {
      header: ["", "hubward-hook", "beside", "its time", "ratio"],
      rows: hooks,
      note:
        `Unchanged, generated checkouts with ${CHANGED} changed files, 3 of them staged, ${CHANGED} ` +
        `untracked ones, a .env and ${MODULES} in node_modules. Medians of ${ROUNDS}.`,
    },
    {
      header: ["", "first checkpoint", "its space", "edits", "both hooks of one", "space of all"],
      rows: stores,
      note: "Each edit is a command that appends a line to a file. The space includes the audit log.",
    },
  ];
}
