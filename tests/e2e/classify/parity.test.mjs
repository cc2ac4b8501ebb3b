// One act gets one verdict, from one rule, by a tool, by gh, by REST and by GraphQL. The tools run
// against the stand-in, and the commands are only judged.
import assert from "node:assert/strict";
import { test } from "node:test";
import { addRun, addWorkflow } from "../../fake_github/routes/runs.mjs";
import { auditLog, openWorld, WIDGETS } from "../enforce/approvals/support.mjs";
import { unwatchedToken } from "../support/index.mjs";

const R = "-R maintainer/widgets";
const API = "repos/maintainer/widgets";
const mutation = (call) => `gh api graphql -f query='mutation { ${call} { clientMutationId } }'`;
const commitOn = (branch, path) =>
  mutation(
    `createCommitOnBranch(input: {branch: {repositoryNameWithOwner: "maintainer/widgets", ` +
      `branchName: "${branch}"}, fileChanges: {additions: [{path: "${path}", contents: "eA=="}]}})`,
  );
const file = (branch, path) => ({
  tool: ["create_or_update_file", { branch, path, content: "x", message: "Add it" }],
  rest: ["PUT", `${API}/contents/${path}`, { branch, content: "eA==", message: "Add it" }],
  graphql: commitOn(branch, path),
});
const review = (event, flag) => ({
  tool: ["pull_request_review_write", { method: "create", pullNumber: 1, event, body: "Fine" }],
  gh: `pr review 1 ${flag} -b Fine`,
  rest: ["POST", `${API}/pulls/1/reviews`, { event, body: "Fine" }],
  graphql: mutation(`addPullRequestReview(input: {pullRequestId: "P", event: ${event}})`),
});
const comment = (body) => ({
  tool: ["add_issue_comment", { issue_number: 1, body }],
  gh: `issue comment 1 -b '${body}'`,
  rest: ["POST", `${API}/issues/1/comments`, { body }],
  graphql: mutation(`addComment(input: {subjectId: "I", body: "${body}"})`),
});

