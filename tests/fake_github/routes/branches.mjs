import { readCommits } from "../git-objects.mjs";
import { apiUrl, commitShape, webUrl } from "../git-shapes.mjs";
import { paged } from "../paging.mjs";
import { json, notFound } from "../reply.mjs";

function listBranches(call) {
  const { origin, repo } = call;
  const format = "--format=%(refname:lstrip=2) %(objectname)";
  const rows = repo.git.run(["for-each-ref", format, "refs/heads"]).split("\n").filter(Boolean);
  return paged(call, rows, (row) => {
    const [name, sha] = row.split(" ");
    const url = `${origin}/api/v3/repos/${repo.fullName}/commits/${sha}`;
    return { name, commit: { sha, url }, protected: false };
  });
}

/** A test protects a branch with `repo.protectedBranches`. */
function getBranch(call) {
  const { git, protectedBranches = [] } = call.repo;
  const name = call.params.branch;
  const sha = git.head(name);
  if (!sha) return notFound();
  const url = apiUrl(call, `branches/${name}`);
  return json(200, {
    name,
    commit: commitShape(call, readCommits(git, ["-1", sha])[0]),
    protected: protectedBranches.includes(name),
    ...{ protection: {}, protection_url: `${url}/protection` },
    _links: { self: url, html: webUrl(call, `tree/${name}`) },
  });
}

export const rest = { "repos/list-branches": listBranches, "repos/get-branch": getBranch };
