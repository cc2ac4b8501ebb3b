import assert from "node:assert/strict";
import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { delimiter } from "node:path";
import { test } from "node:test";
import { SECRETS } from "../../credentials/support.mjs";
import { hubwardBinary } from "../../support/environment.mjs";
import { waitFor } from "../../support/index.mjs";
import { openWrapped } from "./support.mjs";

const LIST = ["issue", "list", "-R", "maintainer/widgets"];
/** A stub that tells which token it was given by its length alone. */
const SHOW = 'echo "${#GH_TOKEN} ${#GH_ENTERPRISE_TOKEN} ${#HUBWARD_WRITE_TOKEN} $GH_HOST"';

test("real gh lists issues through the wrapper, and no file holds the token", async (t) => {
  const { sandbox, github, token, sh, storedToken, assertKeptIn } = await openWrapped(t);
  for (const run of [() => sandbox.run(["gh", ...LIST]), () => sh(`gh ${LIST.join(" ")}`)]) {
    const { code, stdout, stderr } = await run();
    assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
    assert.match(stdout, /^1\tOPEN\tSums are wrong/);
  }
  github.revoke(token);
  assert.match((await sandbox.run(["gh", ...LIST])).stderr, /401/);
  sandbox.write(SECRETS, `GITHUB_TOKEN=${storedToken("person")}`);
  assert.equal((await sandbox.run(["gh", ...LIST])).code, 0);
  assertKeptIn(SECRETS);
});

test("the rules hold in a script that no hook has seen", async (t) => {
  const { sandbox, github, token, sh } = await openWrapped(t);
  const rows = [
    ["gh repo delete maintainer/widgets --yes", 1, /deny-gh-repo-delete/],
    ["gh api -X DELETE repos/maintainer/widgets", 1, /deny-gh/],
    ["gh auth token", 1, /token/],
    ["gh api user --jq env.GH_ENTERPRISE_TOKEN", 1, /token/],
    ["gh alias set leak '!env' 2>/dev/null; gh leak", 1, /token/],
    [`gh issue comment 1 -R maintainer/widgets --body "$X"`, 1, /secret/],
    ["RETHUNK_ALLOW_SHELL=1 gh repo delete maintainer/widgets --yes", 3, /hubward approve/],
    ["gh pr merge 2 -R maintainer/widgets --squash", 3, /hubward approve [0-9a-f]{8}/],
  ];
  for (const [command, expected, message] of rows) {
    const { code, stdout, stderr } = await sh(command, { env: { X: token } });
    assert.match(stderr, message, command);
    assert.deepEqual([code, stdout], [expected, ""], command);
  }
  // The prompt for the merge describes the pull request.
  assert.ok(github.requests.every(({ method, path }) => method === "GET" || /graphql/.test(path)));
  assert.ok(github.requests.every(({ json }) => !json?.query.includes("mutation")));
  const log = (await sandbox.run(["log", "--json"])).stdout.trim().split("\n").map(JSON.parse);
  assert.deepEqual(
    log.map(({ tool }) => tool),
    rows.map(() => "gh"),
  );
});

test("gh has the process for its own: arguments, streams, signals and exit code", async (t) => {
  const { sandbox, sh, replaceGh } = await openWrapped(t);
  replaceGh(`printf '%s|' "$$" "$@"; cat; echo said >&2; exit 42`);
  const words = ["--help", "--read_only", "", "it's a $(word)\n", "--x=", "--", "-"];
  const program = sandbox.start([
    "--gh-login=false",
    "--secret-key",
    "GITHUB_TOKEN",
    "gh",
    ...words,
  ]);
  program.child.stdin.write("input");
  assert.equal((await program.closeStdin()).code, 42);
  assert.equal(program.stdout, `${[program.pid, ...words].join("|")}|input`);
  assert.equal(program.stderr, "said\n");

  replaceGh("exec grep -E 'Sig(Blk|Ign)' /proc/self/status");
  const direct = await sh(`trap '' HUP; ${sandbox.path("stub/gh")}`);
  assert.equal((await sh("trap '' HUP; gh")).stdout, direct.stdout);

  replaceGh("echo ready; exec sleep 30");
  const waiting = sandbox.start(["gh", "run", "watch"]);
  await waitFor("gh", () => waiting.stdout);
  assert.equal((await waiting.kill("SIGINT")).signal, "SIGINT");

  replaceGh("[ -t 0 ] && [ -t 1 ] && echo terminal");
  assert.match((await sh("script -qec gh /dev/null")).stdout, /terminal/);
});

test("it never calls itself", async (t) => {
  const { sandbox, sh, script, replaceGh } = await openWrapped(t);
  replaceGh(SHOW);
  const [wrapper, ...rest] = sandbox.env.PATH.split(delimiter);
  mkdirSync(sandbox.path("copy"));
  copyFileSync(hubwardBinary(), sandbox.path("copy/gh"));
  script("script/gh", `exec ${hubwardBinary()} gh "$@"`);
  script("manager/gh", `${wrapper}/gh "$@"`);
  script("cwd/gh", "echo planted");
  const detours = ["copy", "script", "manager"].map((name) => sandbox.path(name));
  const PATH = [wrapper, ".", ...detours, ...rest].join(delimiter);
  assert.match((await sh("gh status", { env: { PATH } })).stdout, /^0 40 0 /);

  const none = await sandbox.run(["gh", "status"], { env: { PATH: wrapper } });
  assert.match(none.stderr, /gh is not installed.*hubward install-gh/);

  script("home/.local/share/hubward/libexec/gh", "echo installed");
  assert.equal((await sh("gh status")).stdout, "installed\n");
});

test("the token is withheld where gh would take it to another host", async (t) => {
  const { github, sh, replaceGh } = await openWrapped(t);
  replaceGh(SHOW);
  const home = new URL(github.origin).host;
  const rows = [
    ["gh issue list -R maintainer/widgets", true],
    [`gh issue view https://${home}/maintainer/widgets/issues/1`, true],
    ["gh issue comment 1 -R maintainer/widgets --body https://other.test/page", true],
    ["gh search code https://other.test", true],
    ["gh api repos/maintainer/widgets/contents/a/b", true],
    ["gh api https://other.test/user", false],
    ["gh api --hostname other.test user", false],
    ["gh api --hostname=other.test user", false],
    ["gh issue list -Rother.test/o/r", false],
    ["gh repo view other.test/o/r", false],
    ["gh repo clone git@other.test:o/r", false],
    ["gh pr view https://other.test/o/r/pull/1", false],
    ["gh extension install https://other.test/o/gh-r", false],
    ["gh auth status -h other.test", false],
    ["GH_HOST=other.test gh status", false],
    ["GH_REPO=other.test/o/r gh label list", false],
  ];
  for (const [command, isGiven] of rows) {
    const { stdout, stderr } = await sh(command);
    assert.equal(stdout.split(" ")[1], isGiven ? "40" : "0", command);
    assert.equal(/might send that to other\.test/.test(stderr), !isGiven, command);
  }
});

test("a write gets the second token, and a read never does", async (t) => {
  const { sandbox, sh, replaceGh } = await openWrapped(t);
  replaceGh(SHOW);
  const env = { HUBWARD_WRITE_TOKEN: sandbox.watchedToken("github_pat_") };
  assert.match((await sh(`gh ${LIST.join(" ")}`, { env })).stdout, /^0 40 0 /);
  assert.match((await sh("gh issue close 1 -R maintainer/widgets", { env })).stdout, /^0 47 0 /);
  assert.ok(!existsSync(sandbox.path("config/gh/hosts.yml")));
});
