// `hubward gateway` on a free port, and clients that choose each byte that they send to it.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import net from "node:net";
import { text } from "node:stream/consumers";
import tls from "node:tls";
import { patiently } from "../../../fake_github/wait.mjs";
import { waitFor } from "../../support/index.mjs";
import { startDaemon } from "../mcp_http/support.mjs";
import { openWorld } from "./world.mjs";

export const WIDGETS = "/api/v3/repos/maintainer/widgets";
export const VAULT = "/api/v3/repos/maintainer/vault";
export const comment = (body, more) => ({
  method: "POST",
  path: `${WIDGETS}/issues/1/comments`,
  body: { body },
  ...more,
});
export const basic = (password) => `Basic ${btoa(`hubward:${password}`)}`;

/** The head of a request to the stand-in's host. */
export const head = (start, ...headers) =>
  [`${start} HTTP/1.1`, "Host: ghes.test", "User-Agent: node", ...headers, "", ""].join("\r\n");

/** Adds `heard`, which is all that has arrived, and ways to wait for more. */
function listenTo(socket) {
  const closed = new Promise((done) => socket.on("close", done));
  socket.on("error", () => {}).on("data", (chunk) => (socket.heard += chunk.toString("latin1")));
  return Object.assign(socket, {
    heard: "",
    hears: (pattern) => waitFor(`${pattern}`, () => pattern.test(socket.heard)),
    untilClosed: () => patiently("the gateway to close", closed).then(() => socket.heard),
  });
}

class Gateway {
  #t;
  #sandbox;

  constructor(t, sandbox, program) {
    this.#t = t;
    this.#sandbox = sandbox;
    this.program = program;
    this.variables = Object.fromEntries(
      program.stdout
        .trim()
        .split("\n")
        .map((line) => line.split(/=(.*)/, 2)),
    );
    const { port, password } = new URL(this.variables.HTTPS_PROXY);
    Object.assign(this, {
      port: Number(port),
      password,
      ca: readFileSync(this.variables.NODE_EXTRA_CA_CERTS),
    });
  }

  /** Runs a script that has the printed variables, and no other way to GitHub. */
  shell(script, env) {
    return this.#sandbox.run(["-ec", script], {
      binary: "bash",
      env: { ...this.variables, ...env },
    });
  }

  /** A connection to the listener that has sent `bytes`. */
  async dial(bytes) {
    const socket = listenTo(net.connect(this.port, "127.0.0.1"));
    this.#t.after(() => socket.destroy());
    await once(socket, "connect");
    socket.write(bytes);
    return socket;
  }

  /** Sends CONNECT, and waits for the head of the answer. A null password is left out. */
  async connect({ target = "ghes.test:443", password = this.password } = {}) {
    const login = password === null ? [] : [`Proxy-Authorization: ${basic(password)}`];
    const socket = await this.dial(head(`CONNECT ${target}`, ...login));
    await once(socket, "data");
    return socket;
  }

  /** A verified TLS connection through the gateway. */
  async secure({ ca = this.ca, servername = "ghes.test", ...options } = {}) {
    const socket = await this.connect(options);
    assert.match(socket.heard, /^HTTP\/1.1 200/);
    const secured = tls.connect({ socket, ca, servername });
    await once(secured, "secureConnect");
    return secured;
  }

  /** A TLS connection to GitHub's host that has sent `bytes`. */
  async open(bytes) {
    const socket = listenTo(await this.secure());
    socket.write(bytes);
    return socket;
  }

  /** Sends one request to GitHub's host, and resolves to Node's response, with its body unread. */
  async start({ method = "GET", path = WIDGETS, headers, body, ...options } = {}) {
    const socket = await this.secure(options);
    const request = http.request({
      createConnection: () => socket,
      method,
      path,
      headers: { host: "ghes.test", "user-agent": "node", ...headers },
    });
    request.end(body?.constructor === Object ? JSON.stringify(body) : body);
    return (await once(request, "response"))[0];
  }

  /** Resolves to `{status, headers, text}`. */
  async send(options) {
    const response = await this.start(options);
    return { status: response.statusCode, headers: response.headers, text: await text(response) };
  }

  async statusOf(options) {
    return (await this.send(options)).status;
  }

  /** Gets one of the listener's own routes. */
  async page(path) {
    const response = await fetch(`http://127.0.0.1:${this.port}${path}`);
    return { status: response.status, text: await response.text() };
  }
}

/** The gateway's world, with an issue in maintainer/widgets and a private maintainer/vault. */
export async function openServed(t, options) {
  const world = await openWorld(t, options);
  const { sandbox, github, repo } = world;
  repo.addIssue({ title: "Sums are wrong" });
  github.addRepo("maintainer/vault", { private: true, files: null }).addIssue({ body: "The plan" });
  return {
    ...world,
    async serve(args = [], env = {}) {
      const program = startDaemon(sandbox, ["gateway", "--port", "0", ...args], { env });
      await waitFor("the gateway", () => {
        assert.equal(program.child.exitCode, null, program.stderr);
        return program.stderr.includes("listening on") && program.stdout.endsWith("\n");
      });
      return new Gateway(t, sandbox, program);
    },
    async addKey(...args) {
      const { code, stdout, stderr } = await sandbox.run(["key", "add", ...args]);
      assert.equal(code, 0, stderr);
      return stdout.trim();
    },
    comments: () => repo.issues[0].comments.map(({ body }) => body),
  };
}

/** The same world, with one gateway running. */
export async function openGateway(t, args, env) {
  const world = await openServed(t);
  return { ...world, gateway: await world.serve(args, env) };
}
