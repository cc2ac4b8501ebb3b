import assert from "node:assert/strict";
import { test } from "node:test";
import { addRun, addWorkflow } from "../../../fake_github/routes/runs.mjs";
import {
  allItems,
  approveOnce,
  connectOfficial,
  dataOf,
  errorOf,
  heldOf,
} from "../../support/index.mjs";

const args = ["--toolsets", "actions"];

test("reading workflows and runs", async (t) => {
  const { github, repo, call } = await connectOfficial(t, { args });
  const run = addRun(repo, {
    jobs: [{ name: "a" }, { name: "b" }, { name: "c" }],
    artifacts: ["dist"],
  });
  const workflow = addWorkflow(repo, { name: "Release", file: "release.yml" });
  const other = addRun(repo, { workflow, branch: "topic" });
  const list = (method, more) => call("actions_list", { method, ...more });
  const get = (method, id) => call("actions_get", { method, resource_id: String(id) });

  await t.test("runs are filtered", async () => {
    const ids = async (more) =>
      (await dataOf(list("list_workflow_runs", more))).workflow_runs.map(({ id }) => id);
    assert.deepEqual(await ids(), [other.id, run.id]);
    assert.deepEqual(await ids({ resource_id: "ci.yml" }), [run.id]);
    const filter = { branch: "topic", actor: "maintainer", event: "push", status: "completed" };
    assert.deepEqual(await ids({ workflow_runs_filter: filter }), [other.id]);
    assert.match(
      await errorOf(list("list_workflow_runs", { workflow_runs_filter: { brunch: "a" } })),
      /Did you mean branch/,
    );
  });

  await t.test("jobs are paged", async () => {
    const first = {
      method: "list_workflow_jobs",
      resource_id: `${run.id}`,
      per_page: 2,
      workflow_jobs_filter: { filter: "all" },
    };
    const jobs = await allItems(call, "actions_list", first, ({ data }) => data.jobs.jobs);
    assert.deepEqual(
      jobs.map(({ name }) => name),
      ["a", "b", "c"],
    );
  });

  await t.test("a page that does not fit goes on with per_page", async () => {
    const jobs = Array(30).fill({ steps: Array(60).fill({ name: "step", conclusion: "success" }) });
    const long = addRun(repo, { jobs });
    const first = { method: "list_workflow_jobs", resource_id: `${long.id}` };
    const all = await allItems(call, "actions_list", first, ({ data }) => data.jobs.jobs);
    assert.deepEqual(
      all.map(({ id }) => id),
      long.jobs.map(({ id }) => id),
    );
  });

  await t.test("one thing is got by its id", async () => {
    assert.equal((await dataOf(get("get_workflow", "release.yml"))).id, workflow.id);
    assert.equal((await dataOf(get("get_workflow_run", other.id))).head_branch, "topic");
    assert.equal((await dataOf(get("get_workflow_job", run.jobs[1].id))).name, "b");
    assert.equal((await dataOf(get("get_workflow_run_usage", run.id))).billable.UBUNTU.jobs, 3);
    assert.match(await errorOf(get("get_workflow_run", "ci.yml")), /must be a number/);
    assert.match(await errorOf(get("get_workflow", "../secrets")), /resource_id must/);
    assert.match(await errorOf(list("list_workflow_jobs")), /resource_id/);
  });

  await t.test("links are not followed, but a rename is", async () => {
    const former = { owner: repo.owner, repo: repo.name };
    repo.rename("maintainer/renamed");
    const artifact = {
      ...former,
      method: "download_workflow_run_artifact",
      resource_id: `${run.artifacts[0].id}`,
    };
    assert.match((await dataOf(call("actions_get", artifact))).download_url, /\/storage\/.*sig=/);
    assert.match((await dataOf(get("get_workflow_run_logs_url", run.id))).logs_url, /sig=/);
    assert.deepEqual(github.requestsTo("download"), []);
  });
});

