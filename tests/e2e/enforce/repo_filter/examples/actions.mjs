// Workflows, alerts and advisories, trees and blame.
import { addRun, addWorkflow } from "../../../../fake_github/routes/runs.mjs";
import { addAdvisory, addAlert } from "../../../../fake_github/routes/security.mjs";
import { voice } from "../world.mjs";
import { ACCOUNTS, NO_TEXT, ORGANISATION, read, write } from "./row.mjs";

/** Makes a thing when a row first needs it, once for each Place. */
function lazily(make) {
  const made = new WeakMap();
  return (at) => made.get(at) ?? made.set(at, make(at)).get(at);
}

const workflowOf = ({ repo, keeper }) =>
  repo.workflows?.[0] ?? addWorkflow(repo, { name: keeper.text("workflow") });

function newRun(at, fields) {
  const { login, name, text } = at.author;
  const steps = [{ name: text("step"), conclusion: "failure" }];
  return addRun(at.repo, {
    ...{ workflow: workflowOf(at), actor: login, headRepo: at.headRepo, branch: name("branch") },
    ...{ title: text("title"), message: text("message"), artifacts: [text("artifact")] },
    ...{ jobs: [{ name: text("job"), steps, log: `##[error]${text("log")}\n` }], ...fields },
  });
}

const runOf = lazily(newRun);
const advisoryOf = lazily(({ repo, author }) =>
  addAdvisory(repo, author.text("advisory"), { author: author.login }),
);
const globalOf = lazily(({ repo }) =>
  addAdvisory(repo, voice("outsider").text("advisory"), { isGlobal: true }),
);
const alertOf = (kind) =>
  lazily(({ repo, keeper }) => addAlert(repo, kind, keeper.text("alert")).number);
const [scanned, finding, dependency, leak] = [
  "code-scanning",
  "code-quality",
  "dependabot",
  "secret-scanning",
].map(alertOf);

const resource = (find) => (at) => ({ resource_id: String(find(at).id) });
const after =
  (make, args = () => ({})) =>
  (at) =>
    make(at) && args(at);
const onNewRun = (fields) => (at) => ({ run_id: newRun(at, fields).id });

const NO_WORDS = { canary: "it shows figures or a link" };
const ALERT = {
  publicLabel: "alerts are private, even in a public repository",
  foreign: "only those who may push get them",
};

// prettier-ignore
export const ROWS = [
  read("actions_list list_workflows", after(workflowOf)),
  read("actions_list list_workflow_runs", after(runOf)),
  read("actions_list list_workflow_runs, of one workflow", after(runOf, resource(workflowOf))),
  read("actions_list list_workflow_jobs", resource(runOf)),
  read("actions_list list_workflow_run_artifacts", resource(runOf)),
  read("actions_get get_workflow", resource(workflowOf)),
  read("actions_get get_workflow_run", resource(runOf)),
  read("actions_get get_workflow_job", resource((at) => runOf(at).jobs[0])),
  read("actions_get download_workflow_run_artifact", resource((at) => runOf(at).artifacts[0]), NO_WORDS),
  read("actions_get get_workflow_run_usage", resource(runOf), NO_WORDS),
  read("actions_get get_workflow_run_logs_url", resource(runOf), NO_WORDS),
  read("get_job_logs", (at) => ({ job_id: runOf(at).jobs[0].id, return_content: true })),
  read("get_job_logs, as a link", (at) => ({ job_id: runOf(at).jobs[0].id })),
  read("get_job_logs, of a run", (at) => ({ run_id: runOf(at).id, failed_only: true, return_content: true })),
  write("actions_run_trigger run_workflow", "start-workflow", (at) => ({ workflow_id: workflowOf(at).file, ref: "main", inputs: { level: "high" } })),
  write("actions_run_trigger rerun_workflow_run", "start-workflow", onNewRun()),
  write("actions_run_trigger rerun_failed_jobs", "start-workflow", onNewRun()),
  write("actions_run_trigger cancel_workflow_run", "change", onNewRun({ status: "queued" })),
  write("actions_run_trigger delete_workflow_run_logs", "delete-run", onNewRun(), { labels: "it sends nothing that could leak" }),

  read("get_code_quality_finding", (at) => ({ findingNumber: finding(at) }), ALERT),
  read("get_code_scanning_alert", (at) => ({ alertNumber: scanned(at) }), ALERT),
  read("list_code_scanning_alerts", after(scanned), ALERT),
  read("get_dependabot_alert", (at) => ({ alertNumber: dependency(at) }), ALERT),
  read("list_dependabot_alerts", after(dependency), ALERT),
  read("get_secret_scanning_alert", (at) => ({ alertNumber: leak(at) }), ALERT),
  read("list_secret_scanning_alerts", after(leak), ALERT),
  read("get_global_security_advisory", (at) => ({ ghsaId: globalOf(at).ghsa_id }), ACCOUNTS),
  read("list_global_security_advisories", after(globalOf), ACCOUNTS),
  read("list_repository_security_advisories", after(advisoryOf)),
  read("list_org_repository_security_advisories", after(advisoryOf, (at) => ({ org: at.repo.owner })), ORGANISATION),

  read("get_repository_tree"),
  read("get_repository_tree, at a commit", (at) => ({ tree_sha: at.sha, recursive: true })),
  read("get_file_blame", (at) => ({ path: at.file })),
  read("get_file_blame, in a pull request", (at) => ({ path: at.path, ref: `refs/pull/${at.pull.number}/head` })),
  read("search_orgs", () => ({ query: "maintainer" }), NO_TEXT),
];
