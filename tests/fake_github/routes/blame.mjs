import { findCommit, findObject, readCommit } from "../git-objects.mjs";
import { loginOf } from "../git-shapes.mjs";

function commitNode({ git }, sha, origin) {
  const { message, author, committer } = readCommit(git, sha);
  const login = loginOf(author);
  const user = login && { login, url: `${origin}/${login}` };
  return { oid: sha, message, committedDate: committer.date, author: { ...author, user } };
}

function blame(repo, sha, path, origin) {
  if (!findObject(repo.git, `${sha}:${path}`)) return { ranges: [] };
  const groups = repo.git.run(["blame", "--porcelain", sha, "--", path]);
  const ranges = [...groups.matchAll(/^([0-9a-f]{40}) \d+ (\d+) (\d+)$/gm)].map(
    ([, id, first, count]) => ({
      ...{ startingLine: Number(first), endingLine: Number(first) + Number(count) - 1, age: 1 },
      commit: commitNode(repo, id, origin),
    }),
  );
  return { ranges };
}

export const repositoryFields = {
  object(repo, { expression }, { origin }) {
    const type = findObject(repo.git, expression)?.type;
    const sha = findCommit(repo.git, expression);
    if (!sha) return type ? { __typename: type === "tree" ? "Tree" : "Blob" } : null;
    const commit = { __typename: "Commit", blame: ({ path }) => blame(repo, sha, path, origin) };
    return type === "tag" ? { __typename: "Tag", target: commit } : commit;
  },
};
