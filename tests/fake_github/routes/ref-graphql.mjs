// Refs in GraphQL. The REST handlers carry out the mutations.
import { findObject } from "../git-objects.mjs";
import { asMutation, graphqlError } from "../reply.mjs";
import { findRepository } from "./repos.mjs";
import { rest } from "./write-git.mjs";

function refNode(repo, fullName) {
  const object = findObject(repo.git, fullName);
  if (!object) return null;
  const [, prefix, name] = /^(refs\/[^/]+\/)(.+)$/.exec(fullName);
  return {
    ...{ __typename: "Ref", id: `REF_${repo.id}_${fullName}`, prefix, name, repository: repo },
    target: { __typename: object.type === "tag" ? "Tag" : "Commit", oid: object.sha },
  };
}

function findRef(nodeId, context) {
  const [, repoId, fullName] = /^REF_(\d+)_(refs\/.+)$/.exec(nodeId) ?? [];
  const ref = refNode(findRepository(`R_${repoId}`, context), fullName);
  if (!ref) throw graphqlError("NOT_FOUND", `No ref has the id ${nodeId}.`);
  return ref;
}

function change(operation, { repository: repo, prefix, name }, body, context) {
  const params = { ref: `${prefix}${name}`.slice("refs/".length) };
  asMutation(rest[operation]({ ...context, repo, params, body }));
  return { clientMutationId: null };
}

export const nodesByPrefix = { REF: findRef };

export const graphql = {
  updateRef: ({ input: { refId, oid: sha, force } }, context) =>
    change("git/update-ref", findRef(refId, context), { sha, force }, context),
  deleteRef: ({ input }, context) =>
    change("git/delete-ref", findRef(input.refId, context), undefined, context),
};

export const repositoryFields = {
  ref: (repo, { qualifiedName: name }) =>
    refNode(repo, name.startsWith("refs/") ? name : `refs/heads/${name}`),
};
