// The model's objects as GitHub's REST API shows them. `origin` is where the client reached us.
import { createHash } from "node:crypto";

function idOf(name) {
  return createHash("sha256").update(name).digest().readUInt32BE();
}

function identity(kind, id) {
  return { id, node_id: `${kind}_${id}` };
}

/** Links that the schemas require and no client of ours follows: only their form is right. */
function links(base, names) {
  return Object.fromEntries(names.map((name) => [`${name}_url`, `${base}/${name}`]));
}

function repoUrls(origin, repo) {
  return { api: `${origin}/api/v3/repos/${repo.fullName}`, web: `${origin}/${repo.fullName}` };
}

const words = (text) => text.trim().split(/\s+/);
const USER_LINKS = words(`
  avatar events followers following gists organizations received_events repos starred
  subscriptions`);
const REPO_LINKS = words(`
  archive assignees blobs branches collaborators comments commits compare contents contributors
  deployments downloads events forks git git_commits git_refs git_tags hooks issue_comment
  issue_events issues keys labels languages merges milestones notifications pulls releases ssh
  stargazers statuses subscribers subscription svn tags teams trees`);
const REPO_ZEROS = words(`
  forks forks_count network_count stargazers_count subscribers_count watchers watchers_count`);
const REPO_SWITCHES = words(
  "archived disabled fork has_discussions has_downloads has_pages has_projects has_wiki",
);
const REPO_BLANKS = words("language license mirror_url");
const allSetTo = (value, names) => Object.fromEntries(names.map((name) => [name, value]));

export function userShape(origin, login) {
  if (login === null) return null;
  const url = `${origin}/api/v3/users/${encodeURIComponent(login)}`;
  return {
    ...identity("U", idOf(login)),
    login,
    type: login.endsWith("[bot]") ? "Bot" : "User",
    site_admin: false,
    gravatar_id: "",
    url,
    html_url: `${origin}/${encodeURIComponent(login)}`,
    ...links(url, USER_LINKS),
  };
}

export function repoShape(origin, repo, caller) {
  const { api, web } = repoUrls(origin, repo);
  const open = repo.issues.filter((issue) => issue.state === "open").length;
  const permissions = { admin: false, push: caller.canPush(repo), pull: true };
  return {
    ...identity("R", repo.id),
    name: repo.name,
    full_name: repo.fullName,
    owner: userShape(origin, repo.owner),
    size: repo.kibibytes ?? 0,
    private: repo.private,
    visibility: repo.isInternal ? "internal" : repo.private ? "private" : "public",
    description: repo.description ?? null,
    homepage: repo.homepage ?? null,
    default_branch: repo.git.defaultBranch,
    has_issues: repo.hasIssues,
    open_issues: open,
    open_issues_count: open,
    created_at: repo.createdAt,
    updated_at: repo.updatedAt,
    pushed_at: repo.updatedAt,
    url: api,
    html_url: web,
    clone_url: `${web}.git`,
    ...(caller.isAnonymous ? {} : { permissions }),
    ...links(api, REPO_LINKS),
    ...allSetTo(0, REPO_ZEROS),
    ...allSetTo(false, REPO_SWITCHES),
    ...allSetTo(null, REPO_BLANKS),
  };
}

export function labelShape(origin, repo, name) {
  return {
    ...identity("LA", idOf(name)),
    name,
    url: `${repoUrls(origin, repo).api}/labels/${encodeURIComponent(name)}`,
    color: repo.labelColors.get(name) ?? "ededed",
    description: repo.labels.get(name) ?? null,
    default: false,
    archived_at: null,
    archived_by: null,
  };
}

export function issueTypeShape({ id, name, description }) {
  return { ...identity("IT", id), name, description, color: "blue", is_enabled: true };
}

export function fieldValueShapes(issue) {
  return [...issue.fieldValues].map(([field, value]) => {
    const option = field.options.find(({ name }) => name === value);
    return {
      issue_field_id: field.id,
      issue_field_name: field.name,
      node_id: `IFV_${field.id}`,
      data_type: field.type,
      value,
      ...(option && { single_select_option: { ...option, color: "gray" } }),
    };
  });
}

