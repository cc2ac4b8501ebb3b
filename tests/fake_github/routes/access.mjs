// Lasting ways into a repository. Each is added to `repo.grants`, as `{operation, ...body}`.
import { apiUrl } from "../git-shapes.mjs";
import { json, noContent, notFound } from "../reply.mjs";

const TIME = "2026-01-01T00:00:00Z";

export const runnerTokenOf = (repo) => `RUNNER${repo.id}`;

const granting = (reply) => (call) => {
  const { repo, caller, request, body } = call;
  if (!caller.canPush(repo)) return notFound();
  (repo.grants ??= []).push({ operation: request.operation, ...body });
  return reply(call, repo.grants.length);
};

function keyCreated(call, id) {
  const { key, title = "", read_only = false } = call.body;
  const url = apiUrl(call, `keys/${id}`);
  return json(201, { id, key, title, read_only, url, verified: true, created_at: TIME });
}

function hookCreated(call, id) {
  const { config, events = ["push"] } = call.body;
  const url = apiUrl(call, `hooks/${id}`);
  return json(201, {
    ...{ id, config, events, type: "Repository", name: "web", active: true },
    ...{ url, test_url: `${url}/test`, ping_url: `${url}/pings` },
    ...{ created_at: TIME, updated_at: TIME },
    last_response: { code: null, status: "unused", message: null },
  });
}

export const rest = {
  "actions/create-registration-token-for-repo": granting(({ repo }) =>
    json(201, { token: runnerTokenOf(repo), expires_at: TIME }),
  ),
  "repos/add-collaborator": granting(noContent),
  "repos/create-deploy-key": granting(keyCreated),
  "repos/create-webhook": granting(hookCreated),
};
