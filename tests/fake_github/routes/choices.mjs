// What an issue or a pull request can be given: assignees, milestones and reviewing teams.
import { paged } from "../paging.mjs";
import { teamShape } from "../pull-shapes.mjs";
import { notFound } from "../reply.mjs";
import { milestoneShape, userShape } from "../shapes.mjs";

function listMilestones(call) {
  const { origin, repo, params } = call;
  const { state = "open" } = params;
  const shapes = repo.milestones.map((milestone) => milestoneShape(origin, repo, milestone));
  const wanted = shapes.filter((each) => state === "all" || each.state === state);
  return paged(call, wanted, (shape) => shape);
}

/** Every team of the organisation has access to each of its repositories. */
function listTeams(call) {
  const { repo, caller } = call;
  if (!caller.canPush(repo)) return notFound();
  const shapeOf = ({ slug, name }) => ({ ...teamShape(call, slug), name });
  return paged(call, repo.organization.teams, shapeOf);
}

export const rest = {
  "issues/list-assignees": (call) =>
    paged(call, call.repo.assignable, (login) => userShape(call.origin, login)),
  "issues/list-milestones": listMilestones,
  "repos/list-teams": listTeams,
};
