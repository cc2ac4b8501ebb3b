// Issues in GraphQL. Copilot can be assigned where `assignable` holds its login.
import { sameName } from "../model.mjs";
import { connection } from "../paging.mjs";
import { graphqlError } from "../reply.mjs";
import { progress } from "../shapes.mjs";
import { minimizable } from "./hiding.mjs";
import { blockersOf } from "./issue-relations.mjs";
import { setState } from "./issue-writes.mjs";
import { changedSince, labelsOf, SORT_KEYS } from "./issues.mjs";
import { fieldNode } from "./organizations.mjs";
import { projectItemsOf } from "./project-graphql.mjs";
import { findRepository } from "./repos.mjs";

const COPILOT = "copilot-swe-agent";
const ORDERS = { CREATED_AT: "created", UPDATED_AT: "updated", COMMENTS: "comments" };
const FILTER_KEYS = {
  text: "textValue",
  number: "numberValue",
  date: "dateValue",
  single_select: "singleSelectOptionValue",
};

export function actorNode(login) {
  const __typename = login === COPILOT ? "Bot" : "User";
  return login && { __typename, id: `U_${login}`, login, name: null, databaseId: null };
}

function labelNode(repo, name) {
  return {
    ...{ __typename: "Label", id: `LA_${name}`, repository: repo },
    ...{ name, description: repo.labels.get(name) ?? null, color: "ededed" },
  };
}

/** Labels of one name share an id, which stands for that of the first repository. */
function findLabel(nodeId, { model, caller }) {
  const labels = model.repos
    .filter((repo) => caller.canRead(repo))
    .flatMap((repo) => labelsOf(repo).map((name) => labelNode(repo, name)));
  return found(labels.find(({ id }) => id === nodeId));
}

export const labelNames = (ids, context) => (ids ?? []).map((id) => findLabel(id, context).name);

export const assignableLogins = (repo, ids) =>
  repo.assignable.filter((login) => ids?.includes(`U_${login}`));

/** Applies what the inputs of `updateIssue` and `updatePullRequest` have in common. */
export function edit(issue, input, context) {
  issue.title = input.title ?? issue.title;
  issue.body = input.body ?? issue.body;
  if (input.labelIds) issue.labels = labelNames(input.labelIds, context);
  if (input.assigneeIds) issue.assignees = assignableLogins(issue.home, input.assigneeIds);
}

function commentNode(issue, comment, context) {
  const { id, body, author, createdAt } = comment;
  return {
    ...{ __typename: "IssueComment", id: `IC_${id}`, body, createdAt, author: actorNode(author) },
    ...{ authorAssociation: "NONE", includesCreatedEdit: false, reactionGroups: [] },
    ...{ ...minimizable(comment), repository: issue.home },
    viewerDidAuthor: author === context.caller.login,
    url: `${issueNode(issue, context).url}#issuecomment-${id}`,
  };
}

function valueNode([field, value]) {
  const node = fieldNode(field);
  return { __typename: `${node.__typename}Value`, field: node, value };
}

