import { json } from "../reply.mjs";

function getRateLimit({ caller }) {
  const reset = Math.ceil(Date.now() / 1000) + 3600;
  const quota = (limit, used) => ({ limit, used, remaining: limit - used, reset });
  const core = quota(caller.isAnonymous ? 60 : 5000, caller.quotaUsed.core);
  const resources = { core, graphql: quota(5000, caller.quotaUsed.graphql), search: quota(30, 0) };
  return json(200, { resources, rate: core });
}

export const rest = { "rate-limit/get": getRateLimit };
