// Workflows, runs, jobs and artifacts, and the signed addresses from which GitHub serves downloads.
import { apiUrl, webUrl } from "../git-shapes.mjs";
import { paged } from "../paging.mjs";
import { failure, json, noContent, notFound, text } from "../reply.mjs";
import { repoShape, userShape } from "../shapes.mjs";

export const STORAGE_PATH = /^\/storage\/(\d+)\/(\d+)$/;
export const SIGNATURE = "signed-for-a-minute";
const TIME = "2026-01-01T00:00:00Z";
const TIMES = { created_at: TIME, updated_at: TIME };
let lastId = 0;

export function addWorkflow(repo, { name = "CI", file = "ci.yml" } = {}) {
  (repo.workflows ??= []).push({ id: ++lastId, name, file });
  return repo.workflows.at(-1);
}

/**
 * Fields: `workflow`, `title`, `message`, `actor`, `headRepo`, `branch`, `event`, `status`,
 * `artifacts` (names) and `jobs`. A job has `name`, `conclusion`, `steps` as the API gives them, and
 * `log`: text, a function that gives a stream, or null once it has expired.
 */
export function addRun(repo, { jobs = [], artifacts = [], ...fields } = {}) {
  const run = {
    ...{ id: ++lastId, workflow: repo.workflows?.[0] ?? addWorkflow(repo), attempt: 1 },
    ...{ title: "Mend it", message: "Mend it", actor: "maintainer", headRepo: repo },
    ...{ branch: "main", event: "push", status: "completed", ...fields },
    artifacts: artifacts.map((name) => ({ id: ++lastId, name })),
  };
  const usual = { run, name: "test", conclusion: "failure", steps: [], log: "" };
  run.jobs = jobs.map((job) => ({ id: ++lastId, ...usual, ...job }));
  (repo.runs ??= []).unshift(run);
  return run;
}

const identity = (call, kind, id) => ({
  id,
  node_id: `${kind}_${id}`,
  url: apiUrl(call, `actions/${kind}/${id}`),
});

function workflowShape(call, { id, name, file }) {
  const html_url = webUrl(call, `actions/workflows/${file}`);
  return {
    ...{ ...identity(call, "workflows", id), ...TIMES, name, state: "active" },
    ...{ path: `.github/workflows/${file}`, html_url, badge_url: `${html_url}/badge.svg` },
  };
}

function runShape(call, run) {
  const { origin, repo, caller } = call;
  const own = identity(call, "runs", run.id);
  const links = ["jobs", "logs", "check_suite", "artifacts", "cancel", "rerun", "workflow"];
  const sha = "a".repeat(40);
  return {
    ...{ ...own, ...TIMES, name: run.workflow.name, display_title: run.title },
    ...Object.fromEntries(links.map((name) => [`${name}_url`, `${own.url}/${name}`])),
    ...{ workflow_id: run.workflow.id, path: `.github/workflows/${run.workflow.file}` },
    ...{ run_number: run.id, run_attempt: run.attempt, event: run.event, status: run.status },
    ...{ conclusion: run.status === "completed" ? "failure" : null, pull_requests: [] },
    ...{ head_branch: run.branch, head_sha: sha, actor: userShape(origin, run.actor) },
    html_url: webUrl(call, `actions/runs/${run.id}`),
    head_commit: {
      id: sha,
      tree_id: sha,
      message: run.message,
      timestamp: TIME,
      author: null,
      committer: null,
    },
    repository: repoShape(origin, repo, caller),
    head_repository: repoShape(origin, run.headRepo, caller),
  };
}

function jobShape(call, { id, run, name, conclusion, steps }) {
  const own = identity(call, "jobs", id);
  return {
    ...{ ...own, name, conclusion, status: "completed", labels: ["ubuntu-latest"] },
    ...{ run_id: run.id, run_url: identity(call, "runs", run.id).url, check_run_url: own.url },
    ...{ head_sha: "a".repeat(40), head_branch: run.branch, workflow_name: run.workflow.name },
    ...{ created_at: TIME, started_at: TIME, completed_at: TIME, html_url: null },
    ...{ runner_id: null, runner_name: null, runner_group_id: null, runner_group_name: null },
    steps: steps.map((step, index) => ({ number: index + 1, status: "completed", ...step })),
  };
}

