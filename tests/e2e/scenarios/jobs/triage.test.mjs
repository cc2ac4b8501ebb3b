// Each step uses only what earlier results showed, as an agent would.
import assert from "node:assert/strict";
import { test } from "node:test";
import { bare, connectTracker, valuesOf } from "../../tools/issues/support.mjs";
import { dataOf } from "../../support/index.mjs";

test("an issue is triaged", async (t) => {
  const { call, session, repo, bug } = await connectTracker(t);
  const original = repo.addIssue({
    title: "Export hangs",
    body: "It ends with E_PIPE.",
    labels: ["bug"],
    assignees: ["maintainer"],
  });
  repo.addIssue({ title: "Add a dark theme", labels: ["idea"] });
  repo.addPullRequest({ title: "Log E_PIPE" });
  const report = repo.addIssue({ title: "Saving never finishes", body: "The spinner stays." });
  report.addComment({ body: "The log says E_PIPE", author: "reporter" });

  const { items: untriaged } = await dataOf(call("search_issues", { query: "is:open no:label" }));
  assert.equal(untriaged.length, 1);
  const issue_number = untriaged[0].number;
  const issue = await dataOf(call("issue_read", { method: "get", issue_number }));
  assert.deepEqual([bare(issue.body), issue.comments], ["The spinner stays.", 1]);
  const [clue] = await dataOf(call("issue_read", { method: "get_comments", issue_number }));

  const query = bare(clue.body).split(" ").at(-1);
  const { items: similar } = await dataOf(call("search_issues", { query }));
  assert.equal(similar.length, 1);
  const [{ number: duplicate_of, labels, assignees }] = similar;

  const me = await dataOf(session.call("get_me", {}));
  const [type] = await dataOf(call("list_issue_types"));
  const [priority] = await dataOf(call("list_issue_fields"));
  const update = (args) => dataOf(call("issue_write", { method: "update", issue_number, ...args }));
  await update({
    labels: [...labels.map(({ name }) => name), "duplicate"],
    assignees: [me.login, assignees[0].login],
    type: type.name,
    issue_fields: [{ field_name: priority.name, field_option_name: priority.options[1].name }],
  });
  await dataOf(call("add_issue_comment", { issue_number, comment_id: clue.id, reaction: "+1" }));
  await dataOf(call("add_issue_comment", { issue_number, body: `The same as #${duplicate_of}.` }));
  await update({ state: "closed", state_reason: "duplicate", duplicate_of });

  assert.deepEqual(
    [report.title, report.labels, report.assignees, report.type, valuesOf(report)],
    [
      "Saving never finishes",
      ["bug", "duplicate"],
      ["agent", "maintainer"],
      bug,
      { Priority: "Low" },
    ],
  );
  assert.deepEqual(
    [report.state, report.stateReason, report.closedBy],
    ["closed", "duplicate", "agent"],
  );
  assert.equal(report.duplicateOf, original);
  assert.deepEqual(
    report.comments.map(({ author, body, reactions }) => [author, body, reactions.length]),
    [
      ["reporter", "The log says E_PIPE", 1],
      ["agent", "The same as #1.", 0],
    ],
  );
  const { issues } = await dataOf(call("list_issues", { state: "OPEN", fields: ["number"] }));
  assert.deepEqual(issues, [{ number: 2 }, { number: 1 }]);
});
