import { sameName } from "../model.mjs";
import { paged } from "../paging.mjs";
import { failure, json, noContent, notFound } from "../reply.mjs";
import {
  commentShape,
  fieldValueShapes,
  issueShape,
  labelShape,
  reactionShape,
} from "../shapes.mjs";
import { onComment, onIssue, refuseUnmodelled } from "./issues.mjs";

const MAX_TITLE_CHARACTERS = 256;

const forbidden = () => failure(403, "Must have push access to the repository");
const invalid = (field, code = "invalid") =>
  failure(422, "Validation Failed", { errors: [{ resource: "Issue", field, code }] });

/** The entries for an issue's `fieldValues`, or undefined if one is not valid. */
function fieldEntries(repo, values) {
  const entries = values.map(({ field_id, value }) => [
    repo.organization.issueFields.find(({ id }) => id === field_id),
    value,
  ]);
  const isValid = ([field, value]) =>
    field?.type === "single_select"
      ? field.options.some(({ name }) => name === value)
      : field && typeof value === (field.type === "number" ? "number" : "string");
  return entries.every(isValid) ? entries : undefined;
}

/** How each key of a request becomes members of the issue. Undefined stands for "not valid". */
const ANYBODY_MAY = {
  title(given) {
    const title = String(given).trim();
    return title !== "" && [...title].length <= MAX_TITLE_CHARACTERS ? { title } : undefined;
  },
  body: (body) => ({ body: body || null }),
};
/** The names in a list that may give reasons. What is only suggested is not applied. */
const applied = (list, key) =>
  list.filter(({ suggest }) => !suggest).map((each) => each[key] ?? each);
const PUSHERS_MAY = {
  labels: (labels) => ({ labels: applied(labels, "name") }),
  assignees: (logins, repo) => ({
    assignees: repo.assignable.filter((login) =>
      applied(logins, "login").some((each) => sameName(each, login)),
    ),
  }),
  milestone(number, repo) {
    if (number === null) return { milestone: null };
    const milestone = repo.milestones.find((each) => each.number === number);
    return milestone && { milestone };
  },
  type(name, repo) {
    if (name === null) return { type: null };
    if (name.suggest) return {};
    const type = repo.organization.issueTypes.find((each) =>
      sameName(each.name, name.value ?? name),
    );
    return type && { type };
  },
  issue_field_values(values, repo) {
    const entries = fieldEntries(repo, values);
    return entries && { fieldValues: new Map(entries) };
  },
};

/** Gives `{changes}` or `{refusal}`. What takes push access is dropped without a word. */
function readChanges({ repo, caller, body }) {
  refuseUnmodelled(body, ["assignee", "duplicate_issue_id"]);
  const changes = {};
  const readers = { ...ANYBODY_MAY, ...(caller.canPush(repo) && PUSHERS_MAY) };
  for (const [key, read] of Object.entries(readers).filter(([name]) => name in body)) {
    const change = read(body[key], repo);
    if (!change)
      return { refusal: invalid(key, /^\s*$/.test(body[key]) ? "missing_field" : "invalid") };
    Object.assign(changes, change);
  }
  return { changes };
}

export function setState(issue, caller, state, reason) {
  if (issue.state === state) return;
  const closes = state === "closed";
  issue.state = state;
  issue.closedBy = closes ? caller.login : null;
  if (!issue.isPull) issue.stateReason = closes ? (reason ?? "completed") : "reopened";
}

function createIssue(call) {
  const { origin, repo, model, caller, body } = call;
  if (!repo.hasIssues) return failure(410, "Issues are disabled for this repo");
  const { changes, refusal } = readChanges(call);
  if (refusal) return refusal;
  const parent = model.issuesFor(caller).find(({ id }) => id === body.parent_issue_id);
  if (body.parent_issue_id && !parent) return invalid("parent_issue_id");
  const issue = repo.addIssue({ ...changes, author: caller.login });
  if (parent && caller.canPush(parent.home)) parent.addSubIssue(issue);
  const shape = issueShape(origin, repo, issue);
  return json(201, shape, { location: shape.url });
}

function updateIssue(call, issue) {
  const { origin, repo, caller, body } = call;
  if (!caller.canPush(repo) && caller.login !== issue.author) return forbidden();
  const { changes, refusal } = readChanges(call);
  if (refusal) return refusal;
  Object.assign(issue, changes).touch();
  if (body.state) setState(issue, caller, body.state, body.state_reason);
  return json(200, issueShape(origin, repo, issue));
}

