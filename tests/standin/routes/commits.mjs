import { findCommit, readCommit, readCommits, readDiff } from "../git-objects.mjs";
import { changedFiles, commitShape, loginOf } from "../git-shapes.mjs";
import { paged } from "../paging.mjs";
import { failure, json, text } from "../reply.mjs";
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

export const rest = { "repos/get-commit": getCommit, "repos/list-commits": listCommits };