/** `differs` has the verdicts of the ways that the baseline tier treats otherwise. */
const acts = ({ queued, failed, workflow }) => [
  ["allow", comment("Thanks")],
  ["deny deny-send-secret", comment(`Use ${unwatchedToken()}`)],
  ["ask ask-send-likely-secret", comment("postgres://admin:Zq8vT2mKx4pLw9@db.internal/app")],
  ["ask ask-start-agent", comment("@copilot please go on")],
  ["allow", review("COMMENT", "-c")],
  ["allow", review("REQUEST_CHANGES", "-r")],
  ["ask ask-approve", review("APPROVE", "-a")],
  ["allow", file("topic-1", "b.txt")],
  ["ask ask-write-default-branch", file("main", "b.txt")],
  ["ask ask-write-workflow", file("topic-1", ".github/workflows/ci.yml")],
  [
    "allow",
    {
      tool: ["issue_write", { method: "create", title: "A fault" }],
      gh: "issue create -t 'A fault' -b x",
      rest: ["POST", `${API}/issues`, { title: "A fault" }],
      graphql: mutation(`createIssue(input: {repositoryId: "R", title: "A fault"})`),
    },
  ],
  [
    "allow",
    {
      tool: ["update_pull_request", { pullNumber: 1, title: "Better" }],
      gh: "pr edit 1 -t Better",
      rest: ["PATCH", `${API}/pulls/1`, { title: "Better" }],
      graphql: mutation(`updatePullRequest(input: {pullRequestId: "P", title: "Better"})`),
    },
  ],
  [
    "allow",
    {
      tool: ["create_branch", { branch: "new" }],
      gh: "issue develop 1 -n new",
      rest: ["POST", `${API}/git/refs`, { ref: "refs/heads/new", sha: "1" }],
      graphql: mutation(`createRef(input: {repositoryId: "R", name: "refs/heads/new", oid: "1"})`),
    },
  ],
  [
    "allow",
    {
      tool: ["label_write", { method: "create", name: "new", color: "ffffff" }],
      gh: "label create new",
      rest: ["POST", `${API}/labels`, { name: "new" }],
      graphql: mutation(`createLabel(input: {repositoryId: "R", name: "new"})`),
    },
  ],
  [
    "ask ask-delete-content",
    {
      tool: ["label_write", { method: "delete", name: "new" }],
      gh: "label delete new --yes",
      rest: ["DELETE", `${API}/labels/new`],
      graphql: mutation(`deleteLabel(input: {id: "L"})`),
      differs: { rest: "deny deny-gh-api-delete", graphql: "deny deny-graphql-delete" },
    },
  ],
  [
    "ask ask-merge",
    {
      tool: ["merge_pull_request", { pullNumber: 1 }],
      gh: "pr merge 1 --squash",
      rest: ["PUT", `${API}/pulls/1/merge`],
      graphql: mutation(`mergePullRequest(input: {pullRequestId: "P"})`),
    },
  ],
  [
    "allow",
    {
      tool: ["actions_run_trigger", { method: "cancel_workflow_run", run_id: queued.id }],
      gh: "run cancel 1",
      rest: ["POST", `${API}/actions/runs/1/cancel`],
    },
  ],
  [
    "ask ask-start-workflow",
    {
      tool: ["actions_run_trigger", { method: "rerun_failed_jobs", run_id: failed.id }],
      gh: "run rerun 1 --failed",
      rest: ["POST", `${API}/actions/runs/1/rerun-failed-jobs`],
      graphql: mutation(`rerequestCheckSuite(input: {repositoryId: "R", checkSuiteId: "C"})`),
    },
  ],
  [
    "ask ask-start-workflow",
    {
      tool: [
        "actions_run_trigger",
        { method: "run_workflow", workflow_id: workflow.file, ref: "main" },
      ],
      gh: "workflow run ci.yml",
      rest: ["POST", `${API}/actions/workflows/ci.yml/dispatches`, { ref: "main" }],
    },
  ],
  [
    "allow",
    { gh: "release create v1 --draft", rest: ["POST", `${API}/releases`, { draft: true }] },
  ],
  [
    "ask ask-publish-release",
    { gh: "release create v1", rest: ["POST", `${API}/releases`, { tag_name: "v1" }] },
  ],
  [
    "ask ask-change-settings",
    {
      gh: "repo edit --enable-wiki=false",
      rest: ["PATCH", API, { has_wiki: false }],
      graphql: mutation(`updateRepository(input: {repositoryId: "R", hasWikiEnabled: false})`),
    },
  ],
  [
    "deny deny-make-public",
    { gh: "repo edit --visibility public", rest: ["PATCH", API, { private: false }] },
  ],
  [
    "ask ask-change-protection",
    {
      rest: ["POST", `${API}/rulesets`, { name: "none" }],
      graphql: mutation(`createRepositoryRuleset(input: {sourceId: "R", name: "none"})`),
    },
  ],
  ["ask ask-change-keys", { gh: "repo deploy-key add k.pub", rest: ["POST", `${API}/keys`, {}] }],
  [
    "ask ask-change-secrets",
    { gh: "secret set A -b x", rest: ["PUT", `${API}/actions/secrets/A`, { key_id: "1" }] },
  ],
];

function commandsOf({ gh, rest, graphql }, origin) {
  const [method, path, body] = rest;
  const json = JSON.stringify(body ?? {});
  return [
    ["gh", gh && `gh ${gh} ${R}`],
    ["rest", `gh api -X ${method} ${path} --input - <<< '${json}'`],
    ["rest", `curl -X ${method} ${origin}/api/v3/${path} -d '${json}'`],
    ["rest", `wget --method ${method} ${origin}/api/v3/${path} --body-data '${json}'`],
    ["graphql", graphql],
  ].filter(([, command]) => command);
}

const inWords = (decision, rule) => (rule ? `${decision} ${rule}` : decision);

test("one act gets one verdict, whatever its entry point", async (t) => {
  const { sandbox, github, repo } = await openWorld(t);
  const workflow = addWorkflow(repo, { name: "CI" });
  const queued = addRun(repo, { workflow, status: "queued" });
  const failed = addRun(repo, { workflow });
  const client = await sandbox.connect({ args: ["--toolsets", "all"] });

  for (const [expected, act] of acts({ queued, failed, workflow })) {
    if (act.tool) {
      const [name, args] = act.tool;
      await client.call(name, { ...WIDGETS, ...args });
      const { verdict, rule } = auditLog(sandbox).findLast(({ tool }) => tool === name);
      assert.equal(inWords(verdict, rule), expected, JSON.stringify(act.tool));
    }
    const commands = commandsOf(act, github.origin);
    const stdin = commands.map(([, command]) => JSON.stringify({ command })).join("\n");
    const answers = (await sandbox.run(["check", "--batch"], { stdin })).stdout
      .trimEnd()
      .split("\n");
    for (const [index, [way, command]] of commands.entries()) {
      const { decision, rule } = JSON.parse(answers[index]);
      assert.equal(inWords(decision, rule), act.differs?.[way] ?? expected, command);
    }
  }
});
