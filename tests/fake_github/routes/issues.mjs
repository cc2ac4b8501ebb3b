import { sameName } from "../model.mjs";
import { paged } from "../paging.mjs";
import { json, notFound } from "../reply.mjs";
import { commentShape, issueShape, labelShape } from "../shapes.mjs";

export const SORT_KEYS = {
  created: (issue) => Date.parse(issue.createdAt),
  updated: (issue) => Date.parse(issue.updatedAt),
  comments: (issue) => issue.comments.length,
};

// Ignoring a filter or a field would let a test pass for the wrong reason.
export function refuseUnmodelled(values, names) {
  const used = names.find((name) => name in values);
  if (used) throw new Error(`the stand-in does not model ${used}`);
}

export function changedSince(since) {
  return (item) => !since || Date.parse(item.updatedAt) >= Date.parse(since);
}

function listIssues(call) {
  const { origin, repo, params } = call;
  refuseUnmodelled(params, ["assignee", "issue_field_values", "mentioned", "milestone", "type"]);
  const { state = "open", labels = "", sort = "created", direction = "desc", creator } = params;
  const wanted = labels.split(",").flatMap((name) => name.trim() || []);
  const issues = repo.issues
    .filter((issue) => state === "all" || issue.state === state)
    .filter((issue) => wanted.every((name) => issue.labels.some((has) => sameName(has, name))))
    .filter((issue) => !creator || issue.author === creator)
    .filter(changedSince(params.since))
    .sort((a, b) => SORT_KEYS[sort](a) - SORT_KEYS[sort](b));
  if (direction === "desc") issues.reverse();
  return paged(call, issues, (issue) => issueShape(origin, repo, issue));
}

function getIssue({ origin, repo }, issue) {
  return json(200, issueShape(origin, repo, issue));
}

function listComments(call, issue) {
  const comments = issue.comments.filter(changedSince(call.params.since));
  return paged(call, comments, (comment) => commentShape(call.origin, call.repo, issue, comment));
}

function getComment({ origin, repo }, issue, comment) {
  return json(200, commentShape(origin, repo, issue, comment));
}

function listLabels(call, issue) {
  return paged(call, issue.labels, (name) => labelShape(call.origin, call.repo, name));
}

export function labelsOf(repo) {
  return [...new Set([...repo.labels.keys(), ...repo.issues.flatMap((issue) => issue.labels)])];
}

function listRepoLabels(call) {
  return paged(call, labelsOf(call.repo), (name) => labelShape(call.origin, call.repo, name));
}

function getLabel({ origin, repo, params }) {
  const name = labelsOf(repo).find((each) => sameName(each, params.name));
  return name ? json(200, labelShape(origin, repo, name)) : notFound();
}

export function onComment(handler) {
  return (call) => {
    for (const issue of call.repo.issues) {
      const comment = issue.comments.find(({ id }) => id === call.params.comment_id);
      if (comment) return handler(call, issue, comment);
    }
    return notFound();
  };
}

export function onIssue(handler) {
  return (call) => {
    const issue = call.repo.issue(call.params.issue_number);
    return issue ? handler(call, issue) : notFound();
  };
}

export const rest = {
  "issues/get": onIssue(getIssue),
  "issues/get-comment": onComment(getComment),
  "issues/get-label": getLabel,
  "issues/list-labels-for-repo": listRepoLabels,
  "issues/list-labels-on-issue": onIssue(listLabels),
  "issues/list-comments": onIssue(listComments),
  "issues/list-for-repo": listIssues,
};
