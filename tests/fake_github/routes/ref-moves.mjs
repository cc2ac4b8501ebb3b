// Further ways to move a ref: atomically, by GraphQL, and by deleting a file.
import { findObject, readCommit, readTree } from "../git-objects.mjs";
import { gitCommitShape } from "../git-shapes.mjs";
import { asMutation, failure, graphqlError, json, notFound } from "../reply.mjs";
import { findRepository } from "./repos.mjs";
import { rest as gitRoutes } from "./write-git.mjs";

const refuse = (message) => graphqlError("UNPROCESSABLE", message);
const exists = (id) => Boolean(id) && !/^0+$/.test(id);

function checkUpdate(repo, { name, afterOid, force }) {
  if (repo.protectedBranches?.includes(name.replace("refs/heads/", ""))) {
    throw refuse(`Protected branch update failed for ${name}.`);
  }
  const moves = exists(afterOid) && findObject(repo.git, name);
  if (moves && !force && repo.git.run(["rev-list", `${afterOid}..${name}`])) {
    throw refuse("Update is not a fast forward");
  }
}

export const graphql = {
  updateRefs({ input: { repositoryId, refUpdates } }, context) {
    const repo = findRepository(repositoryId, context);
    if (!context.caller.canPush(repo)) throw graphqlError("FORBIDDEN", "That takes push access.");
    for (const update of refUpdates) checkUpdate(repo, update);
    const command = ({ name, afterOid, beforeOid }) =>
      `${["update", name, afterOid, beforeOid].filter(Boolean).join(" ")}\n`;
    try {
      repo.git.run(["update-ref", "--stdin"], refUpdates.map(command).join(""));
    } catch {
      throw refuse("A ref is not at its expected value.");
    }
    return { clientMutationId: null };
  },

  createRef({ input: { repositoryId, name: ref, oid: sha } }, context) {
    const repo = findRepository(repositoryId, context);
    asMutation(gitRoutes["git/create-ref"]({ ...context, repo, body: { ref, sha } }));
    return { clientMutationId: null };
  },

  createCommitOnBranch({ input: { branch, expectedHeadOid, message, fileChanges } }, { model }) {
    const { git } = model.findRepo(branch.repositoryNameWithOwner);
    if (git.head(branch.branchName) !== expectedHeadOid) throw refuse("The branch has moved.");
    const files = Object.fromEntries([
      ...fileChanges.additions.map(({ path, contents }) => [path, Buffer.from(contents, "base64")]),
      ...fileChanges.deletions.map(({ path }) => [path, null]),
    ]);
    git.commit(files, { branch: branch.branchName, message: message.headline });
    return { clientMutationId: null };
  },
};

export const rest = {
  "repos/delete-file"(call) {
    const { git } = call.repo;
    const { path } = call.params;
    const { branch = git.defaultBranch, message, sha } = call.body;
    const file = git.head(branch) && readTree(git, git.head(branch), { path })[0];
    if (!file || !call.caller.canPush(call.repo)) return notFound();
    if (file.sha !== sha) return failure(409, `${path} does not match ${sha}`);
    const commit = readCommit(git, git.commit({ [path]: null }, { branch, message }));
    return json(200, { content: null, commit: gitCommitShape(call, commit) });
  },
};
