// `hubward undo` takes back what real git, gh and curl did through the gateway.
import assert from "node:assert/strict";
import { test } from "node:test";
import { faults } from "../../../fake_github/index.mjs";
import { addPull, findPull } from "../../../fake_github/pull-model.mjs";
import { addDiscussion, addRemark } from "../../../fake_github/routes/discussions.mjs";
import { addRelease } from "../../../fake_github/routes/releases.mjs";
import { changesBetween, pictureOf } from "../../undo/github-support.mjs";
import { API, GRAPHQL, openWorld, remoteOf } from "./world.mjs";

const RULES = `ask-approve ask-delete-content ask-delete-files ask-drop-commits
  ask-leased-default-push ask-merge ask-publish ask-unknown-write ask-write-default-branch
  ask-write-tag deny-gh-api-delete deny-git-push-delete deny-git-push-force
  deny-git-push-refspec-delete deny-graphql-delete deny-indirect-delete-ref
  deny-indirect-force-push`.split(/\s+/);
const REPO = "repos/maintainer/widgets";

const curl = (method, url, body) =>
  `curl -sS --fail-with-body -X ${method} '${url}' ${body ? `-d '${JSON.stringify(body)}'` : ""}`;
const rest = (method, path, body) => curl(method, `${API}/${path}`, body);
const graphql = (query) => curl("POST", GRAPHQL, { query });
/** In `input`, a name in capitals is an enum's value. */
const field = (name, input, selection = "__typename") =>
  `${name}(input: ${JSON.stringify(input).replace(/"(\w+)":|"([A-Z_]+)"/g, (_, key, value) => value ?? `${key}:`)}) { ${selection} }`;
const mutation = (...args) => graphql(`mutation { ${field(...args)} }`);
const commit = (name) => `echo ${name} > ${name}; git add .; git commit -qm ${name}`;

const isPush = ({ path }) => path.endsWith("/git-receive-pack");
const isMutation = ({ json }) => /^\s*mutation/.test(json?.query ?? "");
/** The gateway makes these for any request, or once in a session. */
const isLookUp = ({ operation, json }) =>
  ["repos/get", "users/get-authenticated"].includes(operation) ||
  json?.query?.includes("HubwardNodes");

/** The repository has the branch `side`, and no rule holds a write. */
async function open(t) {
  const world = await openWorld(t);
  const { sandbox, github, repo } = world;
  sandbox.allow(...RULES);
  sandbox.env.GH_REPO = "ghes.test/maintainer/widgets";
  repo.git.commit({ side: "side\n" }, { branch: "side" });
  const run = (...args) => sandbox.run(["undo", ...args]);
  const lastId = () => world.auditLines().findLast(({ outcome }) => outcome === "sending").call;
  const tip = (ref) => repo.git.run(["for-each-ref", "--format=%(objectname)", ref]);
  return {
    ...{ ...world, run, lastId, tip },
    refs: () => repo.git.run(["for-each-ref", "refs/heads", "refs/tags"]),
    treeOf: (name) => repo.git.run(["rev-parse", `${name}^{tree}`]),
    /** Runs the script in a clone, and gives the id of its last write. */
    async git(script) {
      await world.succeeds(`test -d .git || git clone -q ${remoteOf(repo)} .; ${script}`);
      return lastId();
    },
    async write(script) {
      const start = github.requests.length;
      assert.doesNotMatch(await world.succeeds(script), /"errors"/);
      if (script.startsWith("curl")) {
        const sent = github.requests.slice(start).filter((request) => !isLookUp(request));
        assert.ok(sent.length <= 3, `${script} cost ${sent.map(({ url }) => url).join(", ")}`);
      }
      return lastId();
    },
    async undo(...args) {
      const { code, stdout, stderr } = await run(...args, "--yes");
      assert.equal(code, 0, stdout + stderr);
      return stdout + stderr;
    },
    /** The undo has to fail with a message that fits `pattern`, and change nothing. */
    async assertStops(id, pattern) {
      const before = pictureOf(github);
      const { code, stdout, stderr } = await run(id, "--yes");
      assert.equal(code, 1, stdout + stderr);
      assert.match(stdout + stderr, pattern);
      assert.deepEqual(changesBetween(before, pictureOf(github)), []);
    },
  };
}

