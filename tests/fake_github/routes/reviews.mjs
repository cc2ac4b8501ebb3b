import { connection, paged } from "../paging.mjs";
import { findPull, nextId, pullsOf } from "../pull-model.mjs";
import { commentPage, pullNodeId, reviewCommentShape, reviewShape } from "../pull-shapes.mjs";
import { asMutation, failure, graphqlError, json, noContent, notFound } from "../reply.mjs";
import { userShape } from "../shapes.mjs";
import { minimizable } from "./hiding.mjs";
import { actorNode, issueNode } from "./issue-graphql.mjs";
import { deleteReaction, isAskedFor } from "./issue-writes.mjs";
import { mayEdit, onPull } from "./pulls.mjs";
import { ownerNode } from "./repos.mjs";

const STATES = { APPROVE: "APPROVED", REQUEST_CHANGES: "CHANGES_REQUESTED", COMMENT: "COMMENTED" };

/** Why GitHub would not take a review, if there is a reason. */
function objection(pull, caller, { event, body, hasThreads = false }) {
  if (!event) return undefined;
  if (event !== "COMMENT" && caller.login === pull.issue.author) {
    return `Can not ${event === "APPROVE" ? "approve" : "request changes on"} your own pull request`;
  }
  return event === "APPROVE" || body || hasThreads ? undefined : "The review needs a comment";
}

function createReview(call, pull) {
  const { caller } = call;
  const { event, body, commit_id: commit, comments } = call.body ?? {};
  if (comments) throw new Error("the stand-in does not model comments");
  const problem =
    objection(pull, caller, { event, body }) ??
    (pull.reviewsFor(caller).some(({ state }) => state === "PENDING")
      ? "User can only have one pending review per pull request"
      : undefined);
  if (problem) return failure(422, "Unprocessable Entity", { errors: [problem] });
  if (commit && !pull.compare().commits.some(({ sha }) => sha === commit)) {
    return failure(422, "The commitOID is not part of the pull request");
  }
  const state = STATES[event] ?? "PENDING";
  const review = pull.addReview({ author: caller.login, state, body, commit });
  return json(200, reviewShape(call, pull, review));
}

function getReview(call, pull) {
  const review = pull.reviewsFor(call.caller).find(({ id }) => id === call.params.review_id);
  return review ? json(200, reviewShape(call, pull, review)) : notFound();
}

function onComment(handler) {
  return (call) => {
    for (const pull of pullsOf(call.repo)) {
      for (const thread of pull.threadsFor(call.caller)) {
        const comment = thread.comments.find(({ id }) => id === call.params.comment_id);
        if (comment) return handler(call, { pull, thread, comment });
      }
    }
    return notFound();
  };
}

function reply(call, { pull, thread, comment: first }) {
  if (pull.number !== call.params.pull_number) return notFound();
  if (first !== thread.comments[0]) return failure(422, "Replies to replies are not supported");
  const comment = pull.addComment(thread, { body: call.body.body, author: call.caller.login });
  return json(201, reviewCommentShape(call, { pull, thread, comment }));
}

function reactionShape({ origin }, pull, { id, login, content }) {
  const [user, created_at] = [userShape(origin, login), pull.issue.updatedAt];
  return { id, node_id: `REA_${id}`, user, content, created_at };
}

function react(call, { pull, comment }) {
  const [{ login }, { content }] = [call.caller, call.body];
  const known = comment.reactions.find((each) => each.login === login && each.content === content);
  if (!known) comment.reactions.push({ id: nextId(), login, content });
  return json(known ? 200 : 201, reactionShape(call, pull, known ?? comment.reactions.at(-1)));
}

function listReactions(call, { pull, comment }) {
  const reactions = comment.reactions.filter(isAskedFor(call));
  return paged(call, reactions, (reaction) => reactionShape(call, pull, reaction));
}

/** A thread goes with its last comment. */
function deleteComment({ pull, thread, comment }) {
  thread.comments = thread.comments.filter((each) => each !== comment);
  pull.threads = pull.threads.filter(({ comments }) => comments.length > 0);
  return noContent();
}

