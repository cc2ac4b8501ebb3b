// What a request shows, how the user learns of it, and when it leaves the queue.
import assert from "node:assert/strict";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { openProject } from "../../frontends/sandbox/world.mjs";
import { startTelegram, startWebhook } from "../../frontends/watch/support.mjs";
import { heldOf, waitFor } from "../../support/index.mjs";
import { asWords, auditLog, GH_MERGE, MERGE, openWorld } from "./support.mjs";

const RERUN = (id) => `gh run rerun ${id} -R maintainer/widgets`;
const DISPATCH = (name) => `gh workflow run ${name} -R maintainer/widgets`;

function spoil(repo, pull) {
  const sha = pull.compare().head;
  repo.checkRuns = [
    { sha, name: "build", conclusion: "failure" },
    { sha, name: "lint", conclusion: "success" },
  ];
  repo.statuses = [{ sha, context: "deploy", state: "pending" }];
  pull.addReview({ author: "colleague", state: "CHANGES_REQUESTED" });
  pull.addReview({ author: "colleague", state: "COMMENTED" });
  pull.draft = true;
}

function assertDescribesMerge(prompt, pull) {
  for (const line of [
    "Warning: It is a draft.",
    "Warning: 1 check failed.",
    "Warning: A reviewer has requested changes.",
    `/maintainer/widgets/pull/${pull.number}\n`,
    `Merge #${pull.number} by ${pull.issue.author} into main`,
    "title: Add a file",
    ` at ${pull.compare().head}`,
    "checks: 1 failed (build); 1 passed (lint); 1 pending (deploy)",
    "reviews: 1 changes requested (colleague)",
    "│ +second",
  ])
    assert.ok(prompt.includes(line), `${line}\n${prompt}`);
}

test("a merge is described alike by the tool and the hook, by number and by branch", async (t) => {
  const { sandbox, repo, pull, hook, promptOf, checkout } = await openWorld(t);
  spoil(repo, pull);
  const local = checkout(repo);
  local.run(["switch", "-qc", pull.head]);
  const session = await sandbox.connect();
  const onBranch = (await hook("gh pr merge --squash", { cwd: local.path })).id;
  for (const id of [
    (await heldOf(session.call(...MERGE))).request_id,
    (await hook(GH_MERGE)).id,
    onBranch,
  ])
    assertDescribesMerge(await promptOf(id), pull);
  assert.ok((await promptOf(onBranch)).includes(`It runs in ${local.path}`));
  assert.match(
    (await hook(GH_MERGE, { host: "claude" })).reason,
    /Warning: 1 check failed.*title: Add a file/s,
  );
});

test("the gateway describes a merge, and sends it for the approved head alone", async (t) => {
  const { succeeds, fails, answer, repo, github } = await openProject(t);
  await succeeds(
    "git switch -qc work; echo second > new; git add new; git commit -qm x; git push -qu origin work; gh pr create -t 'Add a file' -b Done",
  );
  const merge = "gh api -X PUT repos/maintainer/widgets/pulls/1/merge";
  await fails(merge);
  assert.match(
    (await answer()).prompt,
    /Merge #1 by \w+ into main\n.*title: Add a file.*\+second/s,
  );
  const head = repo.git.commit({ later: "unseen\n" }, { branch: "work" });
  await fails(merge);
  assert.match((await answer()).prompt, /\+unseen/);
  await succeeds(merge);
  assert.deepEqual(
    github.requests.filter(({ method }) => method === "PUT").map(({ json }) => json),
    [{ sha: head }],
  );
});

test("a command's approval lapses when the head moves, and its old request leaves the queue", async (t) => {
  const { sandbox, repo, pull, hook, person, waiting } = await openWorld(t);
  const push = (text) => repo.git.commit({ later: text }, { branch: pull.head });
  await person("approve", (await hook(GH_MERGE)).id);
  push("one");
  const { decision, id } = await hook(GH_MERGE);
  assert.equal(decision, "deny");
  push("two");
  const late = await sandbox.run(["approve", id]);
  assert.equal(late.code, 1);
  assert.match(late.stderr, /is outdated, since the pull request has new commits/);
  await hook(GH_MERGE);
  pull.issue.state = "closed";
  assert.deepEqual(await waiting(), []);
});

test("a later push to the default branch replaces the request for the earlier one", async (t) => {
  const { repo, hook, waiting, checkout } = await openWorld(t);
  const local = checkout(repo);
  await hook("git push origin main", { cwd: local.path });
  local.commit({ more: "work\n" });
  const { id } = await hook("git push origin main", { cwd: local.path });
  assert.deepEqual(
    (await waiting()).map((request) => request.id),
    [id],
  );
});