export function issueNode(issue, { origin }) {
  const other = (each) => each && issueNode(each, { origin });
  const mention = (pull) => ({ __typename: "CrossReferencedEvent", source: other(pull) });
  return {
    __typename: issue.isPull ? "PullRequest" : "Issue",
    id: `I_${issue.id}`,
    number: issue.number,
    title: issue.title,
    body: issue.body ?? "",
    state: issue.state.toUpperCase(),
    stateReason: issue.stateReason?.toUpperCase(),
    url: `${origin}/${issue.home.fullName}/${issue.isPull ? "pull" : "issues"}/${issue.number}`,
    createdAt: issue.createdAt,
    updatedAt: issue.updatedAt,
    author: actorNode(issue.author),
    repository: issue.home,
    parent: () => other(issue.parent),
    closed: issue.state === "closed",
    milestone: null,
    issueType: issue.type && { ...issue.type, id: `IT_${issue.type.id}`, color: "BLUE" },
    subIssues: (args) => connection(issue.subIssues, args, other),
    subIssuesSummary: () => {
      const { percent_completed: percentCompleted, ...counts } = progress(issue);
      return { ...counts, percentCompleted };
    },
    blockedBy: (args) => connection([...blockersOf(issue)], args, other),
    blocking(args) {
      const blocked = issue.home.issues.filter((each) => blockersOf(each).has(issue));
      return connection(blocked, args, other);
    },
    reactionGroups: [],
    projectCards: (args) => connection([], args),
    comments: (args, context) =>
      connection(issue.comments, args, (comment) => commentNode(issue, comment, context)),
    labels: (args) => connection(issue.labels, args, (name) => labelNode(issue.home, name)),
    assignees: (args) => connection(issue.assignees, args, actorNode),
    issueFieldValues: (args) => connection([...issue.fieldValues], args, valueNode),
    closedByPullRequestsReferences: (args) => connection(issue.closers, args, other),
    projectItems: (args, context) => projectItemsOf(issue, args, context),
    timelineItems: ({ last }) => ({ nodes: issue.closers.slice(-last).map(mention) }),
  };
}

function found(issue) {
  if (!issue) throw graphqlError("NOT_FOUND", "Could not resolve to an Issue.");
  return issue;
}

function listIssues(repo, args, context) {
  const { states, labels, filterBy = {}, orderBy } = args;
  const hasLabel = (issue) =>
    labels.some((name) => issue.labels.some((has) => sameName(has, name)));
  const hasValue = (issue) => (filter) =>
    [...issue.fieldValues].some(
      ([field, value]) =>
        field.name === filter.fieldName && value === filter[FILTER_KEYS[field.type]],
    );
  const key = SORT_KEYS[ORDERS[orderBy?.field ?? "CREATED_AT"]];
  const issues = repo.issues
    .filter((issue) => !issue.isPull && (states?.includes(issue.state.toUpperCase()) ?? true))
    .filter((issue) => !labels || hasLabel(issue))
    .filter(changedSince(filterBy.since))
    .filter((issue) => (filterBy.issueFieldValues ?? []).every(hasValue(issue)))
    .sort((a, b) => key(a) - key(b));
  if (orderBy?.direction === "DESC") issues.reverse();
  return connection(issues, args, (issue) => issueNode(issue, context));
}

function toChange(nodeId, { model, caller }) {
  const issue = found(
    model.issuesFor(caller).find(({ id, isPull }) => !isPull && `I_${id}` === nodeId),
  );
  if (!caller.canPush(issue.home)) throw graphqlError("FORBIDDEN", "That takes push access.");
  return issue;
}

/** An issue or a pull request. */
function findSubject(nodeId, { model, caller }) {
  const idOf = ({ id, isPull }) => `${isPull ? "PR" : "I"}_${id}`;
  return found(model.issuesFor(caller).find((issue) => idOf(issue) === nodeId));
}

const changingLabels =
  (change) =>
  ({ input }, context) => {
    const issue = findSubject(input.labelableId, context);
    issue.labels = change(issue.labels, labelNames(input.labelIds, context));
    return { clientMutationId: null };
  };

export function byOlderId(nodeId, context) {
  const isWanted = ({ id }) => `05:Issue${id}` === Buffer.from(nodeId, "base64").toString();
  return issueNode(found(context.model.issuesFor(context.caller).find(isWanted)), context);
}

export const nodesByPrefix = {
  LA: findLabel,
  U: (nodeId) => actorNode(nodeId.slice("U_".length)),
  I(nodeId, context) {
    const issues = context.model.issuesFor(context.caller);
    return issueNode(found(issues.find(({ id }) => `I_${id}` === nodeId)), context);
  },
};

