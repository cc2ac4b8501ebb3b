// What is recorded of a write, what is not, and what a person is told beforehand.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { comment, GH_MERGE, MERGE, openWorld, WIDGETS } from "../enforce/approvals/support.mjs";
import { openTeam } from "../frontends/mcp_http/support.mjs";
import { dataOf, faults, findLeaks, heldOf, unwatchedToken } from "../support/index.mjs";
import { openUndoing } from "./github-support.mjs";

const CLOSE = ["update_pull_request", { ...WIDGETS, pullNumber: 1, state: "closed" }];
const sql = (sandbox, statement) =>
  execFileSync("python3", [
    "-c",
    "import sqlite3, sys; sqlite3.connect(sys.argv[1], isolation_level=None).execute(sys.argv[2])",
    sandbox.path("state/hubward/state.db"),
    statement,
  ]);

test("a prompt says beforehand how far it can be undone", async (t) => {
  const { sandbox, hook, promptOf } = await openWorld(t);
  const session = await sandbox.connect({ args: ["--toolsets", "all"] });
  const promptFor = async (...call) => promptOf((await heldOf(session.call(...call))).request_id);
  assert.match(
    await promptFor(...MERGE),
    /^`hubward undo` opens a pull request that reverts the merge\. The merge stays in the history.* Notifications/m,
  );
  assert.match(
    await promptFor("delete_repository", WIDGETS),
    /^`hubward undo` cannot take it back\. GitHub's/m,
  );

  const warning =
    /^`hubward undo` can take back what a command does on GitHub only within `hubward run`\.$/m;
  assert.match(await promptOf((await hook(GH_MERGE)).id), warning);
  assert.match((await hook(`${GH_MERGE} --admin`, { host: "claude" })).reason, warning);
});

test("a request from before that sentence can still be answered", async (t) => {
  const { sandbox, person, promptOf } = await openWorld(t);
  const session = await sandbox.connect();
  const { request_id } = await heldOf(session.call(...MERGE));
  sql(
    sandbox,
    `UPDATE records SET value = CAST(json_remove(CAST(value AS TEXT), '$.undoing') AS BLOB) WHERE CAST(value AS TEXT) LIKE '%"undoing"%'`,
  );
  assert.doesNotMatch(await promptOf(request_id), /hubward undo/);
  await person("approve", request_id);
  await dataOf(session.call(...MERGE));
});

test("a write goes ahead if its state cannot be read, and undo says why not", async (t) => {
  const { github, repo, write, run } = await openUndoing(t);
  const issue = repo.addPullRequest();
  for (const status of [403, 404]) {
    issue.state = "open";
    github.inject("pulls/get", faults.reply(status, { message: "No" }));
    const id = await write(...CLOSE);
    assert.equal(issue.state, "closed");
    assert.match((await run(id)).stderr, /cannot be undone.*state could not be read/s);
  }
});

test("a write goes ahead if the journal takes nothing, and both sides are told", async (t) => {
  const { sandbox, repo, write, call } = await openUndoing(t);
  const issue = repo.addIssue();
  await write(...comment("One"));
  sql(
    sandbox,
    "CREATE TRIGGER full BEFORE INSERT ON records WHEN NEW.shelf = 'deeds' BEGIN SELECT RAISE(ABORT, 'full'); END",
  );
  assert.match((await call(...comment("Two"))).notes.join(), /cannot be undone\. Tell the user/);
  const { code, stderr } = await sandbox.run([
    "call",
    "add_issue_comment",
    "owner=maintainer",
    "repo=widgets",
    "issue_number=1",
    "body=Three",
  ]);
  assert.deepEqual([code, issue.comments.length], [0, 3]);
  assert.match(stderr, /the call \w+ cannot be undone/);
});

test("no secret is recorded, so no undo can publish one again", async (t) => {
  const { sandbox, repo, write, undo, run } = await openUndoing(t);
  for (const secret of [sandbox.token, unwatchedToken()]) {
    const issue = repo.addIssue({ title: "Old", body: `Use this:\n${secret}` });
    const edit = { method: "update", issue_number: issue.number };
    await undo(await write("issue_write", { ...edit, title: "New" }));
    const id = await write("issue_write", { ...edit, body: "Removed." });
    assert.match((await run(id, "--yes")).stderr, /not recorded, since it held a secret/);
    assert.deepEqual(findLeaks(sandbox.path("state"), secret.slice(4)), []);
  }
});

test("a file that is too large, or that GitHub cuts short, is not recorded", async (t) => {
  const { github, write, run } = await openUndoing(t);
  for (const [size, reason] of [
    [900_000, /too large/],
    [1_000_001, /not return the file's full previous text/],
  ]) {
    const { id: gist_id } = github.addGist({ files: { a: "old ".repeat(size).slice(0, size) } });
    const content = "new ".repeat(50_000);
    const id = await write("update_gist", {
      owner: undefined,
      repo: undefined,
      gist_id,
      filename: "a",
      content,
    });
    assert.match((await run(id, "--yes")).stderr, reason);
  }
});

test("what a later version has recorded is refused", async (t) => {
  const { sandbox, repo, write, run } = await openUndoing(t);
  repo.addIssue();
  const id = await write(...comment("One"));
  sql(
    sandbox,
    `UPDATE records SET value = CAST(replace(CAST(value AS TEXT), '"aspect":"comment"', '"aspect":"hologram"') AS BLOB) WHERE shelf = 'deeds'`,
  );
  assert.match((await run(id, "--yes")).stderr, /recorded by a later version/);
});

test("a shared server records for a broker's agents, and spends nothing on others", async (t) => {
  const { github, pull, serve, addCaller, addKey, person, promptOf } = await openTeam(t);
  const listed = async () => JSON.parse((await person("undo", "--json")).stdout);

  const [server, caller] = [await serve(), addCaller()];
  await dataOf(server.call(CLOSE, caller));
  assert.deepEqual([await listed(), github.requestsTo("pulls/get")], [[], []]);
  pull.issue.state = "open";
  const { request_id } = await heldOf(server.call(MERGE, caller));
  assert.match(await promptOf(request_id), /cannot take it back, since the caller uses a token/);

  await dataOf((await serve(["--broker"])).call(CLOSE, await addKey("one")));
  const [deed] = await listed();
  assert.equal(deed.caller, "key-one");
  await person("undo", deed.id, "--yes");
  assert.equal(pull.issue.state, "open");
});
