// What the hook adds to a command that discards work, beside git's own look at the same checkout.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { hookBinary } from "../tests/e2e/support/environment.mjs";
import { findProgram } from "../tests/e2e/support/shims.mjs";
import { Bench, milliseconds, WARM_UP_ROUNDS } from "./hook-runs.mjs";

export const title = "the hook before a command that discards work";

const SIZES = { small: 200, large: 80_000 };
const ROUNDS = 15;
const CHANGED = 10;
const MODULES = 5000;
const COMMANDS = [
  "git checkout -- src/0/0.c",
  "git reset --hard",
  "git reset --hard HEAD~1",
  "git clean -fdx",
  "git reset --hard && git clean -fd",
  "git branch -D topic",
];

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

function newestSnapshotBytes({ options }) {
  const folder = join(options.env.XDG_STATE_HOME, "hubward/snapshots");
  const age = (path) => -statSync(path).mtimeMs;
  const all = readdirSync(folder).map((id) => join(folder, id));
  const [newest] = all.sort((a, b) => age(a) - age(b));
  return readdirSync(newest).reduce((sum, name) => sum + statSync(join(newest, name)).size, 0);
}

export async function run(scratch) {
  const rows = [];
  for (const [name, files] of Object.entries(SIZES)) {
    const bench = new Bench(join(scratch, name));
    await furnish(bench, files);
    const status = bench.job([findProgram("git"), "status", "--short"], "", { prints: /notes/ });
    for (const command of COMMANDS) {
      const job = bench.job([hookBinary(), "--host", "claude"], command);
      const logged = bench.loggedLines();
      const [ours, other] = bench.time(ROUNDS, [job, status]);
      assert.equal(bench.loggedLines() - logged, WARM_UP_ROUNDS + ROUNDS, "not each run saved");
      const size = `${Math.ceil(newestSnapshotBytes(bench) / 1024)} KiB`;
      rows.push([
        `${name}: ${command}`,
        milliseconds(ours),
        milliseconds(other),
        (ours / other).toFixed(2),
        size,
      ]);
    }
  }
  return {
    header: ["", "hubward-hook", "git status", "ratio", "snapshot"],
    rows,
    note:
      `Generated checkouts of ${SIZES.small} and ${SIZES.large} files, with ${CHANGED} changed, 3 of ` +
      `them staged, ${CHANGED} untracked, a .env and ${MODULES} in node_modules. Medians of ${ROUNDS}.`,
  };
}
