// One loopback port. Turns each request into a record, and writes the reply that it is given.
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { pipeline } from "node:stream/promises";
import { isStreamed } from "./reply.mjs";

let lastConnectionId = 0;

/** Listens on a free loopback port. `close` also drops the connections that are still open. */
export async function listenOnLoopback(server) {
  const sockets = new Set();
  server.on("connection", (socket) => {
    sockets.add(socket);
    socket.on("close", () => sockets.delete(socket));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    port: server.address().port,
    close() {
      for (const socket of sockets) socket.destroy();
      return new Promise((resolve) => server.close(() => resolve()));
    },
  };
}

function parseJson(bytes) {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    return undefined;
  }
}

function toRecord(incoming, body, connection) {
  // Not `new URL`, which would tidy away the dot segments that a client must never send.
  const [, path, search] = /^([^?]*)\??(.*)$/.exec(incoming.url);
  return {
    method: incoming.method,
    origin: `${incoming.socket.encrypted ? "https" : "http"}://${incoming.headers.host}`,
    url: incoming.url,
    path,
    query: Object.fromEntries(new URLSearchParams(search)),
    headers: incoming.headers,
    body,
    json: parseJson(body),
    connection,
    operation: undefined,
    status: undefined,
    hungUp: false,
  };
}

async function write(outgoing, reply) {
  if (isStreamed(reply)) {
    outgoing.writeHead(reply.status, reply.headers);
    // This fails when either side drops the connection, which the record already tells.
    await pipeline(reply.body, outgoing).catch(() => {});
    return;
  }
  const body = Buffer.from(reply.body ?? "");
  const length = [204, 304].includes(reply.status) ? {} : { "content-length": body.length };
  outgoing.writeHead(reply.status, { ...length, ...reply.headers }).end(body);
}

async function serve(incoming, outgoing, connectionId, answer) {
  const { socket } = incoming;
  const chunks = await incoming.toArray().catch(() => undefined);
  if (!chunks) return; // The client left before its request was complete.
  const request = toRecord(incoming, Buffer.concat(chunks), connectionId);

  let wasReset = false;
  const closing = new AbortController();
  outgoing.on("close", () => {
    request.hungUp = !outgoing.writableFinished && !wasReset;
    closing.abort();
  });
  const reset = () => {
    wasReset = true;
    if (socket.encrypted || socket.destroyed) socket.destroy();
    else socket.resetAndDestroy();
  };

  const reply = await answer(request, { closed: closing.signal, reset });
  if (!reply || closing.signal.aborted) return;
  request.status = reply.status;
  await write(outgoing, reply);
}

/**
 * `answer(request, {closed, reset})` gives a reply, or nothing if it has reset the connection.
 * `closed` is a signal that fires when the exchange is over, for whatever reason.
 */
export async function startListener(answer, certificate) {
  const server = certificate ? https.createServer(certificate) : http.createServer();
  server.keepAliveTimeout = 0; // Whether a connection is reused must not depend on the test's pace.
  const ids = new WeakMap();
  server.on("request", (incoming, outgoing) => {
    if (!ids.has(incoming.socket)) ids.set(incoming.socket, ++lastConnectionId);
    serve(incoming, outgoing, ids.get(incoming.socket), answer);
  });
  const { port, close } = await listenOnLoopback(server);
  return { port, close, origin: `${certificate ? "https" : "http"}://127.0.0.1:${port}` };
}
