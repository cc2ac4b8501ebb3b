// A test reports on a commit with `repo.statuses` and `repo.checkRuns`, whose items have a `sha`.
import { findCommit } from "../git-objects.mjs";
import { apiUrl, webUrl } from "../git-shapes.mjs";
import { paged } from "../paging.mjs";
import { failure, json } from "../reply.mjs";
import { repoShape } from "../shapes.mjs";

function onCommit(handler) {
  return (call) => {
    const sha = findCommit(call.repo.git, call.params.ref);
    return sha ? handler(call, sha) : failure(422, `No commit found for SHA: ${call.params.ref}`);
  };
}

function combinedState(statuses) {
  const has = (...states) => statuses.some(({ state }) => states.includes(state));
  if (has("error", "failure")) return "failure";
  return statuses.length === 0 || has("pending") ? "pending" : "success";
}

function getStatus(call, sha) {
  const { origin, repo, caller } = call;
  const all = (repo.statuses ?? []).filter((status) => status.sha === sha);
  const url = apiUrl(call, `commits/${sha}`);
  const { data, headers } = paged(call, all, ({ state, context, description = null }, index) => ({
    ...{ id: index + 1, node_id: `SC_${context}`, state, context, description },
    ...{ url, target_url: null, avatar_url: null },
    ...{ created_at: repo.createdAt, updated_at: repo.createdAt },
  }));
  const status = {
    ...{ state: combinedState(all), sha, total_count: all.length, statuses: data },
    ...{ repository: repoShape(origin, repo, caller), commit_url: url, url: `${url}/status` },
  };
  return json(200, status, headers);
}

function listCheckRuns(call, sha) {
  const all = (call.repo.checkRuns ?? []).filter((run) => run.sha === sha);
  const { createdAt } = call.repo;
  const { data, headers } = paged(call, all, (run) => {
    const { name, conclusion = null } = run;
    const id = 2 ** 35 + all.indexOf(run);
    const url = apiUrl(call, `check-runs/${id}`);
    return {
      ...{ id, node_id: `CR_${id}`, head_sha: sha, name, conclusion, external_id: null },
      status: conclusion ? "completed" : "in_progress",
      ...{ started_at: createdAt, completed_at: conclusion && createdAt },
      ...{ url, html_url: webUrl(call, `runs/${id}`), details_url: null },
      output: {
        title: null,
        summary: null,
        text: null,
        annotations_count: 0,
        annotations_url: url,
      },
      ...{ check_suite: null, app: null, pull_requests: [] },
    };
  });
  return json(200, { total_count: all.length, check_runs: data }, headers);
}

export const rest = {
  "checks/list-for-ref": onCommit(listCheckRuns),
  "repos/get-combined-status-for-ref": onCommit(getStatus),
};
