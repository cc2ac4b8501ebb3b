// The tools behind feature flags on issues and pull requests, Copilot with reasons, and projects.
import { addProject } from "../../../../fake_github/project-model.mjs";
import { blockersOf } from "../../../../fake_github/routes/issue-relations.mjs";
import { read, write } from "./row.mjs";

const ACCOUNT = { target: "the log names the project's owner" };
const REASONS = { rationale: "It fits.", confidence: "HIGH" };

const onIssue = (more) => (at) => ({ ...at.onIssue, ...more });
const onPull = (more) => (at) => ({ ...at.onPull, ...more });
const onThread = (at) => ({ threadID: `PRRT_${at.thread.id}` });
const fresh = (more) => (at) => ({ issue_number: at.repo.addIssue().number, ...more });

/** The issue blocks each of its sub-issues, whoever wrote them, and each blocks it. */
function entangled(at) {
  for (const other of at.issue.subIssues) {
    blockersOf(at.issue).add(other);
    blockersOf(other).add(at.issue);
  }
  return at.onIssue;
}

function related(at, isBlocker) {
  const other = at.repo.addIssue({ author: at.keeper.login });
  if (isBlocker) blockersOf(at.issue).add(other);
  return { ...at.onIssue, type: "blocked_by", related_issue_number: other.number };
}

/** As public as the repository. The keeper writes it, and it holds everybody's issues. */
function furnishProject({ repo, keeper: { login, text }, issue, pull }) {
  const project = addProject(repo.organization, {
    title: text("project"),
    description: text("aim"),
    public: !repo.private,
  });
  const note = project.addField(text("column"), "text");
  const stage = project.addField("Stage", "single_select", [text("stage")]);
  const sprint = project.addField("Sprint", "iteration", [text("sprint")]);
  for (const type of ["parent_issue", "linked_pull_requests", "repository"])
    project.addField(type, type);
  for (const content of [
    issue,
    pull.issue,
    ...issue.subIssues,
    { title: text("draft"), author: login },
  ]) {
    project
      .addItem(content)
      .values.set(note, text("value"))
      .set(stage, stage.choices[0].id)
      .set(sprint, sprint.choices[0].id);
  }
  project.addView({ name: text("view"), filter: text("filter") });
  project.addStatusUpdate({ author: login, body: text("progress") });
  return project;
}

/** `more` makes the other arguments from the project and the Place. */
const onProject =
  (more = () => ({})) =>
  (at) => {
    at.project ??= furnishProject(at);
    return { project_number: at.project.number, ...more(at.project, at) };
  };
const inProject = (name, more) => read(name, onProject(more), ACCOUNT);
const toProject = (method, more, effect = "change") =>
  write(`projects_write ${method}`, effect, onProject(more), ACCOUNT);
const allFields = ({ fields }) => ({ fields: fields.map(({ id }) => String(id)) });
const noted = ({ fields }) => ({ updated_field: { id: fields[1].id, value: "Seen" } });
const newView = (project) => ({ view_id: `PVTV_${project.addView({ name: "All" }).id}` });
const named = ({ repo, issue }) => ({
  item_owner: repo.owner,
  item_repo: repo.name,
  issue_number: issue.number,
});