export const rest = {
  "pulls/create-reply-for-review-comment": onComment(reply),
  "pulls/create-review": onPull(createReview),
  "pulls/delete-review-comment": onComment((_, found) => deleteComment(found)),
  "pulls/get-review": onPull(getReview),
  "pulls/get-review-comment": onComment((call, found) =>
    json(200, reviewCommentShape(call, found)),
  ),
  "pulls/list-reviews": onPull((call, pull) =>
    paged(call, pull.reviewsFor(call.caller), (review) => reviewShape(call, pull, review)),
  ),
  "reactions/create-for-pull-request-review-comment": onComment(react),
  "reactions/delete-for-pull-request-comment": onComment((call, { comment }) =>
    deleteReaction(call, comment),
  ),
  "reactions/list-for-pull-request-review-comment": onComment(listReactions),
};

function reviewNode(pull, review, { caller }) {
  return {
    ...{ __typename: "PullRequestReview", id: `PRR_${review.id}` },
    ...{ state: review.state, body: review.body, viewerDidAuthor: review.author === caller.login },
    ...{ author: actorNode(review.author), authorAssociation: "NONE", reactionGroups: [] },
    ...{ submittedAt: pull.issue.updatedAt, commit: { oid: review.commit }, repository: pull.repo },
    ...minimizable(review),
    comments: { totalCount: pull.threads.filter((thread) => thread.review === review).length },
  };
}

function threadNode(pull, thread, context) {
  const { path, line = null } = thread.place;
  const commentNode = (comment) => ({
    id: `PRRC_${comment.id}`,
    ...{ fullDatabaseId: String(comment.id), body: comment.body, path, line },
    author: comment.author && { __typename: "User", login: comment.author },
    ...{ createdAt: pull.issue.updatedAt, updatedAt: pull.issue.updatedAt },
    url: commentPage(context.origin, pull, comment),
  });
  return {
    ...{ __typename: "PullRequestReviewThread", id: `PRRT_${thread.id}` },
    ...{ isResolved: thread.isResolved, isCollapsed: thread.isResolved },
    isOutdated: () => !pull.shows(thread.place),
    pullRequest: () => pullNode(pull, context),
    repository: pull.repo,
    comments: (paging) => connection(thread.comments, paging, commentNode),
  };
}

export function pullNode(pull, context) {
  const { caller } = context;
  const total = (key) => () => pull.compare().files.reduce((sum, file) => sum + file[key], 0);
  const requestNode = (login) => ({ requestedReviewer: actorNode(login) });
  return {
    ...issueNode(pull.issue, context),
    ...{ isDraft: pull.draft, maintainerCanModify: pull.maintainerCanModify },
    ...{ headRepository: pull.headRepo, isCrossRepository: pull.headRepo !== pull.repo },
    ...{ additions: total("additions"), deletions: total("deletions"), autoMergeRequest: null },
    mergeable: () => (pull.compare().tree ? "MERGEABLE" : "CONFLICTING"),
    reviewRequests: (paging) => connection(pull.reviewers, paging, requestNode),
    ...{ __typename: "PullRequest", id: pullNodeId(pull), number: pull.number },
    state: pull.merge ? "MERGED" : pull.issue.state.toUpperCase(),
    ...{ baseRefName: pull.base, headRefName: pull.head, headRefOid: () => pull.compare().head },
    ...{ isInMergeQueue: false, isMergeQueueEnabled: false },
    headRepositoryOwner: ownerNode(pull.headRepo.owner),
    mergeStateStatus: () => pull.mergeableState.toUpperCase(),
    commits: ({ last }) => ({
      totalCount: pull.compare().commits.length,
      nodes: pull
        .compare()
        .commits.slice(-last)
        .map(({ sha }) => ({ commit: { oid: sha, statusCheckRollup: null } })),
    }),
    reviews({ states, ...paging }) {
      const reviews = pull
        .reviewsFor(caller)
        .filter(({ state }) => states?.includes(state) ?? true);
      return connection(reviews, paging, (review) => reviewNode(pull, review, context));
    },
    reviewThreads: (paging) =>
      connection(pull.threadsFor(caller), paging, (thread) => threadNode(pull, thread, context)),
  };
}

/** What has that node id and is of one of the `kinds`: `{pull, review, thread, comment}`. */
function findNode(id, { model, caller }, kinds) {
  const nodes = model.repos
    .filter((repo) => caller.canRead(repo))
    .flatMap(pullsOf)
    .flatMap((pull) => [
      [pullNodeId(pull), { pull }],
      ...pull.reviewsFor(caller).map((review) => [`PRR_${review.id}`, { pull, review }]),
      ...pull.threadsFor(caller).map((thread) => [`PRRT_${thread.id}`, { pull, thread }]),
      ...pull
        .threadsFor(caller)
        .flatMap((thread) =>
          thread.comments.map((comment) => [`PRRC_${comment.id}`, { pull, thread, comment }]),
        ),
    ]);
  const found = kinds.includes(id.split("_")[0]) && new Map(nodes).get(id);
  if (found) return found;
  throw graphqlError("NOT_FOUND", `Could not resolve to a node with the global id of '${id}'`);
}

