// Hiding comments and reviews. A hidden one has `hiddenAs`, the classifier that was given.
import { pullsOf } from "../pull-model.mjs";
import { graphqlError } from "../reply.mjs";

/** The fields of GraphQL's Minimizable. GitHub reports `OFF_TOPIC` as `off-topic`. */
export const minimizable = ({ hiddenAs }) => ({
  isMinimized: hiddenAs !== undefined,
  minimizedReason: hiddenAs?.toLowerCase().replaceAll("_", "-") ?? null,
});

function subjectsIn(repo, caller) {
  const pulls = pullsOf(repo);
  const threads = pulls.flatMap((pull) => pull.threadsFor(caller));
  return [
    ["IC", "IssueComment", repo.issues.flatMap(({ comments }) => comments)],
    ["PRRC", "PullRequestReviewComment", threads.flatMap(({ comments }) => comments)],
    ["PRR", "PullRequestReview", pulls.flatMap((pull) => pull.reviewsFor(caller))],
  ].flatMap(([prefix, __typename, subjects]) =>
    subjects.map((subject) => ({ id: `${prefix}_${subject.id}`, __typename, repo, subject })),
  );
}

function find(nodeId, { model, caller }) {
  const found = model.repos
    .filter((repo) => caller.canRead(repo))
    .flatMap((repo) => subjectsIn(repo, caller))
    .find(({ id }) => id === nodeId);
  if (found) return found;
  throw graphqlError("NOT_FOUND", `Could not resolve to a node with the global id of '${nodeId}'`);
}

const nodeOf = ({ id, __typename, repo, subject }) => ({
  ...{ id, __typename, repository: repo },
  ...minimizable(subject),
});

function hide({ subjectId, classifier }, context) {
  const found = find(subjectId, context);
  if (!context.caller.canPush(found.repo)) {
    throw graphqlError("FORBIDDEN", "That takes push access.");
  }
  found.subject.hiddenAs = classifier;
  return nodeOf(found);
}

export const nodesByPrefix = { PRRC: (id, context) => nodeOf(find(id, context)) };

export const graphql = {
  minimizeComment: ({ input }, context) => ({ minimizedComment: hide(input, context) }),
  unminimizeComment: ({ input }, context) => ({ unminimizedComment: hide(input, context) }),
};
