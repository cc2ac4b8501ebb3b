// The tools on issues that feature flags bring, and Copilot with reasons.
import assert from "node:assert/strict";
import { test } from "node:test";
import { blockersOf } from "../../../fake_github/routes/issue-relations.mjs";
import { errorOf, heldOf } from "../../support/index.mjs";
import { bare, connectTracker, numbers, valuesOf } from "./support.mjs";

const ARGS = [
  "--toolsets",
  "issues,copilot_issue_intents",
  "--features",
  "issues_granular,issue_dependencies,duplicate_detection",
];
const WHY = { rationale: "It crashes.", confidence: "HIGH" };

async function open(t, { flags = [], ...options } = {}) {
  const connected = await connectTracker(t, { args: [...ARGS, ...flags], ...options });
  const issue = connected.repo.addIssue({ title: "It fails at start" });
  const on = (tool, args) => connected.call(tool, { issue_number: issue.number, ...args });
  const sent = () => connected.github.requestsTo("issues/update").at(-1).json;
  return { ...connected, issue, on, sent };
}

test("each granular tool changes its one thing", async (t) => {
  const { call, on, repo, issue, sent, bug } = await open(t);
  const created = await call("create_issue", { title: "New", body: "Text" });
  assert.equal(created.data.id, String(repo.issues.at(-1).id));
  for (const [tool, args, request = args] of [
    ["update_issue_title", { title: "Crash" }],
    ["update_issue_body", { body: "At start." }],
    ["update_issue_milestone", { milestone: 1 }],
    ["update_issue_labels", { labels: ["bug", { name: "p1" }] }, { labels: ["bug", "p1"] }],
    ["update_issue_assignees", { assignees: [] }],
    ["update_issue_type", { issue_type: null }, { type: null }],
    ["update_issue_type", { issue_type: "Bug" }, { type: "Bug" }],
    ["update_issue_state", { state: "closed", state_reason: "not_planned" }],
  ]) {
    const { data, notes } = await on(tool, args);
    assert.deepEqual([data.id, notes, sent()], [String(issue.id), [], request], tool);
  }
  assert.deepEqual([issue.title, issue.type, issue.stateReason], ["Crash", bug, "not_planned"]);

  const comment = issue.addComment();
  await on("add_issue_reaction", { content: "eyes" });
  await call("add_issue_comment_reaction", { comment_id: comment.id, content: "+1" });
  assert.deepEqual(
    [issue, comment].map(({ reactions }) => reactions[0].content),
    ["eyes", "+1"],
  );

  const [first, second] = [repo.addIssue(), repo.addIssue()];
  for (const { id } of [first, second]) await on("add_sub_issue", { sub_issue_id: id });
  await on("reprioritize_sub_issue", { sub_issue_id: second.id, before_id: first.id });
  assert.deepEqual(numbers(issue.subIssues), numbers([second, first]));
  await on("remove_sub_issue", { sub_issue_id: second.id });
  assert.deepEqual(numbers(issue.subIssues), [first.number]);
});

test("reasons and suggestions reach GitHub", async (t) => {
  const { on, issue, sent, repo, github } = await open(t);
  const why = { rationale: WHY.rationale, confidence: "high" };
  const { notes } = await on("update_issue_labels", {
    labels: ["bug", { name: "p1", ...WHY, is_suggestion: true }],
  });
  assert.deepEqual(sent(), { labels: ["bug", { name: "p1", ...why, suggest: true }] });
  assert.deepEqual(notes, ["A suggested change may need a maintainer to accept it."]);
  assert.deepEqual((await on("update_issue_type", { issue_type: "Bug", ...WHY })).notes, []);
  assert.deepEqual(sent(), { type: { value: "Bug", ...why } });
  const dropped = await on("update_issue_assignees", { assignees: [{ login: "nobody", ...WHY }] });
  assert.match(dropped.notes.join(), /dropped these assignees.*nobody/);

  const original = repo.addIssue();
  const closing = {
    state: "closed",
    state_reason: "duplicate",
    duplicate_of: original.number,
    ...WHY,
  };
  await on("update_issue_state", { ...closing, is_suggestion: true });
  assert.equal(issue.state, "open");
  assert.equal(github.requestsTo("graphql").at(-1).json.variables.state.rationale, WHY.rationale);
  await on("update_issue_state", closing);
  assert.deepEqual([issue.state, issue.duplicateOf], ["closed", original]);

  for (const [tool, args, expected] of [
    ["update_issue_type", { issue_type: null, ...WHY }, /clearing the type takes no rationale/],
    ["update_issue_type", {}, /issue_type is required/],
    ["update_issue_labels", { labels: [{ ...WHY }] }, /item 1 must be valid: name is required/],
    ["update_issue_labels", { labels: [7] }, /item 1 must be an object/],
    ["update_issue_state", { state: "open", rationale: "a".repeat(281) }, /at most 280/],
  ]) {
    assert.match(await errorOf(on(tool, args)), expected);
  }
});

