import { json } from "../reply.mjs";
import { repoShape } from "../shapes.mjs";

export const rest = {
  "repos/get": ({ origin, repo, caller }) => json(200, repoShape(origin, repo, caller)),
};

export const graphql = {
  repository({ owner, name }, { model, caller }) {
    const repo = model.findRepo(`${owner}/${name}`);
    if (!repo || !caller.canRead(repo)) {
      throw Object.assign(new Error(`No repository is named ${owner}/${name}.`), {
        type: "NOT_FOUND",
      });
    }
    return {
      id: `R_${repo.id}`,
      name: repo.name,
      nameWithOwner: repo.fullName,
      isPrivate: repo.private,
    };
  },
};
