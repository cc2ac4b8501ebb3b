// `hubward http` on a free port, and a real Redis for its store.
import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import { text } from "node:stream/consumers";
import { openWorld } from "../../enforce/approvals/support.mjs";
import { connectOverHttp } from "../../support/client.mjs";
import { MODERN_META, MODERN_VERSION, readResult, waitFor } from "../../support/index.mjs";

export const STORES = ["sqlite", "redis"];

/** A program that does not end with its input. */
export function startDaemon(sandbox, args, options) {
  const program = sandbox.start(args, options);
  program.stop = () => program.kill("SIGTERM");
  return program;
}

export async function startRedis(sandbox, ...more) {
  const socket = sandbox.path("redis");
  const args = [
    "--port",
    "0",
    "--unixsocket",
    socket,
    "--dir",
    sandbox.cwd,
    "--appendonly",
    "yes",
    "--appendfsync",
    "no",
    "--save",
    "",
    ...more,
  ];
  const program = startDaemon(sandbox, args, { binary: "redis-server" });
  await waitFor("Redis", () => /ready to accept/i.test(program.stdout));
  return Object.assign(program, { url: `unix://${socket}` });
}

class Server {
  constructor(t, sandbox, program, url) {
    Object.assign(this, { t, sandbox, program, url, port: Number(new URL(url).port) });
  }

  /** Resolves to `{status, headers, text, json}`. A header that is undefined is left out. */
  async send({
    path = "/mcp",
    method = "POST",
    token = this.sandbox.token,
    headers,
    body,
    ...options
  } = {}) {
    const usual = {
      authorization: `Bearer ${token}`,
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
    };
    const sent = Object.entries({ ...usual, ...headers }).filter(
      ([, value]) => value !== undefined,
    );
    const request = (this.url.startsWith("https") ? https : http).request({
      ...{ host: "127.0.0.1", port: this.port, path, method, agent: false, ...options },
      headers: Object.fromEntries(sent),
    });
    request.end(typeof body === "object" ? JSON.stringify(body) : body);
    const [response] = await once(request, "response");
    const reply = {
      status: response.statusCode,
      headers: response.headers,
      text: await text(response),
    };
    const isJson = reply.headers["content-type"] === "application/json" && reply.text;
    return { ...reply, json: isJson ? JSON.parse(reply.text) : undefined };
  }

  /** One request of the modern era. */
  request(method, params = {}, { headers, ...options } = {}) {
    return this.send({
      body: { jsonrpc: "2.0", id: 1, method, params: { _meta: MODERN_META, ...params } },
      headers: {
        "mcp-protocol-version": MODERN_VERSION,
        "mcp-method": method,
        "mcp-name": params.name,
        ...headers,
      },
      ...options,
    });
  }

  async call([name, args], options) {
    const reply = await this.request("tools/call", { name, arguments: args }, options);
    assert.ok(reply.json?.result, reply.text);
    return readResult(reply.json.result);
  }

  async toolNames(options) {
    const reply = await this.request("tools/list", {}, options);
    assert.ok(reply.json?.result, reply.text);
    return reply.json.result.tools.map(({ name }) => name).sort();
  }

  /** The official client. Options: `era`, `onElicit`, `token`. */
  async connect({ token = this.sandbox.token, ...options } = {}) {
    const session = await connectOverHttp(this.url, {
      headers: { authorization: `Bearer ${token}` },
      ...options,
    });
    this.t.after(() => session.client.close());
    return session;
  }

  /** A bare connection that has sent `bytes`. `heard` is what has come back. */
  async dial(bytes = "") {
    const socket = net.connect(this.port, "127.0.0.1");
    Object.assign(socket, { heard: "", ended: new Promise((done) => socket.on("close", done)) });
    socket.on("data", (chunk) => (socket.heard += chunk)).on("error", () => {});
    this.t.after(() => socket.destroy());
    await once(socket, "connect");
    socket.write(bytes);
    return socket;
  }
}

/** The world of the approvals' tests, in which every hubward uses `store`. */
export async function openTeam(t, { store = "sqlite" } = {}) {
  const world = await openWorld(t);
  const { sandbox, github } = world;
  const redis = store === "redis" ? await startRedis(sandbox) : undefined;
  if (redis) sandbox.env.HUBWARD_STATE_URL = redis.url;
  let replicas = 0;
  const serve = async (args = [], env = {}) => {
    // With Redis, replicas share nothing else.
    const own = redis && { XDG_STATE_HOME: sandbox.path(`replica-${++replicas}`) };
    const program = startDaemon(sandbox, ["http", "--port", "0", ...args], {
      env: { ...own, ...env },
    });
    const url = await waitFor("the server", () => {
      assert.equal(program.child.exitCode, null, program.stderr);
      return /listening on (\S+)/.exec(program.stderr)?.[1];
    });
    return new Server(t, sandbox, program, url);
  };
  const addCaller = (options, prefix) => {
    const token = sandbox.watchedToken(prefix);
    github.addToken(token, options);
    return { token };
  };
  const addKey = async (...args) => ({
    token: (await world.person("key", "add", ...args)).stdout.trim(),
  });
  return { ...world, redis, serve, addCaller, addKey };
}
