// Ways for a request to go wrong, for `standin.inject`. A fault is a function from
// `{request, answer, reset, closed, released}` to a reply. Calling `answer` carries the request
// out, so a fault that takes `applied: true` strikes after a write has taken effect.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { quotaHeaders, quotaSpent } from "./quota.mjs";
import { failure, isStreamed, json, text, withHeaders } from "./reply.mjs";

const JSON_TYPE = { "content-type": "application/json" };

function held({ released, closed }) {
  return closed.aborted || Promise.race([released, once(closed, "abort")]);
}

/** Sends half of the body's first chunk, awaits `interrupt`, and then sends the rest. */
function interrupted(original, interrupt) {
  async function* body() {
    let isFirst = true;
    for await (const chunk of isStreamed(original) ? original.body : [original.body ?? ""]) {
      const bytes = Buffer.from(chunk);
      const cut = isFirst ? bytes.length >> 1 : 0;
      if (isFirst) {
        yield bytes.subarray(0, cut);
        await interrupt();
      }
      isFirst = false;
      yield bytes.subarray(cut);
    }
  }
  return { ...original, body: body() };
}

/** Holds the request until `release()`. One whose client has hung up by then is dropped. */
export function stall({ applied = false } = {}) {
  return async (exchange) => {
    const early = applied ? await exchange.answer() : undefined;
    await held(exchange);
    return exchange.closed.aborted ? undefined : (early ?? exchange.answer());
  };
}

/** Sends the headers and part of the body, and the rest on `release()`. */
export function stallMidBody() {
  return async (exchange) => interrupted(await exchange.answer(), () => held(exchange));
}

export function delay(milliseconds) {
  return async ({ answer, closed }) => {
    await sleep(milliseconds, undefined, { signal: closed }).catch(() => {});
    return closed.aborted ? undefined : answer();
  };
}

/** Resets the connection without sending a byte. */
export function reset({ applied = false } = {}) {
  return async (exchange) => {
    if (applied) await exchange.answer();
    exchange.reset();
  };
}

/** Resets the connection after the headers and part of the body. */
export function resetMidBody() {
  return async (exchange) =>
    interrupted(await exchange.answer(), async () => {
      await sleep(0); // Node holds back what was written until the current tick is over.
      exchange.reset();
    });
}

/** Any reply. Text and Buffers are sent as they are, and any other body as JSON. */
export function reply(status, body = "", { headers = {}, applied = false } = {}) {
  const isRaw = typeof body === "string" || Buffer.isBuffer(body);
  return async ({ answer }) => {
    if (applied) await answer();
    return (isRaw ? text : json)(status, body, headers);
  };
}

/** The HTML page that a gateway in front of GitHub sends. */
export function serverError({ status = 502, applied = false } = {}) {
  const headers = { "content-type": "text/html" };
  return reply(status, `<html><body><h1>Error ${status}</h1></body></html>`, { headers, applied });
}

export function primaryRateLimit({ resetIn = 1, status = 403 } = {}) {
  return () => quotaSpent({ resetIn, status });
}

/** With `retryAfter: null`, only the message tells it from a refusal. */
export function secondaryRateLimit({ retryAfter = 1, status = 403 } = {}) {
  return () =>
    withHeaders(failure(status, "You have exceeded a secondary rate limit."), {
      ...quotaHeaders({ limit: 5000, used: 1, resource: "core", resetIn: 3600 }),
      ...(retryAfter === null ? {} : { "retry-after": retryAfter }),
    });
}

/** Redirects to `origin` and `url`, each of which defaults to the request's own. */
export function redirect({ status = 302, origin, url } = {}) {
  return ({ request }) =>
    text(status, "", { location: (origin ?? request.origin) + (url ?? request.url) });
}

/** The real status and headers, with a body that stops in the middle of a string. */
export function badJson() {
  return async ({ answer }) => {
    const { status, headers } = await answer();
    return { status, headers, body: '{"title": "cut sh' };
  };
}

/** Valid JSON of a little over `bytes`, made as it is sent and with no Content-Length. */
export function hugeBody(bytes) {
  async function* body() {
    const filler = Buffer.alloc(64 * 1024, "x");
    yield Buffer.from('{"body":"');
    for (let left = bytes; left > 0; left -= filler.length) yield filler.subarray(0, left);
    yield Buffer.from('"}');
  }
  return () => ({ status: 200, headers: JSON_TYPE, body: body() });
}
