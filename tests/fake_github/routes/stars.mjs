import { paged } from "../paging.mjs";
import { noContent, notFound } from "../reply.mjs";
import { repoShape } from "../shapes.mjs";

/** The logins of those who have starred it. */
export const stargazersOf = (repo) => (repo.stargazers ??= new Set());

function listStarred(call, login) {
  const { model, caller, origin, params } = call;
  const repos = model.repos.filter((repo) => caller.canRead(repo) && stargazersOf(repo).has(login));
  if (params.direction !== "asc") repos.reverse();
  return paged(call, repos, (repo) => repoShape(origin, repo, caller));
}

const changeStar =
  (change) =>
  ({ model, params, caller }) => {
    const repo = model.findRepo(`${params.owner}/${params.repo}`);
    if (!repo || !caller.canRead(repo)) return notFound();
    stargazersOf(repo)[change](caller.login);
    return noContent();
  };

export const rest = {
  "activity/check-repo-is-starred-by-authenticated-user"({ model, params, caller }) {
    const repo = model.findRepo(`${params.owner}/${params.repo}`);
    return repo && stargazersOf(repo).has(caller.login) ? noContent() : notFound();
  },
  "activity/list-repos-starred-by-authenticated-user": (call) =>
    listStarred(call, call.caller.login),
  "activity/list-repos-starred-by-user": (call) => listStarred(call, call.params.username),
  "activity/star-repo-for-authenticated-user": changeStar("add"),
  "activity/unstar-repo-for-authenticated-user": changeStar("delete"),
};
