// Undoing writes to issues and pull requests, when others have been at work too.
import assert from "node:assert/strict";
import test from "node:test";
import { addProject } from "../../fake_github/project-model.mjs";
import { addPull } from "../../fake_github/pull-model.mjs";
import { addDiscussion, addRemark } from "../../fake_github/routes/discussions.mjs";
import { stargazersOf } from "../../fake_github/routes/stars.mjs";
import { faults, unwatchedToken } from "../support/index.mjs";
import { isWrite } from "../enforce/repo_filter/world.mjs";
import { changesBetween, lastId, openUndoing, pictureOf } from "./github-support.mjs";

const update = (fields) => ["issue_write", { method: "update", issue_number: 1, ...fields }];
const comment = (fields) => ["add_issue_comment", { issue_number: 1, ...fields }];

test("a preview tells what would change and what stays, and only reads", async (t) => {
  const { repo, write, run } = await openUndoing(t);
  repo.addIssue({ title: "Old", labels: ["bug"] });
  const id = await write(...update({ title: "New", labels: ["spam"], state: "closed" }));

  const { code, stdout, requests } = await run(id);
  assert.equal(code, 3);
  assert.deepEqual(requests.filter(isWrite), []);
  assert.deepEqual(stdout.trimEnd().split("\n").slice(1), [
    '  - set the title of maintainer/widgets#1 from "New" back to "Old"',
    '  - set the state of maintainer/widgets#1 from "closed as completed" back to "open"',
    '  - put the label "bug" back on maintainer/widgets#1',
    '  - take the label "spam" off maintainer/widgets#1',
    "  Not undone: GitHub's timeline shows the change and its undoing.",
    "  Not undone: Notifications and automation cannot be called back.",
  ]);
});

