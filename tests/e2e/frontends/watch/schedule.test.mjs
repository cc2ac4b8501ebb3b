// `crontab` is a stub that keeps its table in the sandbox.
import assert from "node:assert/strict";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { delimiter } from "node:path";
import { test } from "node:test";
import { openSandbox } from "../../support/index.mjs";
import { openWatch } from "./support.mjs";

const THEIRS = "MAILTO=me\n# hubward watch\n5 4 * * * backup\n";

function stubCrontab(sandbox, failure = "no crontab for you") {
  const table = sandbox.path("table");
  const script = `#!/bin/sh\n[ "$1" = - ] && exec cat >'${table}'\ncat '${table}' 2>/dev/null || { echo '${failure}' >&2; exit 1; }\n`;
  chmodSync(sandbox.write("stub/crontab", script), 0o755);
  sandbox.env.PATH = sandbox.path("stub") + delimiter + sandbox.env.PATH;
  return () => readFileSync(table, "utf8");
}

test("a schedule is valid, or refused", async (t) => {
  const sandbox = await openSandbox(t);
  stubCrontab(sandbox);
  const cases = {
    ...{
      "1m": "* * * * *",
      "15M": "*/15 * * * *",
      "60m": "0 * * * *",
      "23h": "0 */23 * * *",
      "24h": "0 0 * * *",
      "7d": "0 0 * * *",
    },
    " 0,30  9-17/2 * * Mon-FRI": "0,30 9-17/2 * * mon-fri",
  };
  const invalid = [
    "0 */24 * * *",
    "60 * * * *",
    "*/0 * * * *",
    "5-1 * * * *",
    "1,,2 * * * *",
    "* * * *",
    "* * * * * reboot",
    "* * * * *\n",
    "30s",
    "soon",
  ];
  for (const when of invalid) cases[when.replace("\n", "\nx")] = "";
  for (const [when, cron] of Object.entries(cases)) {
    const { stdout, code } = await sandbox.run(["watch", "schedule", when, "--dry-run"]);
    assert.deepEqual([stdout.trim(), code], [cron, cron ? 0 : 2], when);
  }
  assert.ok(!existsSync(sandbox.path("table")));
});

test("it keeps one entry, which works as cron would run it, and uninstall takes it out", async (t) => {
  const { sandbox, repo, watch } = await openWatch(t);
  const table = stubCrontab(sandbox);
  sandbox.write("table", THEIRS);
  assert.match((await watch("schedule", "1h")).stderr, /cron will not have GITHUB_TOKEN/);
  await watch("schedule", "30m", "--enrich");
  const [, command] = /^\*\/30 \* \* \* \* (.*)\n$/.exec(table().slice(THEIRS.length));

  repo.addIssue({ title: "It wobbles" });
  for (const run of ["with news", "without"]) {
    const { code } = await sandbox.run(
      ["-i", `HOME=${sandbox.env.HOME}`, "/bin/sh", "-c", command],
      { binary: "env" },
    );
    assert.equal(code, 0, run);
  }
  assert.match(
    readFileSync(sandbox.path("state/hubward/watch.md"), "utf8"),
    /^## .*\n\n###.*\n\n.*by reporter: It wobbles\n\n$/,
  );

  await watch("schedule", "off");
  assert.equal(table(), THEIRS);
  await watch("schedule", "1h");
  assert.equal((await sandbox.run(["uninstall", "--yes"])).code, 0);
  assert.equal(table(), THEIRS);
});

test("a crontab that cannot be read is not replaced", async (t) => {
  const sandbox = await openSandbox(t);
  stubCrontab(sandbox, "permission denied");
  assert.match(
    (await sandbox.run(["watch", "schedule", "1h"])).stderr,
    /cannot be read: permission denied/,
  );
  assert.ok(!existsSync(sandbox.path("table")));
});
