// What an agent waits before a push, whose commits the hook reads.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Bench, milliseconds } from "./hook-runs.mjs";
import { formatTable } from "./report.mjs";

const ROUNDS = 51;
const FILES = 2000;
const COMMITS = 5;

const source = (seed) =>
  Array.from({ length: 200 }, (_, n) => `export const value${n} = compute(${seed}, ${n});\n`).join(
    "",
  );

/** A clone of o/r, on a branch that is a few commits ahead, with one more change to commit. */
function prepare(project) {
  const write = (n, seed) => {
    mkdirSync(join(project.path, `src/${n % 40}`), { recursive: true });
    writeFileSync(join(project.path, `src/${n % 40}/${n}.js`), source(seed));
  };
  const commit = (message) => {
    project.run(["add", "--all"]);
    project.run(["commit", "--quiet", "--message", message]);
  };
  project.run(["config", "user.name", "Bench"]);
  project.run(["config", "user.email", "bench@example.test"]);
  for (let n = 0; n < FILES; n++) write(n, n);
  commit("Start");
  project.run(["update-ref", "refs/remotes/origin/main", "HEAD"]);
  project.run(["switch", "--quiet", "--create", "topic"]);
  for (let step = 1; step <= COMMITS; step++) {
    for (let n = 0; n < 3; n++) write(step * 3 + n, -step * 3 - n);
    commit(`Step ${step}`);
    if (step === 1) project.run(["update-ref", "refs/remotes/origin/topic", "HEAD"]);
  }
  write(0, -1);
}

export function pushTable(scratch, hook) {
  const bench = new Bench(join(scratch, "push"));
  prepare(bench.project);
  const settings =
    '[rules]\ndeny-git-commit = "off"\nwarn-git-add = "off"\nwarn-git-push-force-with-lease = "off"\n';
  const commands = [
    "git push origin topic",
    "git push --force-with-lease origin topic",
    "git add . && git commit -m More && git push origin topic",
  ];
  const times = bench.time(
    ROUNDS,
    commands.map((command) => bench.job(hook, command, { settings })),
  );
  return formatTable(
    [`${COMMITS - 1} new commits, among ${FILES} files`, "hubward-hook", "target"],
    commands.map((command, n) => [command, milliseconds(times[n]), "< 50 ms"]),
  );
}
