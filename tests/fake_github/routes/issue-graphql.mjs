// Issues in GraphQL. Copilot can be assigned where `assignable` holds its login.
import { sameName } from "../model.mjs";
import { connection } from "../paging.mjs";
import { graphqlError } from "../reply.mjs";
import { setState } from "./issue-writes.mjs";
import { changedSince, labelsOf, SORT_KEYS } from "./issues.mjs";
import { fieldNode } from "./organizations.mjs";
import { projectItemsOf } from "./project-graphql.mjs";

const COPILOT = "copilot-swe-agent";
const ORDERS = { CREATED_AT: "created", UPDATED_AT: "updated", COMMENTS: "comments" };
const FILTER_KEYS = {
  text: "textValue",
  number: "numberValue",
  date: "dateValue",
  single_select: "singleSelectOptionValue",
};

function actorNode(login) {
  return login && { __typename: login === COPILOT ? "Bot" : "User", id: `U_${login}`, login };
}

function labelNode(repo, name) {
  return { id: `LA_${name}`, name, description: repo.labels.get(name) ?? null, color: "ededed" };
}

function valueNode([field, value]) {
  const node = fieldNode(field);
  return { __typename: `${node.__typename}Value`, field: node, value };
}

function issueNode(issue, { origin }) {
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
    comments: (args) => connection(issue.comments, args),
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

export function byOlderId(nodeId, context) {
  const isWanted = ({ id }) => `05:Issue${id}` === Buffer.from(nodeId, "base64").toString();
  return issueNode(found(context.model.issuesFor(context.caller).find(isWanted)), context);
}

export const nodesByPrefix = {
  I(nodeId, context) {
    const issues = context.model.issuesFor(context.caller);
    return issueNode(found(issues.find(({ id }) => `I_${id}` === nodeId)), context);
  },
};

export const graphql = {
  createIssue({ input: { repositoryId, title, body } }, context) {
    const repo = context.model.repos.find(({ id }) => `R_${id}` === repositoryId);
    const issue = repo.addIssue({ title, body, author: context.caller.login });
    return { issue: issueNode(issue, context) };
  },

  closeIssue({ input }, context) {
    const issue = toChange(input.issueId, context);
    issue.duplicateOf = input.duplicateIssueId && toChange(input.duplicateIssueId, context);
    setState(issue, context.caller, "closed", input.stateReason?.toLowerCase());
    return { issue: issueNode(issue, context) };
  },

  /** Of its state alone. What is only suggested changes nothing, here and below. */
  updateIssue({ input: { id, stateInput } }, context) {
    const issue = toChange(id, context);
    const { value, stateReason, duplicateIssueId, suggest } = stateInput;
    if (!suggest) {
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
    const logins = issue.home.assignable.filter((login) => ids.includes(`U_${login}`));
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
    return labelsOf(repo).includes(name) ? { issues: uses(false), pullRequests: uses(true) } : null;
  },
  labels: (repo, args) => connection(labelsOf(repo), args, (name) => labelNode(repo, name)),
  issueOrPullRequest: (repo, { number }, context) => issueNode(found(repo.issue(number)), context),
  issue: (repo, { number }, context) =>
    issueNode(found(repo.issues.find((each) => each.number === number && !each.isPull)), context),
  suggestedActors: (repo, args) => connection(repo.assignable, args, actorNode),
};