export const graphql = {
  addLabelsToLabelable: changingLabels((old, given) => [...new Set([...old, ...given])]),
  removeLabelsFromLabelable: changingLabels((old, given) =>
    old.filter((name) => !given.includes(name)),
  ),

  createIssue({ input }, context) {
    const repo = findRepository(input.repositoryId, context);
    const issue = repo.addIssue({ author: context.caller.login });
    edit(issue, input, context);
    return { issue: issueNode(issue, context) };
  },

  addComment({ input: { subjectId, body } }, context) {
    const issue = findSubject(subjectId, context);
    const comment = issue.addComment({ body, author: context.caller.login });
    return { commentEdge: { node: commentNode(issue, comment, context) } };
  },

  reopenIssue({ input }, context) {
    const issue = toChange(input.issueId, context);
    setState(issue, context.caller, "open");
    return { issue: issueNode(issue, context) };
  },

  closeIssue({ input }, context) {
    const issue = toChange(input.issueId, context);
    issue.duplicateOf = input.duplicateIssueId && toChange(input.duplicateIssueId, context);
    setState(issue, context.caller, "closed", input.stateReason?.toLowerCase());
    return { issue: issueNode(issue, context) };
  },

  /** What is only suggested changes nothing, here and below. */
  updateIssue({ input }, context) {
    const issue = toChange(input.id, context);
    edit(issue, input, context);
    const { value = input.state, stateReason, duplicateIssueId, suggest } = input.stateInput ?? {};
    if (value && !suggest) {
      issue.duplicateOf = duplicateIssueId && toChange(duplicateIssueId, context);
      setState(issue, context.caller, value.toLowerCase(), stateReason?.toLowerCase());
    }
    return { issue: issueNode(issue, context) };
  },

  setIssueFieldValue({ input }, context) {
    const issue = toChange(input.issueId, context);
    for (const change of input.issueFields.filter(({ suggest }) => !suggest)) {
      const field = issue.home.organization.issueFields.find(
        ({ id }) => `IF_${id}` === change.fieldId,
      );
      if (!field) throw graphqlError("NOT_FOUND", "Could not resolve to an IssueField.");
      const option = field.options.find(({ id }) => `IFO_${id}` === change.singleSelectOptionId);
      if (change.delete) issue.fieldValues.delete(field);
      else issue.fieldValues.set(field, option?.name ?? change[FILTER_KEYS[field.type]]);
    }
    return { issue: issueNode(issue, context) };
  },

  /** Copilot opens its pull request at once. */
  addAssigneesToAssignable({ input }, context) {
    const issue = toChange(input.assignableId, context);
    const ids =
      input.assigneeIds ??
      input.assignees.filter(({ suggest }) => !suggest).map(({ actorId }) => actorId);
    const logins = assignableLogins(issue.home, ids);
    issue.assignees = [...new Set([...issue.assignees, ...logins])];
    if (logins.includes(COPILOT)) {
      issue.agentAssignment = { ...input.agentAssignment };
      issue.closers.push(
        issue.home.addPullRequest({ author: COPILOT, title: `Fix #${issue.number}` }),
      );
    }
    return { clientMutationId: null };
  },
};

export const repositoryFields = {
  issues: listIssues,
  label(repo, { name }) {
    const uses = (isPull) => ({
      totalCount: repo.issues.filter((each) => each.isPull === isPull && each.labels.includes(name))
        .length,
    });
    if (!labelsOf(repo).includes(name)) return null;
    return { ...labelNode(repo, name), issues: uses(false), pullRequests: uses(true) };
  },
  labels: (repo, args) => connection(labelsOf(repo), args, (name) => labelNode(repo, name)),
  issueOrPullRequest: (repo, { number }, context) => issueNode(found(repo.issue(number)), context),
  issue: (repo, { number }, context) =>
    issueNode(found(repo.issues.find((each) => each.number === number && !each.isPull)), context),
  assignableUsers: (repo, args) => connection(repo.assignable, args, actorNode),
  suggestedActors: (repo, args) => connection(repo.assignable, args, actorNode),
};
