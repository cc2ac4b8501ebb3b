import { graphqlError, json } from "../reply.mjs";
import { repoShape } from "../shapes.mjs";

export const ownerNode = (login) => ({
  ...{ __typename: "Organization", id: `O_${login}`, login },
  repository: ({ name }, context) => graphql.repository({ owner: login, name }, context),
});

export const cloneTokenOf = (repo) => `CLONE${repo.id}`;

export function findRepository(nodeId, { model, caller }) {
  const repo = model.repos.find((each) => `R_${each.id}` === nodeId && caller.canRead(each));
  if (!repo) throw graphqlError("NOT_FOUND", `No repository has the id ${nodeId}.`);
  return repo;
}

export const nodesByPrefix = { R: findRepository };

export const rest = {
  "repos/get": ({ origin, repo, caller }) =>
    json(200, {
      ...repoShape(origin, repo, caller),
      ...(repo.private && { temp_clone_token: cloneTokenOf(repo) }),
      ...(repo.parent && {
        fork: true,
        parent: { ...repoShape(origin, repo.parent, caller), has_downloads: true },
      }),
    }),
};

export const graphql = {
  repository({ owner, name }, { model, caller }) {
    const repo = model.findRepo(`${owner}/${name}`);
    if (!repo || !caller.canRead(repo)) {
      throw graphqlError("NOT_FOUND", `No repository is named ${owner}/${name}.`);
    }
    return repo;
  },
};

export const repositoryFields = {
  id: (repo) => `R_${repo.id}`,
  databaseId: (repo) => repo.id % 2 ** 31, // It has to fit GraphQL's Int.
  url: (repo, _, { origin }) => `${origin}/${repo.fullName}`,
  sshUrl: (repo, _, { origin }) => `git@${new URL(origin).hostname}:${repo.fullName}.git`,
  tempCloneToken: (repo) => (repo.private ? cloneTokenOf(repo) : ""),
  nameWithOwner: (repo) => repo.fullName,
  isPrivate: (repo) => repo.private,
  owner: ({ owner }) => ownerNode(owner),
  parent: (repo) => repo.parent,
  description: (repo) => repo.description,
  defaultBranchRef: (repo) => ({ name: repo.git.defaultBranch }),
  viewerPermission: (repo, _, { caller }) => (caller.canPush(repo) ? "WRITE" : "READ"),
  hasIssuesEnabled: (repo) => repo.hasIssues,
  hasWikiEnabled: () => false,
  mergeCommitAllowed: () => true,
  rebaseMergeAllowed: () => true,
  squashMergeAllowed: () => true,
};
