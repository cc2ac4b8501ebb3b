import { connection } from "../paging.mjs";
import { nextId } from "../pull-model.mjs";
import { graphqlError } from "../reply.mjs";

const TIME = "2026-01-01T00:00:00Z";

const discussionsOf = (repo) => (repo.discussions ??= []);
const categoryNode = (name) => ({ id: `DIC_${Buffer.from(name).toString("hex")}`, name });
const actorNode = (login) => login && { __typename: "User", login };

/** A category exists if a discussion is in it. Only "Q&A" takes answers. */
export function addDiscussion(repo, fields = {}) {
  const number = discussionsOf(repo).length + 1;
  const defaults = { title: `Topic ${number}`, body: "", author: "reporter", category: "Q&A" };
  repo.discussions.push({
    id: `D_${nextId()}`,
    repo,
    number,
    comments: [],
    ...defaults,
    ...fields,
  });
  return repo.discussions.at(-1);
}

/** With `replyTo`, it is a reply to that comment. */
export function addRemark(
  discussion,
  { author = "maintainer", body = "A comment.", replyTo } = {},
) {
  const id = `DC_${nextId()}`;
  discussion.comments.push({ id, discussion, author, body, replyTo, updatedAt: TIME });
  return discussion.comments.at(-1);
}

const urlOf = ({ repo, number }, { origin }) => `${origin}/${repo.fullName}/discussions/${number}`;

function commentsUnder(discussion, parent, args, context) {
  const comments = discussion.comments.filter(({ replyTo }) => replyTo === parent);
  return connection(comments, args, (comment) => commentNode(comment, context));
}

function commentNode(comment, context) {
  const { id, discussion, author, body, replyTo, updatedAt } = comment;
  return {
    ...{ __typename: "DiscussionComment", id, body, updatedAt, author: actorNode(author) },
    url: `${urlOf(discussion, context)}#discussioncomment-${id}`,
    isAnswer: discussion.answer === comment,
    viewerDidAuthor: author === context.caller.login,
    replyTo: replyTo && { id: replyTo.id },
    replies: (args) => commentsUnder(discussion, comment, args, context),
    discussion: () => discussionNode(discussion, context),
  };
}

function discussionNode(discussion, context) {
  const { id, repo, number, title, body, author, category, answer } = discussion;
  return {
    ...{ id, number, title, body, closed: false, createdAt: TIME, updatedAt: TIME },
    ...{ url: urlOf(discussion, context), author: actorNode(author), repository: repo },
    category: categoryNode(category),
    isAnswered: category === "Q&A" ? answer !== undefined : null,
    answer: answer && { id: answer.id },
    answerChosenAt: answer && TIME,
    comments: (args) => commentsUnder(discussion, undefined, args, context),
  };
}

function found(thing) {
  if (!thing) throw graphqlError("NOT_FOUND", "Could not resolve to a node.");
  return thing;
}

function find(id, { model, caller }) {
  const all = model.repos.filter((repo) => caller.canRead(repo)).flatMap(discussionsOf);
  return found(all.flatMap((each) => [each, ...each.comments]).find((each) => each.id === id));
}

function toChange(id, context) {
  const comment = find(id, context);
  const { caller } = context;
  if (comment.author === caller.login || caller.canPush(comment.discussion.repo)) return comment;
  throw graphqlError("FORBIDDEN", "That takes push access.");
}

const marking =
  (isAnswer) =>
  ({ input }, context) => {
    const comment = toChange(input.id, context);
    const { discussion } = comment;
    if (discussion.category !== "Q&A") throw graphqlError("UNPROCESSABLE", "It takes no answers.");
    discussion.answer = isAnswer ? comment : undefined;
    return { discussion: discussionNode(discussion, context) };
  };

export const nodesByPrefix = { DC: (id, context) => commentNode(find(id, context), context) };

export const graphql = {
  addDiscussionComment({ input: { discussionId, body, replyToId } }, context) {
    const replyTo = replyToId && find(replyToId, context);
    if (replyTo?.replyTo) throw graphqlError("UNPROCESSABLE", "A reply takes no replies.");
    const author = context.caller.login;
    const comment = addRemark(find(discussionId, context), { author, body, replyTo });
    return { comment: commentNode(comment, context) };
  },

  updateDiscussionComment({ input: { commentId, body } }, context) {
    return { comment: commentNode(Object.assign(toChange(commentId, context), { body }), context) };
  },

  deleteDiscussionComment({ input }, context) {
    const comment = toChange(input.id, context);
    const { comments } = comment.discussion;
    comments.splice(comments.indexOf(comment), 1);
    return { comment: commentNode(comment, context) };
  },

  markDiscussionCommentAsAnswer: marking(true),
  unmarkDiscussionCommentAsAnswer: marking(false),
};

export const repositoryFields = {
  discussion: (repo, { number }, context) =>
    discussionNode(found(discussionsOf(repo)[number - 1]), context),

  discussions(repo, args, context) {
    const isWanted = ({ category }) =>
      !args.categoryId || args.categoryId === categoryNode(category).id;
    const discussions = discussionsOf(repo).filter(isWanted);
    if (args.orderBy.direction === "DESC") discussions.reverse();
    return connection(discussions, args, (each) => discussionNode(each, context));
  },

  discussionCategories(repo, args) {
    const names = new Set(discussionsOf(repo).map(({ category }) => category));
    return connection([...names], args, categoryNode);
  },
};