function addFieldValues({ repo, caller, body }, issue) {
  if (!caller.canPush(repo)) return forbidden();
  const entries = fieldEntries(repo, body.issue_field_values);
  if (!entries) return invalid("issue_field_values");
  issue.fieldValues = new Map(entries.length > 0 ? [...issue.fieldValues, ...entries] : []);
  return json(200, fieldValueShapes(issue));
}

function deleteFieldValue({ repo, caller, params }, issue) {
  if (!caller.canPush(repo)) return forbidden();
  const field = repo.organization.issueFields.find(({ id }) => id === params.issue_field_id);
  return issue.fieldValues.delete(field) ? noContent() : notFound();
}

function createComment({ origin, repo, caller, body }, issue) {
  if (body.body.trim() === "") return invalid("body", "missing_field");
  const comment = issue.addComment({ body: body.body, author: caller.login });
  return json(201, commentShape(origin, repo, issue, comment));
}

function react({ origin, caller, body: { content } }, issue, subject = issue) {
  const author = caller.login;
  const old = subject.reactions.find((each) => each.content === content && each.author === author);
  const reaction = old ?? issue.addReaction(subject, { content, author });
  return json(old ? 200 : 201, reactionShape(origin, reaction));
}

/** Whether a reaction passes the call's filter, if it has one. */
export const isAskedFor = (call) => (reaction) =>
  [undefined, reaction.content].includes(call.params.content);

function listReactions(call, issue, subject = issue) {
  const reactions = subject.reactions.filter(isAskedFor(call));
  return paged(call, reactions, (reaction) => reactionShape(call.origin, reaction));
}

export function deleteReaction({ params }, subject) {
  const index = subject.reactions.findIndex(({ id }) => id === params.reaction_id);
  if (index < 0) return notFound();
  subject.reactions.splice(index, 1);
  return noContent();
}

function deleteComment({ repo, caller }, issue, comment) {
  if (!caller.canPush(repo) && caller.login !== comment.author) return forbidden();
  issue.comments.splice(issue.comments.indexOf(comment), 1);
  return noContent();
}

/** `change` gives the new list, or nothing if a label is not there. */
const changingLabels = (change) =>
  onIssue((call, issue) => {
    if (!call.caller.canPush(call.repo)) return forbidden();
    const labels = change(issue.labels, call);
    if (!labels) return notFound();
    issue.labels = labels;
    return json(
      200,
      labels.map((name) => labelShape(call.origin, call.repo, name)),
    );
  });

/** Without push access, GitHub ignores the request. */
const changingAssignees = (status, change) =>
  onIssue(({ origin, repo, caller, body }, issue) => {
    const logins = change(issue.assignees, body.assignees);
    if (caller.canPush(repo)) Object.assign(issue, PUSHERS_MAY.assignees(logins, repo));
    return json(status, issueShape(origin, repo, issue));
  });

export const rest = {
  "issues/add-assignees": changingAssignees(201, (old, given) => [...old, ...given]),
  "issues/remove-assignees": changingAssignees(200, (old, given) =>
    old.filter((login) => !given.includes(login)),
  ),
  "issues/add-labels": changingLabels((old, { body }) => [...new Set([...old, ...body.labels])]),
  "issues/remove-label": changingLabels(
    (old, { params: { name } }) => old.includes(name) && old.filter((each) => each !== name),
  ),
  "issues/delete-comment": onComment(deleteComment),
  "issues/add-issue-field-values": onIssue(addFieldValues),
  "issues/create": createIssue,
  "issues/create-comment": onIssue(createComment),
  "issues/delete-issue-field-value": onIssue(deleteFieldValue),
  "issues/update": onIssue(updateIssue),
  "reactions/create-for-issue": onIssue(react),
  "reactions/create-for-issue-comment": onComment(react),
  "reactions/delete-for-issue": onIssue(deleteReaction),
  "reactions/delete-for-issue-comment": onComment((call, _, comment) =>
    deleteReaction(call, comment),
  ),
  "reactions/list-for-issue": onIssue(listReactions),
  "reactions/list-for-issue-comment": onComment(listReactions),
};