export function reactionShape(origin, { id, content, author, createdAt }) {
  return {
    ...identity("REA", id),
    content,
    user: userShape(origin, author),
    created_at: createdAt,
  };
}

function reactionCounts(url, { reactions }) {
  const counts = allSetTo(0, words("+1 -1 laugh confused heart hooray rocket eyes"));
  for (const { content } of reactions) counts[content]++;
  return { url: `${url}/reactions`, total_count: reactions.length, ...counts };
}

export function milestoneShape(origin, repo, milestone) {
  const { number, title, state = "open", description = null, dueOn = null } = milestone;
  const url = `${repoUrls(origin, repo).api}/milestones/${number}`;
  return {
    ...identity("MI", idOf(title)),
    ...{ number, title, state, url, html_url: url, labels_url: `${url}/labels` },
    ...allSetTo(repo.createdAt, ["created_at", "updated_at"]),
    ...allSetTo(0, ["open_issues", "closed_issues"]),
    ...{ description, due_on: dueOn, creator: null, closed_at: null },
  };
}

export function progress({ subIssues }) {
  const total = subIssues.length;
  const completed = subIssues.filter(({ state }) => state === "closed").length;
  return { total, completed, percent_completed: total && Math.floor((100 * completed) / total) };
}

function authorship(origin, repo, item) {
  return {
    body: item.body,
    user: userShape(origin, item.author),
    author_association: item.author === repo.owner ? "OWNER" : "NONE",
    created_at: item.createdAt,
    updated_at: item.updatedAt,
  };
}

export function issueShape(origin, repo, issue) {
  const { api, web } = repoUrls(origin, repo);
  const url = `${api}/issues/${issue.number}`;
  const html_url = `${web}/${issue.isPull ? "pull" : "issues"}/${issue.number}`;
  const { parent } = issue;
  const pull_request = {
    url: `${api}/pulls/${issue.number}`,
    html_url,
    diff_url: `${html_url}.diff`,
    patch_url: `${html_url}.patch`,
    ...(issue.isMerged && { merged_at: issue.updatedAt }),
  };
  return {
    ...identity("I", issue.id),
    ...authorship(origin, repo, issue),
    number: issue.number,
    title: issue.title,
    state: issue.state,
    labels: issue.labels.map((name) => labelShape(origin, repo, name)),
    comments: issue.comments.length,
    closed_at: issue.state === "closed" ? issue.updatedAt : null,
    locked: false,
    state_reason: issue.stateReason,
    closed_by: userShape(origin, issue.closedBy),
    assignee: userShape(origin, issue.assignees[0] ?? null),
    assignees: issue.assignees.map((login) => userShape(origin, login)),
    milestone: issue.milestone && milestoneShape(origin, repo, issue.milestone),
    type: issue.type && issueTypeShape(issue.type),
    reactions: reactionCounts(url, issue),
    sub_issues_summary: progress(issue),
    issue_field_values: fieldValueShapes(issue),
    url,
    html_url,
    repository_url: api,
    ...links(url, ["comments", "events", "labels"]),
    ...(parent && {
      parent_issue_url: `${repoUrls(origin, parent.home).api}/issues/${parent.number}`,
    }),
    ...(issue.isPull ? { pull_request } : {}),
  };
}

export function commentShape(origin, repo, issue, comment) {
  const { api, web } = repoUrls(origin, repo);
  return {
    ...identity("IC", comment.id),
    ...authorship(origin, repo, comment),
    url: `${api}/issues/comments/${comment.id}`,
    html_url: `${web}/issues/${issue.number}#issuecomment-${comment.id}`,
    issue_url: `${api}/issues/${issue.number}`,
    reactions: reactionCounts(`${api}/issues/comments/${comment.id}`, comment),
  };
}
