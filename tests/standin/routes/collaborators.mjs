import { paged } from "../paging.mjs";
import { failure } from "../reply.mjs";
import { userShape } from "../shapes.mjs";

export function addCollaborator(repo, login, { role = "write", isOutside = false } = {}) {
  (repo.collaborators ??= []).push({ login, role, isOutside });
}

function listCollaborators(call) {
  const { repo, caller, params, origin } = call;
  if (!caller.canPush(repo)) {
    return failure(403, "Must have push access to view repository collaborators.");
  }
  const people = [{ login: repo.owner, role: "admin" }, ...(repo.collaborators ?? [])].filter(
    ({ isOutside }) => isOutside || params.affiliation !== "outside",
  );
  return paged(call, people, ({ login, role }) => ({
    ...userShape(origin, login),
    role_name: role,
  }));
}

export const rest = { "repos/list-collaborators": listCollaborators };
