import { paged } from "../paging.mjs";
import { repoShape } from "../shapes.mjs";

function listWatched(call) {
  const watched = call.model.repos.filter((repo) => repo.isWatched && call.caller.canRead(repo));
  return paged(call, watched, (repo) => repoShape(call.origin, repo, call.caller));
}

export const rest = { "activity/list-watched-repos-for-authenticated-user": listWatched };