function artifactShape(call, { id, name }) {
  const own = identity(call, "artifacts", id);
  return {
    ...{ ...own, ...TIMES, name, size_in_bytes: 1, expired: false, expires_at: TIME },
    archive_download_url: `${own.url}/zip`,
  };
}

function listed(call, name, items, shape) {
  const { data, headers } = paged(call, items, (item) => shape(call, item));
  return json(200, { total_count: items.length, [name]: data }, headers);
}

const within = (repo, part) => (repo.runs ?? []).flatMap((run) => run[part]);
const on = (find) => (handler) => (call) => {
  const found = find(call);
  const isAllowed = call.request.method === "GET" || call.caller.canPush(call.repo);
  return found && isAllowed ? handler(call, found) : notFound();
};
const onWorkflow = on(({ repo, params }) =>
  repo.workflows?.find(({ id, file }) => [id, file].includes(params.workflow_id)),
);
const onRun = on(({ repo, params }) => repo.runs?.find(({ id }) => id === params.run_id));
const onJob = on(({ repo, params }) => within(repo, "jobs").find(({ id }) => id === params.job_id));
const onArtifact = on(({ repo, params }) =>
  within(repo, "artifacts").find(({ id }) => id === params.artifact_id),
);

function listRuns(call, workflow) {
  const fits = (run) =>
    ["actor", "branch", "event", "status"].every((key) =>
      [undefined, run[key]].includes(call.params[key]),
    );
  const runs = (call.repo.runs ?? []).filter(
    (run) => fits(run) && run.workflow === (workflow ?? run.workflow),
  );
  return listed(call, "workflow_runs", runs, runShape);
}

/** It is on the API's own origin, as on an Enterprise Server, unless `repo.storageOrigin` is set. */
function download({ repo, origin }, { id, log }) {
  if (log === null) return failure(410, "Gone");
  const location = `${repo.storageOrigin ?? origin}/storage/${repo.id}/${id}?sig=${SIGNATURE}`;
  return text(302, "", { location });
}

export function admitDownload({ model, request, report }) {
  request.operation = "download";
  if (request.headers.authorization) report(["a download got the token"]);
  const [repoId, id] = STORAGE_PATH.exec(request.path).slice(1).map(Number);
  const repo = model.repos.find((each) => each.id === repoId);
  const { log = "PK" } = within(repo, "jobs").find((job) => job.id === id) ?? {};
  if (request.query.sig !== SIGNATURE) return notFound;
  return () => text(200, typeof log === "function" ? log() : log);
}

const rerun = onRun((_, run) => {
  if (run.status !== "completed") return failure(403, "This workflow is already running");
  Object.assign(run, { status: "queued", attempt: run.attempt + 1 });
  return json(201, {});
});

export const rest = {
  "actions/list-repo-workflows": (call) =>
    listed(call, "workflows", call.repo.workflows ?? [], workflowShape),
  "actions/get-workflow": onWorkflow((call, workflow) => json(200, workflowShape(call, workflow))),
  "actions/list-workflow-runs": onWorkflow(listRuns),
  "actions/list-workflow-runs-for-repo": (call) => listRuns(call),
  "actions/get-workflow-run": onRun((call, run) => json(200, runShape(call, run))),
  "actions/get-workflow-run-usage": onRun((_, { jobs }) =>
    json(200, {
      billable: { UBUNTU: { total_ms: 60_000, jobs: jobs.length } },
      run_duration_ms: 9000,
    }),
  ),
  "actions/list-jobs-for-workflow-run": onRun((call, run) =>
    listed(call, "jobs", run.jobs, jobShape),
  ),
  "actions/get-job-for-workflow-run": onJob((call, job) => json(200, jobShape(call, job))),
  "actions/list-workflow-run-artifacts": onRun((call, run) =>
    listed(call, "artifacts", run.artifacts, artifactShape),
  ),
  "actions/download-artifact": onArtifact(download),
  "actions/download-workflow-run-logs": onRun(download),
  "actions/download-job-logs-for-workflow-run": onJob(download),
  "actions/re-run-workflow": rerun,
  "actions/re-run-workflow-failed-jobs": rerun,
  "actions/cancel-workflow-run": onRun((_, run) => {
    if (run.status === "completed")
      return failure(409, "Cannot cancel a workflow run that is completed.");
    run.status = "completed";
    return json(202, {});
  }),
  "actions/delete-workflow-run-logs": onRun((_, run) => {
    for (const each of [run, ...run.jobs]) each.log = null;
    return noContent();
  }),
};
