import { paged } from "../paging.mjs";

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

export const rest = { "repos/list-branches": listBranches };
