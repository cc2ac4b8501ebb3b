import { failure, json, noContent, notFound } from "../reply.mjs";
import { labelShape } from "../shapes.mjs";
import { labelsOf } from "./issues.mjs";

const taken = () =>
  failure(422, "Validation Failed", {
    errors: [{ resource: "Label", code: "already_exists", field: "name" }],
  });

/** Puts `names` in the place of the label, wherever it is used. */
function replace(repo, label, names) {
  repo.labels.delete(label);
  repo.labelColors.delete(label);
  for (const issue of repo.issues) {
    issue.labels = issue.labels.flatMap((each) => (each === label ? names : each));
  }
}

function setColor(repo, name, color = "ededed") {
  if (color !== "ededed") repo.labelColors.set(name, color);
}

const onLabel = (handler) => (call) =>
  call.caller.canPush(call.repo) && labelsOf(call.repo).includes(call.params.name)
    ? handler(call)
    : notFound();

export const rest = {
  "issues/create-label"({ origin, repo, caller, body }) {
    if (!caller.canPush(repo)) return notFound();
    if (labelsOf(repo).includes(body.name)) return taken();
    repo.labels.set(body.name, body.description || null);
    setColor(repo, body.name, body.color);
    return json(201, labelShape(origin, repo, body.name));
  },

  "issues/update-label": onLabel(({ origin, repo, params, body }) => {
    const { new_name: name = params.name, description = repo.labels.get(params.name) } = body;
    if (name !== params.name && labelsOf(repo).includes(name)) return taken();
    const { color = repo.labelColors.get(params.name) } = body;
    replace(repo, params.name, [name]);
    repo.labels.set(name, description || null);
    setColor(repo, name, color);
    return json(200, labelShape(origin, repo, name));
  }),

  "issues/delete-label": onLabel(({ repo, params }) => {
    replace(repo, params.name, []);
    return noContent();
  }),
};
