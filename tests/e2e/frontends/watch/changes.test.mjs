import assert from "node:assert/strict";
import { test } from "node:test";
import { faults } from "../../support/index.mjs";
import { inBrief, openWatch } from "./support.mjs";

const LIST = "issues/list-for-repo";
const ONE_SECOND = { createdAt: "2026-03-01T12:00:00Z", updatedAt: "2026-03-01T12:00:00Z" };
const burst = (repo, count) => Array.from({ length: count }, () => repo.addIssue(ONE_SECOND));
const asNew = (issues) => issues.map(({ number }) => `new issue ${number}`);
const change = (issue, fields) => Object.assign(issue, fields).touch();
const committed = (sha) => `new commit ${sha.slice(0, 7)}`;

test("each kind of change is reported once, and an idle run costs no quota", async (t) => {
  const prepare = ({ repo }) => [
    repo.addIssue(),
    repo.addIssue(),
    repo.addPullRequest(),
    repo.addPullRequest(),
  ];
  const { repo, github, news } = await openWatch(t, { prepare, flags: ["--commits"] });
  repo.issue(1).addComment();
  change(repo.issue(2), { state: "closed" });
  change(repo.issue(3), { state: "closed", isMerged: true });
  change(repo.issue(4), { state: "closed" });
  repo.addPullRequest();
  const sha = repo.git.commit({ a: "1" });
  assert.deepEqual(await news(), [
    "changed issue 1",
    "closed issue 2",
    "merged pull_request 3",
    "closed pull_request 4",
    "new pull_request 5",
    committed(sha),
  ]);

  const before = github.requests.length;
  assert.deepEqual(await news(), []);
  assert.deepEqual(
    github.requests.slice(before).map(({ status }) => status),
    [304, 304],
  );
  repo.issue(2).addComment();
  assert.deepEqual(await news(), ["changed issue 2"]);
});

test("250 issues of one second are all reported, once", async (t) => {
  const { repo, github, news } = await openWatch(t);
  const issues = burst(repo, 250);
  assert.deepEqual(await news(), asNew(issues));
  const before = github.requests.length;
  assert.deepEqual(await news(), []);
  assert.ok(github.requests.slice(before).every(({ status }) => status === 304));

  // On the last page, within that same second; and then one whose time lags behind.
  issues[0].title = "Another title";
  assert.deepEqual(await news(), ["changed issue 1"]);
  repo.addIssue({ createdAt: "2026-03-01T11:58:00Z", updatedAt: "2026-03-01T11:58:00Z" });
  assert.deepEqual(await news(), ["new issue 251"]);
});

test("no item slips between pages while others leave or move", async (t) => {
  const { repo, github, news } = await openWatch(t);
  const issues = burst(repo, 150);
  const meanwhile = ({ answer }) => {
    repo.issues.splice(-2);
    issues[10].updatedAt = "2026-03-01T12:00:01Z";
    return answer();
  };
  github.inject(LIST, meanwhile, { skip: 1 });
  assert.deepEqual((await news()).sort(), asNew(issues.slice(0, -2)).sort());
  assert.deepEqual(await news(), []);
});

test("a repository is followed through a rename, though another takes its name", async (t) => {
  const { repo, github, report, watch } = await openWatch(t);
  const where = async () =>
    (await report()).changes.map((each) => `${each.repository} ${inBrief(each)}`);
  repo.addIssue();
  repo.rename("maintainer/gadgets");
  assert.deepEqual(await where(), ["maintainer/gadgets new issue 1"]);

  repo.addIssue();
  repo.rename("maintainer/gizmos");
  github.addRepo("maintainer/gadgets", { files: null }).addIssue();
  await watch("add", "maintainer/gizmos");
  assert.deepEqual(await where(), ["maintainer/gizmos new issue 2"]);
  await watch("remove", "maintainer/gizmos");
  assert.equal((await watch("list", "--json")).stdout, "[]\n");
});

test("commits are found by ancestry, through force pushes and whatever their dates", async (t) => {
  const { repo, github, news } = await openWatch(t, { flags: ["--commits"], files: null });
  const first = repo.git.commit({ a: "1" });
  const second = repo.git.commit({ a: "2" });
  assert.deepEqual(await news(), [first, second].map(committed));

  const amended = repo.git.commit({ a: "3" }, { parent: first });
  assert.deepEqual(await news(), [`rewritten branch ${amended.slice(0, 7)}`, committed(amended)]);
  const again = repo.git.commit({ a: "4" }, { parent: second });
  github.inject("repos/compare-commits", faults.reply(404, { message: "Not Found" }));
  assert.deepEqual(await news(), [`rewritten branch ${again.slice(0, 7)}`, committed(again)]);
});

test("a failing repository keeps its place, and does not stop the others", async (t) => {
  const { repo, github, report, news, watch } = await openWatch(t);
  const other = github.addRepo("maintainer/other", { files: null });
  await watch("add", `${github.origin}/maintainer/other/issues/3`);
  assert.deepEqual((await report()).baselined, ["maintainer/other"]);
  for (const each of [repo, other]) each.addIssue();

  github.inject(/widgets\/issues/, faults.badJson());
  const { changes, errors, code } = await report();
  assert.deepEqual(
    [changes, errors].map((list) => list.map((each) => each.repository)),
    [["maintainer/other"], ["maintainer/widgets"]],
  );
  assert.equal(code, 1);
  github.inject(/widgets\/issues/, faults.primaryRateLimit({ resetIn: 3000 }));
  assert.match((await report()).errors.at(-1).error, /rate limit/);
  assert.deepEqual(await news(), ["new issue 1"]);
});

test("runs at the same time report each change once between them", async (t) => {
  const { repo, news } = await openWatch(t);
  const issues = burst(repo, 20);
  assert.deepEqual((await Promise.all([news(), news(), news()])).flat(), asNew(issues));
});

test("subscriptions are watched on request, and the last list serves if it fails", async (t) => {
  const { github, report, news } = await openWatch(t);
  const other = Object.assign(github.addRepo("maintainer/other", { files: null }), {
    isWatched: true,
  });
  assert.deepEqual((await report("--subscriptions")).baselined, ["maintainer/other"]);
  other.addIssue();
  assert.deepEqual(await news(), []);
  github.inject(/user\/subscriptions/, faults.badJson());
  const { changes, errors } = await report("--subscriptions");
  assert.deepEqual(
    [changes.map(inBrief), errors[0].repository],
    [["new issue 1"], "subscriptions"],
  );
});

test("Agent Zero's stamps are taken over", async (t) => {
  const { sandbox, github, news, watch } = await openWatch(t, { flags: ["--commits"] });
  const old = github.addRepo("maintainer/old");
  const [, later] = [old.addIssue(), old.addIssue()];
  const stamps = sandbox.write(
    "watch_state.json",
    JSON.stringify({ last_checked: { "Maintainer/Old": later.createdAt } }),
  );
  await watch("add", "maintainer/old");
  assert.deepEqual(await news("--import", stamps), ["new issue 2"]);
  const sha = old.git.commit({ a: "1" });
  assert.deepEqual(await news("--import", stamps), [committed(sha)]);
  assert.match(
    (await watch("run", "--import", sandbox.write("broken.json", "{"))).stderr,
    /no readable last_checked/,
  );
});
