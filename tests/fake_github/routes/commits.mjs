import { findCommit, readCommit, readCommits, readDiff } from "../git-objects.mjs";
import { apiUrl, changedFiles, commitShape, loginOf, webUrl } from "../git-shapes.mjs";
import { paged } from "../paging.mjs";
import { pullsOf } from "../pull-model.mjs";
import { briefPullShape } from "../pull-shapes.mjs";
import { failure, json, notFound, text } from "../reply.mjs";
import { missingFrom } from "./read-git.mjs";

const FILES_PER_PAGE = 300;

function getCommit(call) {
  const { repo, params, request } = call;
  const sha = findCommit(repo.git, params.ref);
  if (!sha) return missingFrom(repo, failure(422, `No commit found for SHA: ${params.ref}`));
  const accepts = (type) => request.headers.accept?.endsWith(`.${type}`);
  if (accepts("sha")) return text(200, sha);
  const commit = readCommit(repo.git, sha);
  if (accepts("diff")) return text(200, readDiff(repo.git, commit.parents[0], sha));

  const files = changedFiles(call, commit.parents[0], sha);
  const sum = (name) => files.reduce((total, file) => total + file[name], 0);
  const stats = { additions: sum("additions"), deletions: sum("deletions"), total: sum("changes") };
  const paging = { per_page: FILES_PER_PAGE, ...params };
  const { data, headers } = paged({ ...call, params: paging }, files, (file) => file);
  return json(200, { ...commitShape(call, commit), stats, files: data }, headers);
}

function listCommits(call) {
  const { repo, params } = call;
  const start = findCommit(repo.git, params.sha ?? "HEAD");
  if (!start) return missingFrom(repo);
  const time = ({ committer }) => Date.parse(committer.date);
  const commits = readCommits(repo.git, [start, "--", ...(params.path ? [params.path] : [])])
    .filter(({ author }) => [undefined, author.email, loginOf(author)].includes(params.author))
    .filter((commit) => !params.since || time(commit) >= Date.parse(params.since))
    .filter((commit) => !params.until || time(commit) <= Date.parse(params.until));
  return paged(call, commits, (commit) => commitShape(call, commit));
}

function compare(call) {
  const { git } = call.repo;
  const [base, head] = [call.params.base, call.params.head].map((name) => findCommit(git, name));
  if (!base || !head) return notFound();
  const ahead = readCommits(git, ["--reverse", `${base}..${head}`]);
  const behind_by = Number(git.run(["rev-list", "--count", `${head}..${base}`]));
  const statuses = ahead.length > 0 ? ["ahead", "diverged"] : ["identical", "behind"];
  const shaped = (sha) => commitShape(call, readCommit(git, sha));
  const page = webUrl(call, `compare/${base}...${head}`);
  return json(200, {
    url: apiUrl(call, `compare/${base}...${head}`),
    ...{
      html_url: page,
      permalink_url: page,
      diff_url: `${page}.diff`,
      patch_url: `${page}.patch`,
    },
    base_commit: shaped(base),
    merge_base_commit: shaped(git.run(["merge-base", base, head])),
    status: statuses[Math.sign(behind_by)],
    ...{ ahead_by: ahead.length, behind_by, total_commits: ahead.length },
    commits: paged(call, ahead, (commit) => commitShape(call, commit)).data,
    files: changedFiles(call, git.run(["merge-base", base, head]), head),
  });
}

function listBranchesAt(call) {
  const { repo, params } = call;
  const sha = findCommit(repo.git, params.commit_sha);
  if (!sha) return failure(422, `No commit found for SHA: ${params.commit_sha}`);
  const names = repo.git.run(["branch", "--format=%(refname:lstrip=2)", "--points-at", sha]);
  const commit = { sha, url: apiUrl(call, `commits/${sha}`) };
  const branches = names.split("\n").filter(Boolean);
  return json(
    200,
    branches.map((name) => ({ name, commit, protected: false })),
  );
}

/** Those that are open or merged. */
function listPullsWith(call) {
  const sha = findCommit(call.repo.git, call.params.commit_sha);
  const pulls = pullsOf(call.repo)
    .filter((pull) => pull.merge || pull.issue.state === "open")
    .filter((pull) => pull.compare().commits.some((commit) => commit.sha === sha));
  return paged(call, pulls, (pull) => briefPullShape(call, pull));
}

export const rest = {
  "repos/compare-commits": compare,
  "repos/get-commit": getCommit,
  "repos/list-branches-for-head-commit": listBranchesAt,
  "repos/list-commits": listCommits,
  "repos/list-pull-requests-associated-with-commit": listPullsWith,
};
