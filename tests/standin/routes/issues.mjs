import { sameName } from "../model.mjs";
import { paged } from "../paging.mjs";
import { failure, json, notFound } from "../reply.mjs";
import { commentShape, issueShape } from "../shapes.mjs";

const MAX_TITLE_CHARACTERS = 256;

const SORT_KEYS = {
  created: (issue) => Date.parse(issue.createdAt),
  updated: (issue) => Date.parse(issue.updatedAt),
  comments: (issue) => issue.comments.length,
};

// Ignoring a filter or a field would let a test pass for the wrong reason.
function refuseUnmodelled(values, names) {
  const used = names.find((name) => name in values);
  if (used) throw new Error(`the stand-in does not model ${used}`);
}

function changedSince(since) {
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

function createIssue({ origin, repo, caller, body }) {
  refuseUnmodelled(body, ["assignee", "assignees", "issue_field_values", "milestone", "type"]);
  if (!repo.hasIssues) return failure(410, "Issues are disabled for this repo");
  const title = String(body.title).trim();
  if (title === "" || [...title].length > MAX_TITLE_CHARACTERS) {
    const code = title === "" ? "missing_field" : "invalid";
    return failure(422, "Validation Failed", {
      errors: [{ resource: "Issue", field: "title", code }],
    });
  }
  // Without push access GitHub drops the labels, and says nothing.
  const labels = caller.canPush(repo) ? (body.labels ?? []).map((each) => each.name ?? each) : [];
  const issue = repo.addIssue({ title, body: body.body || null, author: caller.login, labels });
  const shape = issueShape(origin, repo, issue);
  return json(201, shape, { location: shape.url });
}

function getIssue({ origin, repo }, issue) {
  return json(200, issueShape(origin, repo, issue));
}

function listComments(call, issue) {
  const comments = issue.comments.filter(changedSince(call.params.since));
  return paged(call, comments, (comment) => commentShape(call.origin, call.repo, issue, comment));
}

function onIssue(handler) {
  return (call) => {
    const issue = call.repo.issue(call.params.issue_number);
    return issue ? handler(call, issue) : notFound();
  };
}

export const rest = {
  "issues/create": createIssue,
  "issues/get": onIssue(getIssue),
  "issues/list-comments": onIssue(listComments),
  "issues/list-for-repo": listIssues,
};
