import { sameName } from "../model.mjs";
import { paged } from "../paging.mjs";
import { failure, json, notFound } from "../reply.mjs";
import { userShape } from "../shapes.mjs";

export function addCollaborator(repo, login, { role = "write", isOutside = false } = {}) {
  (repo.collaborators ??= []).push({ login, role, isOutside });
}

const peopleOf = (repo) => [{ login: repo.owner, role: "admin" }, ...(repo.collaborators ?? [])];

function getPermission({ repo, caller, params, origin }) {
  if (!caller.canPush(repo)) {
    return failure(403, "Must have push access to view collaborator permission.");
  }
  const { role = repo.private ? "none" : "read" } =
    peopleOf(repo).find(({ login }) => sameName(login, params.username)) ?? {};
  const permission = { maintain: "write", triage: "read" }[role] ?? role;
  const user = { ...userShape(origin, params.username), role_name: role };
  return json(200, { permission, role_name: role, user });
}

function listCollaborators(call) {
  const { repo, caller, params, origin } = call;
  if (!caller.canPush(repo)) {
    return failure(403, "Must have push access to view repository collaborators.");
  }
  const people = peopleOf(repo).filter(
    ({ isOutside }) => isOutside || params.affiliation !== "outside",
  );
  return paged(call, people, ({ login, role }) => ({
    ...userShape(origin, login),
    role_name: role,
  }));
}

/** The caller belongs to each account that has a repository which is not somebody else's. */
function getMembership({ model, caller, params, origin }) {
  if (!model.repos.some((repo) => sameName(repo.owner, params.org) && !repo.isForeign)) {
    return notFound();
  }
  const { login, id, node_id, url, avatar_url } = userShape(origin, params.org);
  const links = ["events", "hooks", "issues", "members", "public_members", "repos"];
  return json(200, {
    ...{ url, state: "active", role: "member", organization_url: url },
    user: userShape(origin, caller.login),
    organization: {
      ...{ login, id, node_id, url, avatar_url, description: null },
      ...Object.fromEntries(links.map((name) => [`${name}_url`, `${url}/${name}`])),
    },
  });
}

export const rest = {
  "orgs/get-membership-for-authenticated-user": getMembership,
  "repos/list-collaborators": listCollaborators,
  "repos/get-collaborator-permission-level": getPermission,
};