test("a grant covers its plain scope, and takes what it covers out of the queue", async (t) => {
  const { hook, person, waiting, grants, propose } = await openWorld(t);
  const decision = async (command) => (await hook(command)).decision;
  const [first, , dispatch] = [
    await hook(RERUN(3)),
    await hook(RERUN(4)),
    await hook(DISPATCH("ci.yml")),
  ];
  await person("approve", first.id, "--always");
  assert.deepEqual(
    (await waiting()).map(({ id }) => id),
    [dispatch.id],
  );
  await person("approve", dispatch.id, "--always", "--kind");
  await person("approve", (await hook(GH_MERGE)).id, "--always", "--scope", "kind");
  assert.deepEqual((await grants()).map(({ allows }) => allows).sort(), [
    "merges without --admin in maintainer/widgets",
    "re-runs in maintainer/widgets",
    "runs of the workflow ci.yml in maintainer/widgets",
  ]);
  const other = `gh pr merge ${propose().number} -R maintainer/widgets`;
  assert.deepEqual([await decision(RERUN(5)), await decision(other)], ["allow", "allow"]);
  assert.equal(await decision(DISPATCH("release.yml")), "deny");
  const blocked = propose();
  blocked.approvalsNeeded = 1;
  assert.equal(
    await decision(`gh api -X PUT repos/maintainer/widgets/pulls/${blocked.number}/merge`),
    "deny",
  );
  await person("approve", (await hook(`${other} --admin`)).id, "--always", "--scope", "all");
  assert.equal(await decision(`${GH_MERGE} --admin`), "allow");

  const explained = await person("check", RERUN(9));
  assert.match(
    explained.stdout,
    /^allow.*the grant \w+ allows it: re-runs in maintainer\/widgets/s,
  );
});

test("a request outlasts its agent by a night, is marked, and can be cleared", async (t) => {
  const { sandbox, hook, person, waiting, startHost } = await openWorld(t);
  const agent = startHost("codex");
  await agent.hubward(...asWords(MERGE));
  const { id } = await hook(RERUN(3));
  await agent.program.closeStdin();
  const requests = await waiting();
  assert.deepEqual(requests.map(({ exited }) => exited).sort(), [false, true]);
  assert.ok(requests.every(({ time, expiry }) => expiry - time >= 24 * 3600));
  assert.match(
    (await person("status")).stdout,
    /merge_pull_request on maintainer\/widgets, from codex:\d+ \(exited\)/,
  );
  await person("reject", "--clear", "exited");
  assert.deepEqual(
    (await waiting()).map((request) => request.id),
    [id],
  );
  assert.equal((await sandbox.run(["reject", id, "--clear", "all"])).code, 2);
});

test("a yes at the agent's own prompt leaves the queue, and is logged", async (t) => {
  const { sandbox, hook, waiting } = await openWorld(t);
  const { id } = await hook('git "$VERB"', { host: "claude" });
  await hook('git "$VERB"', { host: "claude", moment: "after" });
  assert.deepEqual(await waiting(), []);
  const { approver, request } = auditLog(sandbox).find(({ caller }) => caller === "person");
  assert.deepEqual({ approver, request }, { approver: "host", request: id });
});

test("an agent can wait for each kind of answer", async (t) => {
  const { sandbox, hook, person } = await openWorld(t);
  for (const [number, answer, code, text] of [
    [1, ["approve"], 0, /approved/],
    [2, ["reject"], 1, /rejected/],
    [3, ["approve", "--always"], 0, /no longer waits/],
  ]) {
    const { id, reason } = await hook(RERUN(number));
    assert.ok(reason.includes(`hubward wait ${id}`));
    assert.equal((await sandbox.run(["wait", id, "--timeout", "10ms"])).code, 3);
    const waited = sandbox.run(["wait", id]);
    await person(...answer, id);
    assert.equal((await waited).code, code);
    assert.match((await waited).stdout, text);
  }
  assert.match((await sandbox.run(["wait", "00000000"])).stderr, /there is no request 00000000/);
});

function installDesktop(sandbox) {
  const file = sandbox.path("notified");
  chmodSync(
    sandbox.write("shims/notify-send", `#!/bin/sh\nprintf '%s\\n' "$@" >> ${file}\n`),
    0o755,
  );
  return () => waitFor("a notification", () => existsSync(file) && readFileSync(file, "utf8"));
}

test("the desktop, Telegram and the webhook learn of a request, and of nothing private", async (t) => {
  const { sandbox, hook } = await openWorld(t);
  const notified = installDesktop(sandbox);
  const [telegram, webhook] = [await startTelegram(t, sandbox), await startWebhook(t, sandbox)];
  const { id } = await hook("gh workflow run takeover.yml -R maintainer/vault");
  await waitFor("both channels", () => telegram.taken.length + webhook.taken.length === 2);
  assert.deepEqual([webhook.taken[0][0].kind, webhook.taken[0][0].id], ["request", id]);
  for (const text of [await notified(), telegram.taken[0], JSON.stringify(webhook.taken)]) {
    assert.ok(text.includes(id) && text.includes("ask-start-workflow"), text);
    assert.doesNotMatch(text, /vault|takeover/);
  }
});

test("notify.detail adds the command, which stays text", async (t) => {
  const { sandbox, hook } = await openWorld(t);
  const notified = installDesktop(sandbox);
  await hook(DISPATCH("'<b>&.yml'"), { env: { HUBWARD_NOTIFY_DETAIL: "command" } });
  assert.match(await notified(), /gh workflow run '&lt;b>&amp;\.yml'.* in maintainer\/widgets/);
});

test("a loop that hits the cap gets no later write through, and the log names the cap", async (t) => {
  const { sandbox, hook } = await openWorld(t);
  sandbox.env.HUBWARD_WRITES_PER_MINUTE = "2";
  const decisions = [];
  for (let issue = 1; issue <= 4; ++issue)
    decisions.push((await hook(`gh issue comment ${issue} -R maintainer/widgets -b Hi`)).decision);
  assert.deepEqual(decisions, ["allow", "allow", "deny", "deny"]);
  assert.equal(auditLog(sandbox).at(-1).rule, "rate-cap");
});
