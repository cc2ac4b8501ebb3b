// An approval is for one exact call, is used once and expires.
import assert from "node:assert/strict";
import { test } from "node:test";
import { dataOf, heldOf, waitFor } from "../../support/index.mjs";
import {
  asWords,
  auditLog,
  comment,
  commit,
  GH_MERGE,
  MERGE,
  openWorld,
  READ_PLAN,
} from "./support.mjs";

async function openHeadless(t) {
  const world = await openWorld(t);
  const session = await world.sandbox.connect();
  const held = async (call) => (await heldOf(session.call(...call))).request_id;
  const approved = async (call) => {
    const id = await held(call);
    await world.person("approve", id);
    return id;
  };
  return { ...world, session, held, approved };
}

test("`hubward call` exits with 3, and passes from a new process once approved", async (t) => {
  const { startHost, person, pull, writes, sandbox } = await openWorld(t);
  const agent = startHost("codex");
  const first = await agent.hubward(...asWords(MERGE));
  const { error, request_id } = JSON.parse(first.stdout);
  assert.equal(first.code, 3);
  assert.ok(error.includes(`hubward approve ${request_id}`), error);
  assert.deepEqual(await agent.hubward(...asWords(MERGE)), first);
  assert.deepEqual(writes(), []);

  const { stdout, stderr } = await person("approve", request_id.toUpperCase());
  assert.ok(stdout.includes(`${agent.shown} wants to run merge_pull_request`), stdout);
  assert.match(stderr, /^hubward: approved /);
  assert.equal((await agent.hubward(...asWords(MERGE))).code, 0);
  assert.ok(pull.merge);
  const lines = auditLog(sandbox).filter(({ request }) => request === request_id);
  assert.deepEqual(
    lines.slice(0, 4).map(({ caller, outcome, approver }) => [caller, outcome, approver]),
    [
      ["codex", "held", null],
      ["codex", "held", null],
      ["person", "done", "terminal"],
      ["codex", "sending", "terminal"],
    ],
  );
});

test("the settings line works as it is, for several rules and for the user's own", async (t) => {
  const { sandbox, session } = await openHeadless(t);
  const rule = "{id: my.rule, trigger: pre_shell_exec, match: {means: [tool]}, action: ask}";
  const call = commit({ ".github/workflows/ci.yml": "on: push\n" });
  const { error } = await heldOf(session.call(...call));
  assert.ok(error.includes(`under [rules] in ${sandbox.path("config/hubward/config.toml")}`));

  sandbox.write("config/hubward/rules.d/mine.yaml", `pack: mine\nrules:\n  - ${rule}\n`);
  const { settings_line } = await heldOf((await sandbox.connect()).call(...call));
  assert.equal(settings_line.split("\n").length, 3);
  sandbox.write("config/hubward/config.toml", `[rules]\n${settings_line}\n`);
  await dataOf((await sandbox.connect()).call(...call));
});

test("a merge is pinned to its arguments, its head and its base", async (t) => {
  const { session, held, approved, propose, pull, repo, github, writes } = await openHeadless(t);
  const [tool, args] = MERGE;
  propose(github.addRepo("maintainer/gadgets"));
  const ids = [await approved(MERGE)];
  for (const change of [
    { merge_method: "squash" },
    { commit_message: "More" },
    { pullNumber: propose().number },
    { repo: "gadgets" },
  ]) {
    ids.push(await held([tool, { ...args, ...change }]));
  }
  pull.base = "topic-2";
  ids.push(await held(MERGE));
  pull.base = "main";
  const head = repo.git.commit({ "late.txt": "unseen\n" }, { branch: pull.head });
  ids.push(await approved(MERGE));
  assert.deepEqual([new Set(ids).size, writes()], [ids.length, []]);

  // The order of the arguments is no part of a call.
  await dataOf(session.call(tool, Object.fromEntries(Object.entries(args).reverse())));
  assert.equal(github.requestsTo("pulls/merge")[0].json.sha, head);
});

test("a commit is pinned to the files that it replaces, and not to the rest", async (t) => {
  const { session, held, approved, repo } = await openHeadless(t);
  const call = commit({ "a.txt": "mine\n" });
  const first = await approved(call);
  await held(commit({ "a.txt": "mine \n" }));
  repo.git.commit({ "a.txt": "somebody else's\n" });
  assert.notEqual(await approved(call), first);
  repo.git.commit({ "other.txt": "unrelated\n" });
  await dataOf(session.call(...call));
});

test("a reason that has come up since needs a new answer", async (t) => {
  const { session, held, approved, promptOf, writes } = await openHeadless(t);
  const first = await approved(MERGE);
  await dataOf(session.call(...READ_PLAN));
  const second = await held(MERGE);
  assert.notEqual(second, first);
  assert.match(await promptOf(second), /\(ask-merge\)\n.*\(ask-leak\)/);
  assert.deepEqual(writes(), []);
});

test("among racing servers, one call uses the approval", async (t) => {
  const { sandbox, session, repo, person, waiting } = await openHeadless(t);
  await dataOf(session.call(...READ_PLAN));
  const sessions = await Promise.all(Array.from({ length: 6 }, () => sandbox.connect()));
  const race = () =>
    Promise.all([...sessions, ...sessions].map((each) => each.call(...comment("Once"))));

  const ids = new Set((await race()).map(({ data }) => data.request_id));
  assert.equal(ids.size, 1);
  await person("approve", ...ids);
  const losers = (await race()).filter(({ isError }) => isError);
  assert.deepEqual([losers.length, repo.issue(1).comments.length], [11, 1]);
  const [{ id }, ...more] = await waiting();
  assert.deepEqual([new Set(losers.map(({ data }) => data.request_id)), more], [new Set([id]), []]);
});

test("requests, approvals, rejections and grants expire", async (t) => {
  const { sandbox, hook, waiting, grants } = await openWorld(t);
  const env = { HUBWARD_APPROVAL_LIFETIME: "1s" };
  const commands = ["a", "b", "c"].map((subject) => `${GH_MERGE} --subject ${subject}`);
  const answers = [["approve"], ["reject"], ["approve", "--for", "1s"]];
  const ids = [];
  for (const [index, command] of commands.entries()) {
    ids.push((await hook(command)).id);
    assert.equal((await sandbox.run([...answers[index], ids[index]], { env })).code, 0);
  }
  const last = await hook(GH_MERGE, { env });
  await waitFor("the last request to expire", async () => (await waiting()).length === 0);

  const late = await sandbox.run(["approve", last.id]);
  assert.match(late.stderr, /there is no request .* may have expired/);
  assert.deepEqual([late.code, await grants()], [1, []]);
  for (const [index, command] of commands.entries()) {
    assert.notEqual((await hook(command)).id ?? ids[index], ids[index], command);
  }
});

test("the person can change their mind until the approval is used", async (t) => {
  const { session, approved, person, sandbox } = await openHeadless(t);
  const id = await approved(MERGE);
  await person("reject", id);
  assert.match((await heldOf(session.call(...MERGE))).error, /has rejected this/);
  await person("approve", id);
  await dataOf(session.call(...MERGE));
  assert.equal((await sandbox.run(["approve", id])).code, 1);
});
