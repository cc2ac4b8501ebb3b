import { searched } from "../paging.mjs";
import { failure, json } from "../reply.mjs";
import { userShape } from "../shapes.mjs";
import { actorNode } from "./issue-graphql.mjs";

function getAuthenticated({ origin, caller }) {
  if (caller.isAnonymous) return failure(401, "Requires authentication");
  const time = "2026-01-01T00:00:00Z";
  return json(200, {
    ...userShape(origin, caller.login),
    ...{ name: null, company: null, blog: "", location: null, email: null, hireable: null },
    ...{ bio: "Works on widgets.", public_repos: 2, public_gists: 0, followers: 0, following: 1 },
    ...{ created_at: time, updated_at: time, user_view_type: "public" },
  });
}

/** The users are whoever owns a repository. Those with teams are organisations too. */
function searchUsers(call) {
  const terms = call.params.q.split(" ");
  const words = terms.filter((term) => !term.includes(":"));
  const isWanted = (repo) => !terms.includes("type:org") || repo.organization.teams.length > 0;
  const logins = [...new Set(call.model.repos.filter(isWanted).map((repo) => repo.owner))].filter(
    (login) => words.every((word) => login.includes(word)),
  );
  return searched(call, logins, (login) => userShape(call.origin, login));
}

export const rest = {
  "users/get-authenticated": getAuthenticated,
  "search/users": searchUsers,
};

export const graphql = {
  viewer: (_, { caller }) => actorNode(caller.login),
};
