// Pull requests and their reviews as GitHub's REST API shows them. Each takes the call first.
import { apiUrl, webUrl } from "./git-shapes.mjs";
import { stackOf } from "./pull-model.mjs";
import { issueShape, repoShape, userShape } from "./shapes.mjs";

const hrefs = (url, names) => Object.fromEntries(names.map((name) => [name, { href: url }]));
const sum = (files, key) => files.reduce((total, file) => total + file[key], 0);

export const pullNodeId = (pull) => `PR_${pull.issue.id}`;
export const commentPage = (origin, { repo, number }, { id }) =>
  webUrl({ origin, repo }, `pull/${number}#discussion_r${id}`);

function branchShape({ origin, caller }, repo, ref, sha) {
  const [label, user] = [`${repo.owner}:${ref}`, userShape(origin, repo.owner)];
  return {
    label,
    ref,
    sha,
    user,
    repo: { has_downloads: false, ...repoShape(origin, repo, caller) },
  };
}

export function teamShape({ origin }, slug) {
  const url = `${origin}/api/v3/teams/${slug}`;
  return {
    ...{ id: 1, node_id: `T_${slug}`, name: slug, slug, description: null, parent: null },
    ...{ type: "organization", permission: "push" },
    ...{ url, html_url: url, members_url: url, repositories_url: url },
  };
}

function stackShape(pull) {
  const members = stackOf(pull);
  const base = { ref: members[0].base, sha: members[0].compare().base };
  return { base, size: members.length, position: members.indexOf(pull) + 1 };
}

/** As lists show it. */
export function briefPullShape(call, pull) {
  const issue = issueShape(call.origin, call.repo, pull.issue);
  const shared = ["number", "title", "body", "state", "user", "author_association", "locked"]
    .concat(["assignee", "assignees", "milestone", "html_url", "comments_url"])
    .concat(["created_at", "updated_at", "closed_at"]);
  const url = apiUrl(call, `pulls/${pull.number}`);
  const { base, head } = pull.compare();
  return {
    ...Object.fromEntries(shared.map((name) => [name, issue[name]])),
    // A pull request's id is not its issue's.
    ...{ id: pull.issue.id + 2 ** 34, node_id: pullNodeId(pull), draft: pull.draft },
    labels: issue.labels.map((label) => ({
      ...label,
      description: label.description ?? "",
    })),
    head: branchShape(call, pull.headRepo, pull.head, head),
    base: branchShape(call, pull.repo, pull.base, base),
    requested_reviewers: pull.reviewers.map((login) => userShape(call.origin, login)),
    requested_teams: pull.teams.map((slug) => teamShape(call, slug)),
    merged_at: pull.merge ? issue.updated_at : null,
    merge_commit_sha: pull.merge?.sha ?? null,
    auto_merge: null,
    ...(stackOf(pull) && { stack: stackShape(pull) }),
    ...{ url, issue_url: issue.url, commits_url: `${url}/commits`, statuses_url: url },
    ...{ diff_url: `${issue.html_url}.diff`, patch_url: `${issue.html_url}.patch` },
    ...{ review_comment_url: url, review_comments_url: `${url}/comments` },
    _links: {
      ...hrefs(url, ["self", "html", "issue", "comments", "commits", "statuses"]),
      ...hrefs(url, ["review_comment", "review_comments"]),
    },
  };
}

export function pullShape(call, pull) {
  const brief = briefPullShape(call, pull);
  const { files, commits, tree } = pull.compare();
  return {
    ...brief,
    ...{ additions: sum(files, "additions"), deletions: sum(files, "deletions") },
    ...{ changed_files: files.length, commits: commits.length },
    comments: pull.issue.comments.length,
    review_comments: pull.threads.flatMap((thread) => thread.comments).length,
    maintainer_can_modify: pull.maintainerCanModify,
    mergeable: pull.merge ? null : tree !== undefined,
    mergeable_state: pull.mergeableState,
    merged: pull.merge !== undefined,
    merged_by: userShape(call.origin, pull.merge?.by ?? null),
  };
}

function remarkShape(call, pull, { id, author, body }) {
  const pull_request_url = apiUrl(call, `pulls/${pull.number}`);
  return {
    ...{ id, body, pull_request_url, user: userShape(call.origin, author) },
    author_association: author === call.repo.owner ? "OWNER" : "NONE",
    _links: hrefs(pull_request_url, ["self", "html", "pull_request"]),
  };
}

export function reviewShape(call, pull, review) {
  return {
    ...remarkShape(call, pull, review),
    ...{ node_id: `PRR_${review.id}`, state: review.state, commit_id: review.commit },
    html_url: webUrl(call, `pull/${pull.number}#pullrequestreview-${review.id}`),
    ...(review.state !== "PENDING" && { submitted_at: pull.issue.updatedAt }),
  };
}

export function reviewCommentShape(call, { pull, thread, comment }) {
  const { review, place, comments } = thread;
  return {
    ...remarkShape(call, pull, comment),
    ...{ node_id: `PRRC_${comment.id}`, pull_request_review_id: review.id },
    ...{ path: place.path, diff_hunk: "", commit_id: review.commit },
    original_commit_id: review.commit,
    ...(comment !== comments[0] && { in_reply_to_id: comments[0].id }),
    ...{ created_at: pull.issue.updatedAt, updated_at: pull.issue.updatedAt },
    url: apiUrl(call, `pulls/comments/${comment.id}`),
    html_url: commentPage(call.origin, pull, comment),
  };
}