// prettier-ignore
export const ROWS = [
  read("find_duplicate", onIssue({ confidence_threshold: 0.5 })),
  read("issue_dependency_read get_blocked_by", entangled),
  read("issue_dependency_read get_blocking", entangled),

  inProject("projects_list list_projects"),
  inProject("projects_list list_project_fields"),
  inProject("projects_list list_project_items", allFields),
  inProject("projects_list list_project_status_updates"),
  inProject("projects_list list_project_views"),
  inProject("projects_get get_project"),
  inProject("projects_get get_project_field", ({ fields }) => ({ field_id: fields[2].id })),
  inProject("projects_get get_project_item", (project) => ({ item_id: project.items[0].id, ...allFields(project) })),
  inProject("projects_get get_project_status_update", ({ statusUpdates }) => ({ owner: undefined, status_update_id: `PVTSU_${statusUpdates.at(-1).id}` })),
  inProject("projects_get get_project_view", ({ views }) => ({ owner: undefined, view_id: `PVTV_${views[0].id}` })),

  write("create_issue", "create-issue", () => ({ title: "A fault" })),
  write("update_issue_title", "edit-issue", fresh({ title: "A fault" })),
  write("update_issue_body", "edit-issue", fresh({ body: "It fails." })),
  write("update_issue_assignees", "edit-issue", onIssue({ assignees: ["agent", { login: "maintainer", ...REASONS }] })),
  write("update_issue_labels", "edit-issue", fresh({ labels: ["bug", { name: "urgent", ...REASONS }] })),
  write("update_issue_milestone", "edit-issue", onIssue({ milestone: 1 })),
  write("update_issue_type", "edit-issue", (at) => fresh({ issue_type: at.issue.type.name, ...REASONS })(at)),
  write("update_issue_state", "edit-issue", fresh({ state: "closed", ...REASONS })),
  write("add_sub_issue", "edit-issue", (at) => ({ ...at.onIssue, sub_issue_id: at.repo.addIssue().id })),
  write("remove_sub_issue", "edit-issue", (at) => ({ ...at.onIssue, sub_issue_id: at.newSubIssue() })),
  write("reprioritize_sub_issue", "edit-issue", (at) => ({ ...at.onIssue, sub_issue_id: at.newSubIssue(), after_id: at.newSubIssue() })),
  write("set_issue_fields", "edit-issue", (at) => fresh({ fields: [{ field_id: `IF_${at.repo.organization.issueFields[0].id}`, delete: true, ...REASONS }] })(at)),
  write("add_issue_reaction", "react", onIssue({ content: "eyes" })),
  write("add_issue_comment_reaction", "react", (at) => ({ comment_id: at.issue.comments[0].id, content: "eyes" })),
  write("issue_dependency_write add", "edit-issue", (at) => related(at, false)),
  write("issue_dependency_write remove", "edit-issue", (at) => related(at, true)),
  write("assign_copilot_to_issue_with_intent", "start-agent", fresh({ is_suggestion: false, ...REASONS })),

  write("update_pull_request_title", "edit-pull-request", (at) => ({ ...at.newPull(), title: "Mend" })),
  write("update_pull_request_body", "edit-pull-request", (at) => ({ ...at.newPull(), body: "It mends." })),
  write("update_pull_request_state", "edit-pull-request", onPull({ state: "open" })),
  write("update_pull_request_draft_state", "edit-pull-request", (at) => ({ ...at.newPull(), draft: true })),
  write("request_pull_request_reviewers", "edit-pull-request", onPull({ reviewers: ["maintainer"] })),
  write("submit_pending_pull_request_review", "review", (at) => ({ ...at.newPendingReview(), event: "COMMENT", body: "Fine." })),
  write("create_pull_request_review", "review", (at) => ({ ...at.newPull(), event: "COMMENT", body: "Fine." })),
  write("add_pull_request_review_comment", "review", (at) => ({ ...at.newPendingReview(), path: at.path, body: "Why?", subjectType: "FILE" })),
  write("delete_pending_pull_request_review", "review", (at) => at.newPendingReview()),
  write("resolve_review_thread", "review", onThread),
  write("unresolve_review_thread", "review", onThread),
  write("add_pull_request_review_comment_reaction", "react", (at) => ({ comment_id: at.thread.comments[0].id, content: "eyes" })),

  toProject("add_project_item", (_, at) => ({ item_type: "issue", ...named(at) })),
  toProject("update_project_item", (project, at) => ({ ...named(at), ...noted(project) })),
  toProject("update_project_items", (project) => ({ items: [{ node_id: `PVTI_${project.items[0].id}` }], ...noted(project) })),
  toProject("delete_project_item", (project, at) => ({ item_id: project.addItem(at.repo.addIssue()).id }), "delete-content"),
  toProject("create_project_status_update", () => ({ body: "On its way.", status: "ON_TRACK" })),
  toProject("create_project_view", () => ({ name: "Open", layout: "board", filter: "is:open" })),
  toProject("update_project_view", (project) => ({ ...newView(project), name: "Everything" })),
  toProject("delete_project_view", newView, "delete-content"),
  toProject("create_project", () => ({ title: "Next year" })),
  toProject("create_iteration_field", () => ({ field_name: "Week", iteration_duration: 7, start_date: "2026-01-05", iterations: [{ title: "One", start_date: "2026-01-05", duration: 7 }] })),
];
