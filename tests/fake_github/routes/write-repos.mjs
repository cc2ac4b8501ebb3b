// Creating, forking, changing and deleting repositories. An organisation exists if it owns one.
import { isEmpty } from "../git-objects.mjs";
import { sameName } from "../model.mjs";
import { failure, json, noContent, notFound } from "../reply.mjs";
import { repoShape } from "../shapes.mjs";
import { refuseUnmodelled } from "./issues.mjs";

function refusal({ model, caller }, organization) {
  if (organization && !model.repos.some((repo) => sameName(repo.owner, organization))) {
    return notFound();
  }
  if (!caller.canPush()) return failure(403, "Resource not accessible by personal access token");
  return undefined;
}

function create({ model, caller, origin, params, body }) {
  const fullName = `${params.org ?? caller.login}/${body.name}`;
  if (model.findRepo(fullName)) {
    const message = "name already exists on this account";
    return failure(422, "Repository creation failed.", {
      errors: [{ resource: "Repository", code: "custom", field: "name", message }],
    });
  }
  const files = body.auto_init ? { "README.md": `# ${body.name}\n` } : null;
  const repo = model.addRepo(fullName, { files, private: body.private, message: "Initial commit" });
  repo.description = body.description || null;
  return json(201, { ...repoShape(origin, repo, caller), description: repo.description });
}

/** An account has one fork of a repository, under another name if that one is taken. */
function fork({ model, caller, origin, repo: parent, body }) {
  if (isEmpty(parent.git)) return failure(403, "Empty repositories cannot be forked.");
  const owner = body?.organization ?? caller.login;
  let repo = model.repos.find((each) => each.parent === parent && sameName(each.owner, owner));
  if (!repo) {
    const wanted = `${owner}/${parent.name}`;
    const options = {
      files: null,
      private: parent.private,
      defaultBranch: parent.git.defaultBranch,
    };
    repo = model.addRepo(model.findRepo(wanted) ? `${wanted}-1` : wanted, options);
    repo.parent = parent;
    repo.git.run(["fetch", "--quiet", parent.git.path, "refs/heads/*:refs/heads/*"]);
  }
  return json(202, { ...repoShape(origin, repo, caller), fork: true });
}

function update({ origin, repo, caller, body: { private: isPrivate = repo.private, ...rest } }) {
  refuseUnmodelled(rest, Object.keys(rest));
  repo.private = isPrivate;
  return json(200, repoShape(origin, repo, caller));
}

function remove({ model, repo }) {
  model.repos = model.repos.filter((each) => each !== repo);
  return noContent();
}

export const rest = {
  "repos/update": (call) => refusal(call) ?? update(call),
  "repos/delete": (call) => refusal(call) ?? remove(call),
  "repos/create-for-authenticated-user": (call) => refusal(call) ?? create(call),
  "repos/create-in-org": (call) => refusal(call, call.params.org) ?? create(call),
  "repos/create-fork": (call) => refusal(call, call.body?.organization) ?? fork(call),
};
