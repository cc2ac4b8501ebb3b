// Listing, opening and editing pull requests in GraphQL, as gh does.
import { connection } from "../paging.mjs";
import { findPull, pullsOf } from "../pull-model.mjs";
import { asMutation } from "../reply.mjs";
import { assignableLogins, edit } from "./issue-graphql.mjs";
import { rest } from "./pulls.mjs";
import { findRepository } from "./repos.mjs";
import { findEditable, pullNode } from "./reviews.mjs";

function update(id, body, context) {
  const { pull } = findEditable(id, context, "PR");
  const call = { ...context, repo: pull.repo, params: { pull_number: pull.number }, body };
  asMutation(rest["pulls/update"](call));
  return pull;
}

const settingState =
  (state) =>
  ({ input }, context) => ({
    pullRequest: pullNode(update(input.pullRequestId, { state }, context), context),
  });

export const graphql = {
  closePullRequest: settingState("closed"),
  reopenPullRequest: settingState("open"),

  createPullRequest({ input }, context) {
    const repo = findRepository(input.repositoryId, context);
    const { title, draft, baseRefName: base, headRefName: head } = input;
    const body = { title, draft, base, head, body: input.body };
    const { number } = asMutation(rest["pulls/create"]({ ...context, repo, body }));
    return { pullRequest: pullNode(findPull(repo, number), context) };
  },

  requestReviews({ input }, context) {
    const { pull } = findEditable(input.pullRequestId, context, "PR");
    const logins = assignableLogins(pull.repo, input.userIds);
    pull.reviewers = [...new Set([...(input.union ? pull.reviewers : []), ...logins])];
    return { clientMutationId: null };
  },

  updatePullRequest({ input }, context) {
    const pull = update(input.pullRequestId, { base: input.baseRefName ?? undefined }, context);
    edit(pull.issue, input, context);
    return { clientMutationId: null, pullRequest: pullNode(pull, context) };
  },
};

export const repositoryFields = {
  pullRequests(repo, { states, headRefName, baseRefName, orderBy, ...paging }, context) {
    const nodes = pullsOf(repo)
      .filter(({ head, base }) => head === (headRefName ?? head) && base === (baseRefName ?? base))
      .map((pull) => pullNode(pull, context))
      .filter(({ state }) => states?.includes(state) ?? true);
    return connection(orderBy?.direction === "DESC" ? nodes.reverse() : nodes, paging);
  },
};
