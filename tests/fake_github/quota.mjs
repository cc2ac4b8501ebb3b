// GitHub's primary rate limit, and the conditional requests that avoid it.
import { createHash } from "node:crypto";
import { failure, withHeaders } from "./reply.mjs";

const HOUR_SECONDS = 3600;

export function quotaHeaders({ limit, used, resource, resetIn }) {
  return {
    "x-ratelimit-limit": limit,
    "x-ratelimit-used": used,
    "x-ratelimit-remaining": limit - used,
    "x-ratelimit-resource": resource,
    "x-ratelimit-reset": Math.ceil(Date.now() / 1000) + resetIn,
  };
}

export function quotaSpent({ status = 403, limit = 5000, resource = "core", resetIn }) {
  const headers = quotaHeaders({ limit, used: limit, resource, resetIn });
  return withHeaders(failure(status, "API rate limit exceeded"), headers);
}

/** Runs `answer` if the caller has quota left, and charges for anything but a 304 to a token. */
export async function metered(caller, resource, answer) {
  const budget = { limit: caller.isAnonymous ? 60 : 5000, resource, resetIn: HOUR_SECONDS };
  if (caller.quotaUsed[resource] >= budget.limit) return quotaSpent(budget);
  const reply = await answer();
  if (reply.status !== 304 || caller.isAnonymous) caller.quotaUsed[resource] += 1;
  return withHeaders(reply, quotaHeaders({ ...budget, used: caller.quotaUsed[resource] }));
}

/** Adds an ETag to a read, or turns it into a 304. That has no Link: a client must keep its own. */
export function conditional(request, reply) {
  if (request.method !== "GET" || reply.status !== 200) return reply;
  const etag = `W/"${createHash("sha256").update(reply.body).digest("hex")}"`;
  if (request.headers["if-none-match"] === etag) return { status: 304, headers: { etag } };
  return withHeaders(reply, { etag });
}