/** Each script has to change something, and the undo of its write has to leave no trace. */
async function assertEachIsUndone(world, scripts) {
  for (const script of scripts) {
    const before = pictureOf(world.github);
    const id = await world.write(script);
    assert.notDeepEqual(changesBetween(before, pictureOf(world.github)), [], script);
    await world.undo(id).catch((error) => assert.fail(`${script}\n${error.message}`));
    assert.deepEqual(changesBetween(before, pictureOf(world.github)), [], script);
  }
}

test("a push, a new ref, a rewrite and a deletion are taken back", async (t) => {
  const { git, undo, refs } = await open(t);
  await git("git tag -am v1 v1; git push origin v1");
  const before = refs();
  for (const [script, plan] of [
    [`git switch -q side; ${commit("a")}; git push`, /move the branch side of \S+ back to/],
    ["git push origin HEAD:refs/heads/new/one", /delete the branch new\/one/],
    ["git tag -am v2 v2; git push origin v2", /delete the tag v2/],
    ["git push -f origin main:side", /move the branch side/],
    ["git push -f origin v2:refs/tags/v1", /move the tag v1/],
    ["git push origin :side", /bring back the branch side[^]*Not undone: A pull request/],
    ["git push origin :v1", /bring back the tag v1/],
    ["git push origin side side:two v2 :v1", /Not undone: The commits can still be read/],
  ]) {
    const id = await git(script);
    assert.notEqual(refs(), before, script);
    assert.match(await undo(id), plan);
    assert.equal(refs(), before, script);
  }
});

test("pushes to the default branch are reverted one after the other", async (t) => {
  const { repo, git, undo, treeOf, assertStops } = await open(t);
  const start = repo.git.head();
  const first = await git(`${commit("a")}; git push`);
  const second = await git(`${commit("b")}; ${commit("c")}; git push`);
  const pushed = repo.git.head();
  await assertStops(first, /Conflict: the tip of the branch main/);

  assert.match(await undo(second), /add a commit to the branch main[^]*See https:/);
  assert.equal(repo.git.run(["log", "-1", "--format=%P"]), pushed);
  assert.equal(treeOf("main"), treeOf(`${pushed}~2`));

  await undo(await git(`git pull -q; ${commit("d")}; git push`));
  await undo(first);
  assert.equal(treeOf("main"), treeOf(start));
  assert.equal(repo.git.run(["rev-list", "--count", "main"]), "8");
});

test("the revert of a rewritten default branch brings back the dropped commits", async (t) => {
  const { repo, git, undo, treeOf } = await open(t);
  const dropped = repo.git.commit({ dropped: "work\n" });
  const id = await git(`git reset -q --hard HEAD~; ${commit("a")}; git push -f`);
  const pushed = repo.git.head();
  await undo(id);
  assert.equal(repo.git.run(["log", "-1", "--format=%P"]), `${pushed} ${dropped}`);
  assert.equal(treeOf("main"), treeOf(dropped));
});

test("a branch that has become the default is reverted, and not rewound or deleted", async (t) => {
  const { repo, git, undo, treeOf, assertStops } = await open(t);
  const created = await git("git switch -qc next; git push -u origin next");
  const moved = await git(`${commit("a")}; git push`);
  const pushed = repo.git.head("next");
  repo.git.defaultBranch = "next";
  await undo(moved);
  assert.equal(repo.git.run(["rev-parse", "next~"]), pushed);
  assert.equal(treeOf("next"), treeOf("main"));
  await assertStops(created, /has become the default branch/);
});