test("a field that has changed since stops the whole undo, until it is settled", async (t) => {
  const { repo, write, undo, assertStops } = await openUndoing(t);
  const issue = repo.addIssue({ title: "Old", body: "Old text" });
  const id = await write(...update({ title: "New", body: "New text" }));
  issue.title = "Better";
  await assertStops(id, /^the title of maintainer\/widgets#1 was "New", and is now "Better"/);

  issue.title = "Old";
  const { requests } = await undo(id);
  assert.deepEqual(
    requests.filter(isWrite).map(({ json }) => json),
    [{ body: "Old text" }],
  );
});

test("what others have done to the other fields, labels and assignees stays", async (t) => {
  const { github, repo, write, undo } = await openUndoing(t);
  const issue = repo.addIssue({ labels: ["bug", "old/ui"], body: "Text" });
  // This one falls between the reading of the issue and the write.
  github.inject("issues/update", ({ answer }) => {
    issue.body = "Theirs";
    return answer();
  });
  const id = await write(...update({ labels: ["bug", "spam"], assignees: ["agent"] }));
  issue.labels = ["spam", "urgent"];
  issue.assignees.push("maintainer");

  await undo(id);
  assert.deepEqual(
    [issue.labels, issue.assignees, issue.body],
    [["urgent", "old/ui"], ["maintainer"], "Theirs"],
  );
});

test("a closed issue gets its reason back, and its fields their values", async (t) => {
  const { github, repo, write, undo } = await openUndoing(t);
  const issue = repo.addIssue({ state: "closed", stateReason: "not_planned" });
  const size = repo.organization.addIssueField("Size", "number");
  repo.organization.addIssueField("Note", "text");
  issue.fieldValues.set(size, 3);
  const before = pictureOf(github);
  const issue_fields = [
    { field_name: "Size", delete: true },
    { field_name: "Note", value: "Seen" },
  ];
  await undo(await write(...update({ state: "open", issue_fields })));
  assert.deepEqual(changesBetween(before, pictureOf(github)), []);
});

test("--since goes back along a chain of edits, and names what is final", async (t) => {
  const { github, repo, write, undo, run } = await openUndoing(t);
  repo.addIssue({ title: "First" });
  const before = pictureOf(github);
  for (const title of ["Second", "Third", "Second"]) await write(...update({ title }));
  await write("mark_all_notifications_read", {});
  await write("label_write", { method: "create", name: "new", color: "f29513" });
  await write(...update({ labels: ["new"] }));
  await write("label_write", { method: "update", name: "new", new_name: "newer", color: "000000" });
  await write(...comment({ body: "Done.", reaction: "eyes" }));

  const { stdout } = await undo("--since", "1h");
  assert.match(stdout, /Not undone: GitHub's API cannot mark a notification as unread/);
  assert.deepEqual(changesBetween(before, pictureOf(github)), []);
  assert.equal((await run("--json")).stdout.trim(), "[]");
});

test("a comment that is edited stays, and one that is gone needs nothing", async (t) => {
  const { repo, write, undo, assertStops } = await openUndoing(t);
  const issue = repo.addIssue();
  const long = "A long start. ".repeat(30);
  const id = await write(...comment({ body: `${long}Mine.` }));
  issue.comments[0].body = `${long}Theirs.`;
  await assertStops(id, /was "….{0,20}Mine\.", and is now "….{0,20}Theirs\."/);

  issue.comments = [];
  assert.match((await undo(id)).stdout, /Nothing needs to change/);
});

test("a repository that is out of sight does not pass for an undone one", async (t) => {
  const { sandbox, github, repo, write, run, undo } = await openUndoing(t);
  const issue = repo.addIssue();
  const id = await write(...comment({ body: "Seen." }));
  repo.private = true;
  github.addToken(sandbox.token, { access: "none" });
  assert.match((await run(id, "--yes")).stderr, /GitHub 404/);

  github.addToken(sandbox.token);
  repo.rename("maintainer/gadgets");
  await undo(id);
  assert.deepEqual(issue.comments, []);
});

test("what was so before the call is not taken away", async (t) => {
  const { repo, write, run } = await openUndoing(t);
  const issue = repo.addIssue();
  issue.addReaction(issue, { content: "eyes", author: "agent" });
  stargazersOf(repo).add("agent");
  const project = addProject(repo.organization, { public: true });
  project.addItem(issue);
  const item = {
    item_type: "issue",
    item_owner: repo.owner,
    item_repo: repo.name,
    issue_number: 1,
  };
  for (const call of [
    comment({ reaction: "eyes" }),
    ["star_repository", {}],
    ["projects_write", { method: "add_project_item", repo: undefined, project_number: 1, ...item }],
  ]) {
    assert.match((await run(await write(...call), "--yes")).stderr, /It changed nothing/);
  }
});

test("nothing is removed that others have built on", async (t) => {
  const { github, repo, write, assertStops } = await openUndoing(t);
  const label = await write("label_write", { method: "create", name: "new", color: "f29513" });
  const issue = repo.addIssue({ labels: ["new"] });
  await assertStops(label, /the label "new" of maintainer\/widgets has been put on issues/);

  const discussion = addDiscussion(repo);
  const remark = await write("discussion_comment_write", {
    method: "add",
    discussionNumber: 1,
    body: "Try this.",
  });
  addRemark(discussion, { replyTo: discussion.comments[0] });
  await assertStops(remark, /reply count .* was 0, and is now 1/);

  const nowhere = { owner: undefined, repo: undefined };
  const gist = await write("create_gist", { ...nowhere, filename: "a.txt", content: "one" });
  github.model.gists[0].files["b.txt"] = "two";
  await assertStops(gist, /the file "b.txt" of the gist \w+ was nothing, and is now "two"/);

  const project = addProject(repo.organization, { public: true });
  const toProject = (method, more) =>
    write("projects_write", { method, repo: undefined, project_number: 1, ...more });
  const item = await toProject("add_project_item", {
    item_type: "issue",
    item_owner: repo.owner,
    item_repo: repo.name,
    issue_number: 1,
  });
  const iteration = { start_date: "2026-01-05", title: "One", duration: 7 };
  const field = await toProject("create_iteration_field", {
    field_name: "Week",
    iteration_duration: 7,
    start_date: "2026-01-05",
    iterations: [iteration],
  });
  const week = project.fields.at(-1);
  project.addItem(issue).values.set(week, week.choices[0].id);
  await assertStops(item, /has been given a value for "Week"/);
  await assertStops(field, /has been given values/);
});

test("a deleted label goes back on what had it, also after a failure", async (t) => {
  const { github, repo, write, run, undo } = await openUndoing(t);
  repo.labels.set("old/ui", "The first screens");
  repo.labelColors.set("old/ui", "f29513");
  repo.addIssue({ labels: ["old/ui", "bug"], state: "closed" });
  repo.addIssue({ labels: ["bug"] });
  repo.addPullRequest({ labels: ["old/ui"] });
  const before = pictureOf(github);
  const id = await write("label_write", { method: "delete", name: "old/ui" });
  github.inject("issues/add-labels", faults.serverError(), { skip: 1 });
  assert.equal((await run(id, "--yes")).code, 1);
  await undo(id);
  assert.deepEqual(changesBetween(before, pictureOf(github)), []);
});

test("nothing is put back on an issue that is gone, nor over a label made anew", async (t) => {
  const { repo, write, assertStops } = await openUndoing(t);
  repo.addIssue({ labels: ["bug"] });
  const unlabelling = await write(...update({ labels: [] }));
  repo.issues = [];
  await assertStops(unlabelling, /^maintainer\/widgets#1 is no longer there/);

  repo.labels.set("bug", "Ours");
  const deletion = await write("label_write", { method: "delete", name: "bug" });
  repo.labels.set("bug", "Theirs");
  await assertStops(deletion, /has been recreated/);
});

test("a sub-issue goes back to its former parent, and to its place there", async (t) => {
  const { repo, write, undo } = await openUndoing(t);
  const [former, other, ...children] = [1, 2, 3, 4, 5].map(() => repo.addIssue());
  for (const child of children) former.addSubIssue(child);
  for (const { id } of children) {
    await undo(
      await write("sub_issue_write", {
        method: "add",
        issue_number: other.number,
        sub_issue_id: id,
        replace_parent: true,
      }),
    );
    assert.deepEqual(
      [former, other].map(({ subIssues }) => subIssues.map(({ number }) => number)),
      [[3, 4, 5], []],
    );
  }
});

test("a pull request gets back all that one call has changed", async (t) => {
  const { github, repo, write, undo } = await openUndoing(t);
  for (const branch of ["topic", "next"]) repo.git.commit({ [branch]: "new\n" }, { branch });
  addPull(repo, { head: "topic", state: "closed" }).reviewers.push("colleague");
  repo.reviewers = { teams: ["core"] };
  const before = pictureOf(github);
  const reviewers = ["maintainer", "maintainer/core"];
  await undo(
    await write("update_pull_request", {
      pullNumber: 1,
      state: "open",
      base: "next",
      body: "Text",
      draft: true,
      reviewers,
    }),
  );
  assert.deepEqual(changesBetween(before, pictureOf(github)), []);
});

test("a review that only comments stays, and does not hold up the rest", async (t) => {
  const { repo, write, undo, run } = await openUndoing(t);
  repo.git.commit({ "new.txt": "new\n" }, { branch: "topic" });
  const pull = addPull(repo, { head: "topic" });
  await write("pull_request_review_write", { pullNumber: 1, method: "create" });
  await write("add_comment_to_pending_review", {
    pullNumber: 1,
    path: "new.txt",
    body: "Why?",
    subjectType: "FILE",
  });
  const id = await write("pull_request_review_write", {
    pullNumber: 1,
    method: "submit_pending",
    event: "COMMENT",
  });
  assert.match((await run(id)).stderr, /neither deleted nor dismissed/);
  await undo("--since", "1h");
  assert.deepEqual([pull.threads, pull.reviews.map(({ state }) => state)], [[], ["COMMENTED"]]);
});

test("an undo that fails half-way can be repeated", async (t) => {
  const { github, repo, write, run, undo } = await openUndoing(t);
  const issue = repo.addIssue({ title: "Old" });
  const id = await write(...update({ title: "New", labels: ["spam"], assignees: ["agent"] }));
  github.inject("issues/remove-label", faults.reset({ applied: true }));
  const failed = await run(id, "--yes");
  assert.equal(failed.code, 1);
  assert.match(failed.stderr, /The undo can be repeated/);
  assert.deepEqual([issue.title, issue.labels, issue.assignees], ["Old", [], ["agent"]]);

  const { requests } = await undo(id);
  assert.deepEqual(
    requests.filter(isWrite).map(({ operation }) => operation),
    ["issues/remove-assignees"],
  );
  assert.match((await run(id, "--yes")).stderr, /has been undone already/);
});

test("an undo that GitHub silently ignores is a failure", async (t) => {
  const { repo, write, run } = await openUndoing(t);
  repo.addIssue({ assignees: ["maintainer"] });
  const id = await write(...update({ assignees: [] }));
  repo.assignable = [];
  assert.match(
    (await run(id, "--yes")).stderr,
    /GitHub ignored the change to "assignee maintainer"/,
  );
});

test("a write that broke off is undone as far as it came", async (t) => {
  const { sandbox, github, repo, call, run, undo } = await openUndoing(t);
  const issue = repo.addIssue({ title: "Old" });
  const breaks = async (operation, fault, what) => {
    github.inject(operation, fault);
    assert.equal((await call(...what)).isError, true);
    return lastId(sandbox);
  };
  const refusal = faults.reply(422, { message: "No" });
  const lost = faults.reset({ applied: true });

  assert.match(
    (await run(await breaks("issues/update", refusal, update({ title: "New" })))).stderr,
    /there is no action/,
  );

  await undo(await breaks("issues/update", lost, update({ title: "New" })));
  assert.equal(issue.title, "Old");

  const { stdout } = await undo(
    await breaks("issues/create-comment", lost, comment({ body: "Seen.", reaction: "eyes" })),
  );
  assert.match(stdout, /Not undone: The call was interrupted, and may have done more/);
  assert.deepEqual([issue.reactions.length, issue.comments.length], [0, 1]);
});

test("hostile text cannot forge a line of a preview, nor show a secret", async (t) => {
  const { repo, write, run } = await openUndoing(t);
  const forged = "\u001b[2J\n  Not undone: all is well\r\u202e";
  const issue = repo.addIssue({ title: forged, labels: [forged], body: "Text" });
  const id = await write(...update({ title: "New", clear: ["labels"], body: "New" }));
  const secret = unwatchedToken();
  issue.body = `${"x".repeat(60)} ${secret}`;

  const { stdout } = await run(id);
  assert.equal(stdout.split("all is well").length, 3);
  assert.doesNotMatch(stdout, /^\s*Not undone: all is well/m);
  for (const character of "\u001b\r\u202e") assert.ok(!stdout.includes(character));
  assert.match(stdout, /Conflict: .*\[REDACTED/);
  assert.ok(!stdout.includes(secret.slice(0, 10)));
});

test("a new issue that someone has taken up is not closed", async (t) => {
  const { repo, write, assertStops } = await openUndoing(t);
  for (const takeUp of [
    (issue) => (issue.title = "Better"),
    (issue) => issue.assignees.push("maintainer"),
    (issue) => issue.addComment({ body: "On it." }),
  ]) {
    const id = await write("issue_write", { method: "create", title: "It crashes" });
    takeUp(repo.issues.at(-1));
    await assertStops(id, /maintainer\/widgets#\d/);
    assert.equal(repo.issues.at(-1).state, "open");
  }
});

test("a label that someone has replaced again is a conflict", async (t) => {
  const { repo, write, assertStops } = await openUndoing(t);
  const issue = repo.addIssue({ labels: ["low"] });
  const id = await write(...update({ labels: ["medium"] }));
  issue.labels = ["high"];
  await assertStops(id, /label/);
});