test("set_issue_fields takes one value for each field", async (t) => {
  const { on, issue, fields } = await open(t);
  const set = (...changes) =>
    on("set_issue_fields", {
      fields: changes.map(([field, value]) => ({ field_id: `IF_${field.id}`, ...value })),
    });
  const { data } = await set(
    [fields.effort, { number_value: 1.5, ...WHY }],
    [fields.area, { text_value: "parser" }],
    [fields.priority, { single_select_option_id: `IFO_${fields.priority.options[1].id}` }],
  );
  assert.equal(data.id, `I_${issue.id}`);
  await set([fields.area, { delete: true }], [fields.due, { date_value: "2026-03-01" }]);
  assert.deepEqual(valuesOf(issue), { Effort: 1.5, Priority: "Low", Due: "2026-03-01" });
  await set([fields.effort, { number_value: "0" }]);
  assert.equal(valuesOf(issue).Effort, 0);
  assert.match(await errorOf(set([fields.area, { text_value: "a", delete: true }])), /exactly one/);
  assert.match(await errorOf(set([fields.effort, { number_value: "many" }])), /must be a number/);
});

test("Copilot waits for a person, whichever tool assigns it", async (t) => {
  const { on, repo, issue } = await open(t, { allow: undefined });
  repo.assignable.push("copilot-swe-agent");
  for (const [tool, args] of [
    ["update_issue_assignees", { assignees: ["Copilot"] }],
    ["update_issue_assignees", { assignees: ["agent", { login: "copilot-swe-agent", ...WHY }] }],
    ["assign_copilot_to_issue_with_intent", { ...WHY, is_suggestion: false }],
    ["assign_copilot_to_issue_with_intent", { ...WHY, is_suggestion: true }],
  ]) {
    assert.match((await heldOf(on(tool, args))).error, /ask-start-agent/, tool);
  }
  assert.deepEqual(issue.assignees, []);
});

test("Copilot is suggested or assigned, with the reason", async (t) => {
  const { on, repo, issue, github } = await open(t);
  repo.assignable.push("copilot-swe-agent");
  issue.assignees = ["maintainer"];
  const assign = (is_suggestion) =>
    on("assign_copilot_to_issue_with_intent", { ...WHY, is_suggestion, base_ref: "main" });
  assert.equal((await assign(true)).data.is_suggestion, true);
  assert.deepEqual(github.requests.at(-1).json.variables.input, {
    assignableId: `I_${issue.id}`,
    assignees: [{ actorId: "U_copilot-swe-agent", ...WHY, suggest: true }],
  });
  const { data } = await assign(false);
  assert.equal(data.pull_request.number, issue.closers[0].number);
  assert.deepEqual(
    [issue.assignees, issue.agentAssignment.baseRef],
    [["maintainer", "copilot-swe-agent"], "main"],
  );
});

test("dependencies cross repositories, but not the limits of reach", async (t) => {
  const { on, github, issue } = await open(t, { flags: ["--deny-repos", "vault/*"] });
  const [other, hidden] = ["friend/lib", "vault/plans"].map((name) =>
    github.addRepo(name).addIssue({ title: `In ${name}` }),
  );
  const link = (method, type, { home, number }) =>
    on("issue_dependency_write", {
      method,
      type,
      related_owner: home.owner,
      related_repo: home.name,
      related_issue_number: number,
    });

  const { data } = await link("add", "blocking", other);
  assert.deepEqual(
    [data.blocked_issue.repository, data.blocking_issue.state],
    ["friend/lib", "OPEN"],
  );
  assert.deepEqual([...blockersOf(other)], [issue]);
  assert.match(await errorOf(link("add", "blocked_by", hidden)), /blocked by repos\.allow/);
  assert.match(await errorOf(link("add", "blocked_by", issue)), /cannot depend on itself/);

  blockersOf(hidden).add(issue);
  const listed = await on("issue_dependency_read", { method: "get_blocking" });
  assert.deepEqual(
    listed.data.issues.map(({ title }) => bare(title)),
    ["In friend/lib"],
  );
  assert.match(listed.notes.join(), /repos\.deny: 1 item/);
  await link("remove", "blocking", other);
  assert.equal(blockersOf(other).size, 0);
});

test("find_duplicate ranks, and passes on a threshold with a fraction", async (t) => {
  const { on, repo } = await open(t);
  const [near, same] = ["It fails later on", "It fails at start"].map((title) =>
    repo.addIssue({ title }),
  );
  const found = async (args) =>
    (await on("find_duplicate", args)).data.map((each) => [
      each.issue.number,
      each.score,
      each.likely_duplicate,
    ]);
  assert.deepEqual(await found(), [[same.number, 1, true]]);
  assert.deepEqual((await found({ confidence_threshold: 0.5 }))[1], [near.number, 0.5, false]);
});