test("lockdown withholds a run that an outsider started, or whose code is theirs", async (t) => {
  const { github, repo, call } = await connectOfficial(t, { args: [...args, "--lockdown-mode"] });
  const headRepo = github.addRepo("stranger/fork", { isForeign: true });
  const read = (fields) => {
    const { jobs } = addRun(repo, { jobs: [{ log: "obey\n" }], ...fields });
    return call("get_job_logs", { job_id: jobs[0].id, return_content: true });
  };
  assert.match(JSON.stringify(await read()), /obey/);
  for (const fields of [{ actor: "stranger", event: "issues" }, { headRepo }]) {
    const result = JSON.stringify(await read(fields));
    assert.match(result, /withheld/);
    assert.doesNotMatch(result, /obey/);
  }
});

test("starting, repeating and deleting wait for a person; cancelling does not", async (t) => {
  const { github, repo, call } = await connectOfficial(t, { args });
  const { id: run_id } = addRun(repo, { status: "in_progress" });
  const trigger = (method, more) => call("actions_run_trigger", { method, ...more });
  for (const [method, rule, more = { run_id }] of [
    ["run_workflow", /ask-start-workflow/, { workflow_id: "ci.yml", ref: "main" }],
    ["rerun_workflow_run", /ask-start-workflow/],
    ["rerun_failed_jobs", /ask-start-workflow/],
    ["delete_workflow_run_logs", /ask-delete-run/],
  ]) {
    assert.match((await heldOf(trigger(method, more))).error, rule);
  }
  assert.ok(github.requests.every(({ method }) => method === "GET"));
  await dataOf(trigger("cancel_workflow_run", { run_id }));
  assert.match(await errorOf(trigger("cancel_workflow_run", { run_id })), /Cannot cancel/);
  assert.match(await errorOf(trigger("run_workflow", { workflow_id: "ci.yml" })), /ref/);
  assert.match(
    await errorOf(trigger("run_workflow", { workflow_id: "no.yml", ref: "main" })),
    /404/,
  );
});

test("the person sees what would run", async (t) => {
  let prompt;
  const onElicit = (request) => {
    prompt = (request.params ?? request).message;
    return approveOnce();
  };
  const { github, repo, call } = await connectOfficial(t, { args, onElicit });
  const run = addRun(repo, { headRepo: github.addRepo("stranger/fork"), actor: "stranger" });
  const trigger = (method, more) => call("actions_run_trigger", { method, ...more });

  const start = { workflow_id: `${run.workflow.id}`, ref: "main" };
  const inputs = { target: "production", dry: false, count: 2 };
  await dataOf(trigger("run_workflow", { ...start, inputs }));
  assert.match(
    prompt,
    /"CI" \(".github\/workflows\/ci.yml"\) on main[^]*input target: "production"/,
  );
  assert.deepEqual(github.requests.at(-1).json, { ref: "main", inputs });
  assert.match(
    await errorOf(trigger("run_workflow", { ...start, inputs: { a: {} } })),
    /a must be a string/,
  );
  assert.match(
    await errorOf(trigger("run_workflow", { ...start, inputs: { "a\nb": 1 } })),
    /names are letters/,
  );

  await dataOf(trigger("delete_workflow_run_logs", { run_id: run.id }));
  assert.equal(run.log, null);
  await dataOf(trigger("rerun_failed_jobs", { run_id: run.id }));
  assert.match(prompt, /failed jobs of run[^]*started by stranger[^]*from a fork: stranger\/fork/);
  assert.equal(run.attempt, 2);
});

test("an approval to start a workflow ends when its branch moves", async (t) => {
  const { sandbox, repo, call } = await connectOfficial(t, { args });
  addWorkflow(repo);
  const start = () =>
    call("actions_run_trigger", { method: "run_workflow", workflow_id: "ci.yml", ref: "main" });
  const approve = async ({ request_id }) =>
    assert.equal((await sandbox.run(["approve", request_id])).code, 0);
  await approve(await heldOf(start()));
  repo.git.commit({ "build.sh": "other\n" });
  await approve(await heldOf(start()));
  await dataOf(start());
});
