// Edits of comments, and the mutations for reactions, stars and labels.
import { asMutation, graphqlError, json } from "../reply.mjs";
import { commentShape } from "../shapes.mjs";
import { minimizable } from "./hiding.mjs";
import { nodesByPrefix as issueNodes } from "./issue-graphql.mjs";
import { onComment } from "./issues.mjs";
import { rest as labelRoutes } from "./labels.mjs";
import { findRepository } from "./repos.mjs";
import { stargazersOf } from "./stars.mjs";

const DONE = { clientMutationId: null };
const THUMBS = { THUMBS_UP: "+1", THUMBS_DOWN: "-1" };

function findComment(nodeId, { model, caller }) {
  for (const issue of model.issuesFor(caller)) {
    const comment = issue.comments.find(({ id }) => `IC_${id}` === nodeId);
    if (comment) return { issue, comment };
  }
  throw graphqlError("NOT_FOUND", `No comment has the id ${nodeId}.`);
}

const changeStar =
  (change) =>
  ({ input }, context) => {
    stargazersOf(findRepository(input.starrableId, context))[change](context.caller.login);
    return DONE;
  };

function changeLabel(operation, id, body, context) {
  const { repository: repo, name } = issueNodes.LA(id, context);
  asMutation(labelRoutes[operation]({ ...context, repo, params: { name }, body }));
  return DONE;
}

export const nodesByPrefix = {
  IC(id, context) {
    const { issue, comment } = findComment(id, context);
    return {
      ...{ __typename: "IssueComment", id, repository: issue.home },
      ...{ fullDatabaseId: String(comment.id), body: comment.body },
      ...minimizable(comment),
    };
  },
};

export const rest = {
  "issues/update-comment": onComment(({ origin, repo, body: { body } }, issue, comment) =>
    json(200, commentShape(origin, repo, issue, Object.assign(comment, { body }))),
  ),
};

export const graphql = {
  updateIssueComment({ input }, context) {
    findComment(input.id, context).comment.body = input.body;
    return DONE;
  },

  addReaction({ input }, context) {
    const { repository, number } = issueNodes.I(input.subjectId, context);
    const issue = repository.issue(number);
    const content = THUMBS[input.content] ?? input.content.toLowerCase();
    const author = context.caller.login;
    if (!issue.reactions.some((each) => each.content === content && each.author === author)) {
      issue.addReaction(issue, { content, author });
    }
    return DONE;
  },

  addStar: changeStar("add"),
  removeStar: changeStar("delete"),

  createLabel({ input: { repositoryId, ...body } }, context) {
    const repo = findRepository(repositoryId, context);
    asMutation(labelRoutes["issues/create-label"]({ ...context, repo, body }));
    return DONE;
  },
  updateLabel: ({ input: { id, name, ...rest } }, context) =>
    changeLabel("issues/update-label", id, { new_name: name, ...rest }, context),
  deleteLabel: ({ input }, context) => changeLabel("issues/delete-label", input.id, {}, context),
};
