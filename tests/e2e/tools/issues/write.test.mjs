import assert from "node:assert/strict";
import { test } from "node:test";
import { faults } from "../../../fake_github/index.mjs";
import { dataOf, errorOf } from "../../support/index.mjs";
import { bare, connectTracker, numbers, valuesOf } from "./support.mjs";

test("changing issues", async (t) => {
  const { call, repo, github, sandbox, bug, fields } = await connectTracker(t);
  const create = (args) => call("issue_write", { method: "create", title: "New", ...args });
  const update = ({ number }, args) =>
    call("issue_write", { method: "update", issue_number: number, ...args });
  const receipt = ({ id, number }) => ({
    id: String(id),
    url: `${github.origin}/${repo.fullName}/issues/${number}`,
  });
  const refusal = () => faults.reply(403, { message: "Not now" });
  const everything = { labels: ["bug"], assignees: ["agent"], milestone: 1, type: "bug" };

  await t.test("create sets everything at once", async () => {
    const issue_fields = [
      { field_name: "priority", field_option_name: "high" },
      { field_name: "Effort", value: "2.5" },
      { field_name: "Due", value: "2026-03-01" },
      { field_name: "Area", value: 7 },
    ];
    const { data, notes } = await create({ ...everything, body: "a<b", issue_fields });
    const issue = repo.issues.at(-1);
    assert.deepEqual([data, notes], [receipt(issue), []]);
    assert.deepEqual(
      [issue.title, issue.body, issue.labels, issue.assignees, issue.milestone.title, issue.type],
      ["New", "a<b", ["bug"], ["agent"], "v1", bug],
    );
    assert.deepEqual(valuesOf(issue), {
      Priority: "High",
      Effort: 2.5,
      Due: "2026-03-01",
      Area: "7",
    });
  });

  await t.test("create files nothing if an argument is wrong", async () => {
    const before = repo.issues.length;
    const field = (entry) => ({ issue_fields: [{ field_name: "Effort", ...entry }] });
    for (const [args, expected] of [
      [{ title: undefined }, /title is required/],
      [{ type: "Saga" }, /422.*type/],
      [field({}), /exactly one of/],
      [field({ value: 1, delete: true }), /exactly one of/],
      [field({ value: "much" }), /must be a number/],
      [field({ field_option_name: "High" }), /has no options/],
      [field({ field_name: "Size", value: 1 }), /not an issue field/],
    ]) {
      assert.match(await errorOf(create(args)), expected);
    }
    assert.equal(repo.issues.length, before);
  });

  await t.test("update changes what is given, and clears what is named", async () => {
    const issue = repo.addIssue({ body: "Kept", labels: ["bug"], assignees: ["agent"], type: bug });
    const state = () => [issue.title, issue.body, issue.labels, issue.assignees, issue.type];
    assert.deepEqual(
      await dataOf(update(issue, { title: "Renamed", body: "", milestone: 0 })),
      receipt(issue),
    );
    assert.deepEqual(state(), ["Renamed", "Kept", ["bug"], ["agent"], bug]);
    const { notes } = await update(issue, { clear: ["labels", "assignees", "type"] });
    assert.deepEqual([state(), notes], [["Renamed", "Kept", [], [], null], []]);
  });

  await t.test("update sets and clears fields, and leaves the others", async () => {
    const issue = repo.addIssue({
      fieldValues: new Map([
        [fields.effort, 1],
        [fields.area, "UI"],
      ]),
    });
    const issue_fields = [
      { field_name: "Priority", value: "low", delete: false },
      { field_name: "Effort", delete: true },
      { field_name: "Due", delete: true },
    ];
    await dataOf(update(issue, { issue_fields }));
    assert.deepEqual(valuesOf(issue), { Area: "UI", Priority: "Low" });
  });

  await t.test("update closes, reopens and marks a duplicate", async () => {
    const [original, issue] = [repo.addIssue(), repo.addIssue()];
    const after = async (args) => {
      assert.deepEqual((await update(issue, args)).notes, []);
      return [issue.state, issue.stateReason];
    };
    assert.deepEqual(await after({ state: "closed", state_reason: "not_planned" }), [
      "closed",
      "not_planned",
    ]);
    assert.deepEqual(await after({ state: "open" }), ["open", "reopened"]);
    const duplicate = { state: "closed", state_reason: "duplicate", duplicate_of: original.number };
    assert.deepEqual(await after(duplicate), ["closed", "duplicate"]);
    assert.equal(issue.duplicateOf, original);

    const pull = repo.addPullRequest();
    await dataOf(update(pull, { labels: ["ready"], state: "closed" }));
    assert.deepEqual([pull.labels, pull.state], [["ready"], "closed"]);
  });

  await t.test("update changes nothing if an argument is wrong", async () => {
    const issue = repo.addIssue({ title: "Old" });
    const closing = { state: "closed", state_reason: "duplicate" };
    for (const [args, expected] of [
      [{ issue_number: undefined }, /issue_number is required/],
      [{ issue_number: 999 }, /404/],
      [{ title: undefined }, /changes nothing/],
      [closing, /duplicate_of is required/],
      [{ duplicate_of: 1 }, /needs state closed/],
      [{ ...closing, duplicate_of: issue.number }, /of itself/],
      [{ ...closing, duplicate_of: 999 }, /duplicate_of.*404/],
    ]) {
      assert.match(await errorOf(update(issue, { title: "New", ...args })), expected);
    }
    assert.deepEqual([issue.title, issue.state], ["Old", "open"]);
  });

  await t.test("a later step that fails says what was done", async () => {
    const issue = repo.addIssue();
    github.inject("issues/add-issue-field-values", refusal());
    const args = { title: "New", issue_fields: [{ field_name: "Area", value: "UI" }] };
    assert.match(await errorOf(update(issue, args)), /issue was updated, but.*Not now/);
    github.inject("issues/create-comment", refusal());
    const both = { issue_number: issue.number, body: "Hi", reaction: "eyes" };
    assert.match(await errorOf(call("add_issue_comment", both)), /reaction was added, but/);
    assert.deepEqual([issue.title, issue.reactions.length, issue.comments], ["New", 1, []]);
  });

  await t.test("add_issue_comment comments, reacts, or does both", async () => {
    const [issue, other] = [repo.addIssue(), repo.addIssue()];
    const add = (args) => call("add_issue_comment", { issue_number: issue.number, ...args });
    const { id, url } = await dataOf(add({ body: "Use vector<int>" }));
    const [comment] = issue.comments;
    assert.deepEqual([id, comment.body], [String(comment.id), "Use vector<int>"]);
    assert.match(url, /#issuecomment-/);

    const reaction = await dataOf(add({ comment_id: id, reaction: "heart" }));
    assert.equal(comment.reactions[0].content, "heart");
    assert.ok(reaction.url.endsWith(`/issues/comments/${id}/reactions/${comment.reactions[0].id}`));
    const both = await dataOf(add({ body: "Again", reaction: "+1" }));
    assert.deepEqual(
      [both.comment.id, both.reaction.id],
      [issue.comments[1].id, issue.reactions[0].id].map(String),
    );

    for (const [args, expected] of [
      [{ body: " " }, /body or reaction/],
      [{ comment_id: id, body: "Hi" }, /only with reaction/],
      [{ comment_id: id, reaction: "eyes", issue_number: other.number }, /is not on #/],
      [{ body: "Hi", issue_number: 999 }, /404/],
    ]) {
      assert.match(await errorOf(add(args)), expected);
    }
    assert.deepEqual([issue.comments.length, comment.reactions.length], [2, 1]);
  });

  await t.test("sub_issue_write adds, reorders, moves and removes", async () => {
    const [parent, rival, a, b] = Array.from({ length: 4 }, () => repo.addIssue());
    const change = (method, { id }, rest) =>
      call("sub_issue_write", { method, issue_number: parent.number, sub_issue_id: id, ...rest });
    rival.addSubIssue(b);
    assert.equal((await dataOf(change("add", a))).number, parent.number);
    assert.match(await errorOf(change("add", b)), /only one parent/);
    await dataOf(change("add", b, { replace_parent: true }));
    assert.deepEqual([numbers(parent.subIssues), rival.subIssues], [numbers([a, b]), []]);
    await dataOf(change("reprioritize", b, { before_id: a.id }));
    assert.deepEqual(numbers(parent.subIssues), numbers([b, a]));
    await dataOf(change("REPRIORITIZE", b, { after_id: a.id }));
    assert.deepEqual(numbers(parent.subIssues), numbers([a, b]));
    await dataOf(change("remove", a));

    assert.match(await errorOf(change("remove", a)), /no sub-issue/);
    assert.match(await errorOf(change("reprioritize", b)), /exactly one of/);
    assert.match(await errorOf(change("add", { id: a.number })), /not its number/);
    assert.match(await errorOf(change("move", a)), /one of add, remove, reprioritize/);
    assert.deepEqual(numbers(parent.subIssues), [b.number]);
  });

  await t.test(
    "assign_copilot_to_issue keeps the others, and gives the new pull request",
    async () => {
      const issue = repo.addIssue({ assignees: ["agent"] });
      const assign = (args) =>
        call("assign_copilot_to_issue", { issue_number: issue.number, ...args });
      assert.match(await errorOf(assign()), /Copilot cannot be assigned/);
      repo.assignable.push(
        ...Array.from({ length: 100 }, (_, i) => `user${i}`),
        "copilot-swe-agent",
      );
      assert.match(await errorOf(assign({ issue_number: 999 })), /Check the name/);

      issue.closers.push(repo.addPullRequest({ author: "copilot-swe-agent" }));
      const data = await dataOf(assign({ base_ref: "main", custom_instructions: "Add a test." }));
      assert.deepEqual(issue.assignees, ["agent", "copilot-swe-agent"]);
      assert.deepEqual(issue.agentAssignment, {
        targetRepositoryId: `R_${repo.id}`,
        baseRef: "main",
        customInstructions: "Add a test.",
      });
      assert.deepEqual(
        [data.issue_url, data.pull_request.number, bare(data.pull_request.title)],
        [receipt(issue).url, issue.closers[1].number, `Fix #${issue.number}`],
      );

      github.inject(({ json }) => json?.query?.includes("timelineItems"), refusal(), { skip: 1 });
      const pending = await dataOf(assign());
      assert.deepEqual(Object.keys(pending), [
        "message",
        "issue_number",
        "issue_url",
        "owner",
        "repo",
        "note",
      ]);
    },
  );

  await t.test("what GitHub dropped is reported", async () => {
    const partly = await create({ assignees: ["Agent", "stranger"] });
    assert.deepEqual(partly.notes, [
      "GitHub dropped these assignees, as it does if you or they lack access: stranger.",
    ]);
    github.addToken(sandbox.env.GITHUB_TOKEN, { access: "read" });
    const { notes } = await create({
      ...everything,
      issue_fields: [{ field_name: "Area", value: "UI" }],
    });
    assert.match(notes.join(), /labels.*: bug.*assignees.*milestone.*type.*issue_field_values/s);
    const own = repo.addIssue({ author: "agent", labels: ["bug"] });
    assert.match((await update(own, { labels: [] })).notes.join(), /1 label besides/);
  });
});