test("a ref that has moved since, or is in use, is left alone", async (t) => {
  const { repo, git, assertStops } = await open(t);
  const moved = await git(`git switch -q side; ${commit("a")}; git push`);
  repo.git.commit({ theirs: "work\n" }, { branch: "side" });
  await assertStops(moved, /Conflict: the tip of the branch side of \S+ was "\w+", and is now/);

  const deleted = await git("git push origin :side");
  repo.git.commit({ again: "work\n" }, { branch: "side" });
  await assertStops(deleted, /the branch side of \S+ has been recreated/);

  const created = await git("git push origin HEAD:topic");
  addPull(repo, { head: "topic" });
  await assertStops(created, /has the open pull request #1/);

  const tagged = await git("git tag v1; git push origin v1");
  addRelease(repo, { tag: "v1" });
  await assertStops(tagged, /the tag v1 of \S+ has a release/);
});

test("a push that arrives during the undo is not overwritten", async (t) => {
  const { repo, github, git, run } = await open(t);
  for (const branch of ["side", "main"]) {
    const id = await git(`git switch -q ${branch}; ${commit("a")}; git push`);
    let theirs;
    github.inject(isMutation, ({ answer }) => {
      theirs = repo.git.commit({ theirs: "work\n" }, { branch });
      return answer();
    });
    assert.equal((await run(id, "--yes")).code, 1);
    assert.equal(repo.git.head(branch), theirs);
  }
});

test("a push with an unknown outcome is undone only if it arrived", async (t) => {
  const { github, git, undo, refs } = await open(t);
  await git(`git switch -q side; ${commit("a")}; git push; ${commit("b")}`);
  const before = refs();
  for (const [applied, plan] of [
    [false, /Nothing needs to change/],
    [true, /move the branch side/],
  ]) {
    github.inject(isPush, faults.serverError({ applied }));
    assert.match(await undo(await git("! git push")), plan);
    assert.equal(refs(), before);
  }
});

test("refs that the API moved are moved back", async (t) => {
  const world = await open(t);
  const { repo } = world;
  const [main, side] = [repo.git.head(), repo.git.head("side")];
  const refId = `REF_${repo.id}_refs/heads/side`;
  const sha = repo.git.run(["rev-parse", "side:side"]);
  await assertEachIsUndone(world, [
    rest("POST", `${REPO}/git/refs`, { ref: "refs/heads/a/b", sha: side }),
    rest("PATCH", `${REPO}/git/refs/heads/side`, { sha: main, force: true }),
    rest("DELETE", `${REPO}/git/refs/heads/side`),
    rest("PUT", `${REPO}/contents/a/b`, { message: "Add", content: "YQ==", branch: "side" }),
    rest("DELETE", `${REPO}/contents/side`, { message: "Remove", sha, branch: "side" }),
    mutation("createRef", { repositoryId: `R_${repo.id}`, name: "refs/heads/c", oid: side }),
    mutation("updateRef", { refId, oid: main, force: true }),
    mutation("deleteRef", { refId }),
    mutation("createCommitOnBranch", {
      branch: { repositoryNameWithOwner: repo.fullName, branchName: "side" },
      ...{ expectedHeadOid: side, message: { headline: "Add" } },
      fileChanges: { additions: [{ path: "a", contents: "YQ==" }] },
    }),
  ]);

  await world.undo(
    await world.write(rest("PUT", `${REPO}/contents/a`, { message: "Add", content: "YQ==" })),
  );
  assert.equal(repo.git.run(["rev-parse", "main~2"]), main);
  assert.equal(world.treeOf("main"), world.treeOf(main));
});

/** #1 is an open issue, #2 a closed one, and #3 a pull request with a thread and a reviewer. */
function addIssuesAndPull(repo) {
  repo.labels.set("bug", "Broken").set("docs", null);
  const issue = repo.addIssue({ body: "Text", labels: ["bug"], assignees: ["maintainer"] });
  const closed = repo.addIssue({ state: "closed", stateReason: "not_planned" });
  const pull = addPull(repo, { head: "side", body: "Text", labels: ["bug"] });
  pull.reviewers = ["maintainer"];
  const thread = pull.addThread(pull.addReview(), { body: "Why?", path: "side", line: 1 });
  return { issue, closed, pull, thread, comment: issue.addComment() };
}

test("REST writes are undone", async (t) => {
  const world = await open(t);
  const { closed, thread, comment } = addIssuesAndPull(world.repo);
  const gist = world.github.addGist({ owner: "agent", files: { "a.txt": "Text" } });
  const remark = thread.comments[0].id;
  await assertEachIsUndone(world, [
    rest("PATCH", `${REPO}/issues/1`, { title: "New", labels: ["docs"], state: "closed" }),
    rest("PATCH", `${REPO}/issues/2`, { state: "open" }),
    rest("POST", `${REPO}/issues/1/labels`, { labels: ["bug", "docs"] }),
    rest("DELETE", `${REPO}/issues/1/labels/bug`),
    rest("DELETE", `${REPO}/issues/1/assignees`, { assignees: ["maintainer"] }),
    rest("POST", `${REPO}/issues/1/sub_issues`, { sub_issue_id: closed.id }),
    rest("POST", `${REPO}/issues/1/dependencies/blocked_by`, { issue_id: closed.id }),
    rest("POST", `${REPO}/issues/1/comments`, { body: "Hello" }),
    rest("PATCH", `${REPO}/issues/comments/${comment.id}`, { body: "Edited" }),
    rest("POST", `${REPO}/issues/1/reactions`, { content: "+1" }),
    rest("POST", `${REPO}/issues/comments/${comment.id}/reactions`, { content: "eyes" }),
    rest("PATCH", `${REPO}/pulls/3`, { body: "New", state: "closed" }),
    rest("DELETE", `${REPO}/pulls/3/requested_reviewers`, { reviewers: ["maintainer"] }),
    rest("POST", `${REPO}/pulls/3/reviews`, { body: "Pending" }),
    rest("POST", `${REPO}/pulls/3/comments/${remark}/replies`, { body: "Because" }),
    rest("POST", `${REPO}/pulls/comments/${remark}/reactions`, { content: "heart" }),
    rest("POST", `${REPO}/labels`, { name: "good first", color: "00ff00" }),
    rest("PATCH", `${REPO}/labels/bug`, { new_name: "fault", color: "ff0000" }),
    rest("DELETE", `${REPO}/labels/bug`),
    rest("PUT", "user/starred/maintainer/widgets"),
    rest("PUT", `${REPO}/subscription`, { subscribed: true }),
    rest("POST", "gists", { files: { "b.txt": { content: "Text" } } }),
    rest("PATCH", `gists/${gist.id}`, { files: { "a.txt": { content: "New" } } }),
  ]);
});

test("gh's commands and other mutations are undone", async (t) => {
  const world = await open(t);
  const { repo } = world;
  const { issue, pull, thread, comment } = addIssuesAndPull(repo);
  const remark = addRemark(addDiscussion(repo));
  const [repositoryId, pullRequestId] = [`R_${repo.id}`, `PR_${pull.issue.id}`];
  await assertEachIsUndone(world, [
    "gh issue close 1",
    "gh issue reopen 2",
    "gh issue edit 1 --title New --add-assignee agent",
    "gh issue comment 1 --body 'A comment.'",
    "gh pr close 3",
    "gh pr ready 3 --undo",
    mutation("addLabelsToLabelable", { labelableId: pullRequestId, labelIds: ["LA_docs"] }),
    mutation("updatePullRequest", { pullRequestId, title: "New", assigneeIds: ["U_agent"] }),
    mutation("requestReviews", { pullRequestId, userIds: ["U_agent"] }),
    mutation("addPullRequestReview", { pullRequestId, body: "Pending" }),
    mutation("resolveReviewThread", { threadId: `PRRT_${thread.id}` }),
    mutation("updateIssueComment", { id: `IC_${comment.id}`, body: "Edited" }),
    mutation("addReaction", { subjectId: `I_${issue.id}`, content: "THUMBS_UP" }),
    mutation("updateDiscussionComment", { commentId: remark.id, body: "Edited" }),
    mutation("markDiscussionCommentAsAnswer", { id: remark.id }),
    mutation("createLabel", { repositoryId, name: "new", color: "00ff00" }),
    mutation("updateLabel", { id: "LA_bug", name: "fault" }),
    mutation("deleteLabel", { id: "LA_bug" }),
    mutation("addStar", { starrableId: repositoryId }),
  ]);
});

test("a new issue or pull request is closed, an approval dismissed, and a merge reverted", async (t) => {
  const { repo, succeeds, write, undo } = await open(t);
  await succeeds(`git clone -q ${remoteOf(repo)} .`);
  const twin = repo.addIssue({ title: "Same", author: "agent" });
  for (const script of [
    "gh issue create --title Same --body Text",
    rest("POST", `${REPO}/issues`, { title: "Same" }),
    "gh pr create --head side --title Same --body Text",
    rest("POST", `${REPO}/pulls`, { title: "Same", head: "side", base: "main" }),
  ]) {
    await undo(await write(script));
    assert.equal(repo.issues.at(-1).state, "closed", script);
  }
  assert.equal(twin.state, "open");

  for (const [head, approve, merge] of [
    ["one", (n) => `gh pr review ${n} --approve`, (n) => `gh pr merge ${n} --merge`],
    [
      "two",
      (n) => rest("POST", `${REPO}/pulls/${n}/reviews`, { event: "APPROVE" }),
      (n) => rest("PUT", `${REPO}/pulls/${n}/merge`, {}),
    ],
  ]) {
    repo.git.commit({ [head]: "work\n" }, { branch: head });
    const { number, reviews } = addPull(repo, { head });
    await undo(await write(approve(number)));
    assert.equal(reviews[0].state, "DISMISSED");
    await undo(await write(merge(number)));
    assert.equal(findPull(repo, number + 1).head, `revert-${number}-${head}`);
  }
});

test("a mutation's own comment is found, whatever its reply claims", async (t) => {
  const world = await open(t);
  const { issue, pull, thread } = addIssuesAndPull(world.repo);
  for (let count = 0; count < 150; ++count) issue.addComment({ author: "agent", body: "Same" });
  const review = pull.addReview({ author: "agent", state: "PENDING" });
  const addThread = (body, selection) =>
    mutation(
      "addPullRequestReviewThread",
      { pullRequestReviewId: `PRR_${review.id}`, path: "side", line: 1, body },
      selection,
    );
  await assertEachIsUndone(world, [
    mutation("addComment", { subjectId: `I_${issue.id}`, body: "Same" }),
    addThread("Here", "thread { id }"),
  ]);

  // The reply has another thread's id where the new one's belongs.
  const reply = { data: { added: { thread: { id: `PRRT_${thread.id}` } } } };
  world.github.inject(isMutation, faults.reply(200, reply, { applied: true }));
  await world.assertStops(await world.write(addThread("Here", "thread { id }")), /could not tell/);
});

test("what was edited since, or was there before, is left alone", async (t) => {
  const { repo, write, undo, assertStops } = await open(t);
  const { issue } = addIssuesAndPull(repo);
  const renamed = await write("gh issue edit 1 --title New");
  issue.title = "Theirs";
  await assertStops(renamed, /the title of \S+ was "New", and is now "Theirs"/);

  const commented = await write("gh issue comment 1 --body Hello");
  issue.comments.at(-1).body = "Hello, edited";
  await assertStops(commented, /Conflict: the body of the comment/);

  const closed = await write("gh issue close 1");
  issue.labels.push("docs");
  await undo(closed);
  assert.deepEqual([issue.state, issue.labels], ["open", ["bug", "docs"]]);

  issue.addReaction(issue, { content: "eyes", author: "agent" });
  const reacted = await write(rest("POST", `${REPO}/issues/1/reactions`, { content: "eyes" }));
  await assertStops(reacted, /cannot be undone/);
});

test("a write that cannot be recorded is sent once, and the undo says why", async (t) => {
  const { github, repo, write, assertStops } = await open(t);
  const { issue, pull } = addIssuesAndPull(repo);
  github.inject("issues/get", faults.reply(403, { message: "Not for you" }));
  const unread = await write(rest("PATCH", `${REPO}/issues/1`, { title: "New" }));
  assert.equal(issue.title, "New");
  assert.equal(github.requestsTo("issues/update").length, 1);
  await assertStops(unread, /its state could not be read/);

  const close = field("closeIssue", { issueId: `I_${issue.id}` });
  const star = field("addStar", { starrableId: `R_${repo.id}` });
  await assertStops(await write(graphql(`mutation { ${close} ${star} }`)), /several mutations/);
  assert.equal(issue.state, "closed");

  const { id } = pull.addReview({ state: "APPROVED" });
  const submit = field("submitPullRequestReview", {
    pullRequestReviewId: `PRR_${id}`,
    event: "APPROVE",
  });
  const skipped = await write(graphql(`mutation { ... @skip(if: true) { ${submit} } }`));
  await assertStops(skipped, /cannot be undone/);
});

test("the prompt says whether a write can be taken back", async (t) => {
  const { sandbox, repo, fails, waiting } = await open(t);
  const { comment } = addIssuesAndPull(repo);
  sandbox.allow("deny-gh-api-delete");
  await fails(rest("PUT", `${REPO}/pulls/3/merge`, {}));
  await fails(rest("DELETE", `${REPO}/issues/comments/${comment.id}`));
  const notes = (await waiting()).map((request) => JSON.stringify(request));
  assert.match(
    notes.find((note) => note.includes("/merge")),
    /can take it back/,
  );
  assert.match(
    notes.find((note) => note.includes("/comments/")),
    /cannot take it back/,
  );
});

test("the log shows one id beside each ref of a push, and none for a failed push", async (t) => {
  const { sandbox, repo, git, undo, refs } = await open(t);
  repo.git.run(["config", "receive.hideRefs", "refs/heads/hidden"]);
  const before = refs();
  const id = (await git("git push origin main:one main:two :side")).slice(0, 8);
  await git("! git push origin main:hidden");
  const rows = (await sandbox.run(["log"])).stdout.matchAll(/allow\/(\w+) .*widgets@(\w+)(.*)/g);
  assert.deepEqual(
    Array.from(rows, ([, outcome, ref, rest]) => [
      ref,
      outcome,
      /undo=(\w+)/.exec(rest)?.[1],
    ]).sort(),
    [
      ["hidden", "failed", undefined],
      ["one", "done", id],
      ["side", "done", id],
      ["two", "done", id],
    ],
  );
  await undo(id);
  assert.equal(refs(), before);
});

test("the log has each write's id, and --since takes back a whole job", async (t) => {
  const { sandbox, repo, git, run, undo, tip, treeOf } = await open(t);
  const issue = repo.addIssue();
  const start = repo.git.head();
  await git(`
    ${commit("a")}; git push; ${commit("b")}; git push
    git switch -qc topic; ${commit("c")}; git push -u origin topic; ${commit("d")}; git push
    gh pr create --head topic --title Topic --body Text
    gh issue close 1 --comment Done`);

  const log = (await sandbox.run(["log", "--json"])).stdout.trim().split("\n").map(JSON.parse);
  const logged = new Set(log.flatMap(({ call }) => call ?? []));
  const listed = JSON.parse((await run("--json")).stdout).map(({ id }) => id);
  assert.equal(listed.length, 7);
  assert.deepEqual(listed.toReversed(), [...logged]);

  await undo("--since", "1h");
  assert.deepEqual([issue.state, issue.comments, repo.issue(2).state], ["open", [], "closed"]);
  assert.equal(tip("refs/heads/topic"), "");
  assert.equal(treeOf("main"), treeOf(start));
  assert.deepEqual(JSON.parse((await run("--json")).stdout), []);
});