function findPending(input, context) {
  const found = findNode(input.pullRequestReviewId, context, ["PRR"]);
  if (found.review.state === "PENDING") return found;
  throw graphqlError("UNPROCESSABLE", "The review is not pending.");
}

export function findEditable(id, context, kind) {
  const found = findNode(id, context, [kind]);
  if (mayEdit(context.caller, found.pull)) return found;
  throw graphqlError("FORBIDDEN", `${context.caller.login} does not have the correct permissions`);
}

function setDraft(draft) {
  return ({ input }, context) => {
    const { pull } = findEditable(input.pullRequestId, context, "PR");
    if (pull.issue.state !== "open") throw graphqlError("UNPROCESSABLE", "It is closed.");
    pull.draft = draft;
    return { pullRequest: pullNode(pull, context) };
  };
}

function setResolved(isResolved) {
  return ({ input }, context) => {
    const { pull, thread } = findEditable(input.threadId, context, "PRRT");
    thread.isResolved = isResolved;
    thread.resolutionReason = input.resolutionReason;
    return { thread: threadNode(pull, thread, context) };
  };
}

const byId = (id, context) => graphql.node({ id }, context);
export const nodesByPrefix = { PR: byId, PRR: byId, PRRT: byId };

export const graphql = {
  convertPullRequestToDraft: setDraft(true),
  markPullRequestReadyForReview: setDraft(false),
  resolveReviewThread: setResolved(true),
  unresolveReviewThread: setResolved(false),

  node({ id }, context) {
    const { pull, review, thread } = findNode(id, context, ["PR", "PRR", "PRRT"]);
    if (review) return reviewNode(pull, review, context);
    return thread ? threadNode(pull, thread, context) : pullNode(pull, context);
  },

  addPullRequestReview({ input: { pullRequestId, event, body } }, context) {
    const { pull } = findNode(pullRequestId, context, ["PR"]);
    asMutation(createReview({ ...context, repo: pull.repo, body: { event, body } }, pull));
    return {
      clientMutationId: null,
      pullRequestReview: reviewNode(pull, pull.reviews.at(-1), context),
    };
  },

  addPullRequestReviewThread({ input: { pullRequestReviewId, ...comment } }, context) {
    const { pull, review } = findPending({ pullRequestReviewId }, context);
    // For a place outside the diff, GitHub gives neither a thread nor an error.
    if (!pull.shows(comment)) return { thread: null };
    return { thread: threadNode(pull, pull.addThread(review, comment), context) };
  },

  submitPullRequestReview({ input }, context) {
    const { pull, review } = findPending(input, context);
    const { event, body = review.body } = input;
    const hasThreads = pull.threads.some((thread) => thread.review === review);
    const problem = objection(pull, context.caller, { event, body, hasThreads });
    if (problem) throw graphqlError("UNPROCESSABLE", problem);
    Object.assign(review, { state: STATES[event], body });
    return { pullRequestReview: reviewNode(pull, review, context) };
  },

  dismissPullRequestReview({ input }, context) {
    const { pull, review } = findEditable(input.pullRequestReviewId, context, "PRR");
    if (!["APPROVED", "CHANGES_REQUESTED"].includes(review.state)) {
      throw graphqlError("UNPROCESSABLE", "Such a review cannot be dismissed.");
    }
    review.state = "DISMISSED";
    return { pullRequestReview: reviewNode(pull, review, context) };
  },

  deletePullRequestReviewComment({ input }, context) {
    deleteComment(findEditable(input.id, context, "PRRC"));
    return { clientMutationId: null };
  },

  deletePullRequestReview({ input }, context) {
    const { pull, review } = findPending(input, context);
    pull.reviews = pull.reviews.filter((each) => each !== review);
    pull.threads = pull.threads.filter((thread) => thread.review !== review);
    return { pullRequestReview: reviewNode(pull, review, context) };
  },
};

export const repositoryFields = {
  pullRequest(repo, { number }, context) {
    const pull = findPull(repo, number);
    if (pull) return pullNode(pull, context);
    throw graphqlError(
      "NOT_FOUND",
      `Could not resolve to a PullRequest with the number ${number}.`,
    );
  },
};
