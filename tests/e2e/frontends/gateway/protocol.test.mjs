import assert from "node:assert/strict";
import { X509Certificate } from "node:crypto";
import { mkdirSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { listenOnLoopback } from "../../../fake_github/listener.mjs";
import { startProxy } from "../../../fake_github/proxy.mjs";
import { makeCertificate } from "../../../fake_github/tls.mjs";
import { faults, openSandbox, waitFor } from "../../support/index.mjs";
import { basic, comment, head, openGateway, openServed, VAULT, WIDGETS } from "./served.mjs";
import { API, remoteOf } from "./world.mjs";

const COMMENTS = `POST ${WIDGETS}/issues/1/comments`;
const ISSUE = `${WIDGETS}/issues/1`;
const MIB = 2 ** 20;
const statusesIn = (heard) =>
  [...heard.matchAll(/HTTP\/1\.1 (\d+) /g)].map(([, status]) => Number(status));

test("only the holder of the password can use the proxy", async (t) => {
  const { gateway, github } = await openGateway(t);
  for (const target of ["ghes.test:443", "elsewhere.test:443"]) {
    for (const password of [null, "", "wrong", gateway.password.slice(1)]) {
      assert.match(
        (await gateway.connect({ target, password })).heard,
        /^HTTP\/1.1 407 .*Proxy-Authenticate: Basic/s,
      );
    }
  }
  await (await gateway.dial(head("GET http://elsewhere.test/"))).hears(/^HTTP\/1.1 407/);
  assert.deepEqual(github.proxy.tunnels, []);

  const second = await gateway.connect({ password: null });
  second.write(head("CONNECT ghes.test:443", `Proxy-Authorization: ${basic(gateway.password)}`));
  await second.hears(/HTTP\/1.1 200/);
  second.destroy();
});

test("a stranger's idle connection is closed", async (t) => {
  const { gateway } = await openGateway(t, [], { HUBWARD_HEADER_TIMEOUT: "1s" });
  assert.deepEqual(
    statusesIn(await (await gateway.connect({ password: null })).untilClosed()),
    [407],
  );
});

test("the client's credentials are dropped, and GitHub's cookies too", async (t) => {
  const { gateway, github, sandbox } = await openGateway(t);
  github.inject("issues/get", faults.reply(200, {}, { headers: { "set-cookie": "a=b" } }));
  const { headers } = await gateway.send({
    path: ISSUE,
    headers: { authorization: "token other", cookie: "c=d", "proxy-authorization": "e" },
  });
  assert.equal(headers["set-cookie"], undefined);
  const sent = github.requestsTo("issues/get")[0].headers;
  assert.deepEqual(
    [sent.authorization, sent.cookie, sent["proxy-authorization"]],
    [`Bearer ${sandbox.token}`, undefined, undefined],
  );
});

test("a request that could be read in two ways never reaches GitHub", async (t) => {
  const { gateway, github } = await openGateway(t);
  const chunked = "Transfer-Encoding: chunked";
  const json = (body) => head(COMMENTS, `Content-Length: ${body.length}`) + body;
  for (const request of [
    `${head(COMMENTS, "Content-Length: 5", chunked)}0\r\n\r\n`,
    `${head(COMMENTS, chunked, "Content-Length: 5")}0\r\n\r\n`,
    `${head(COMMENTS, "Content-Length: 2", "Content-Length: 3")}{} `,
    `${head(COMMENTS, "Content-Length: +2")}{}`,
    `${head(COMMENTS, "Content-Length : 2")}{}`,
    `${head(COMMENTS, "Transfer-Encoding: gzip, chunked")}0\r\n\r\n`,
    `${head(COMMENTS, "Transfer-Encoding: identity")}{}`,
    `${head(COMMENTS, chunked, chunked)}0\r\n\r\n`,
    `${head(COMMENTS, chunked).replace("1.1", "1.0")}0\r\n\r\n`,
    `${head(COMMENTS, chunked)}2\r\n{}XX0\r\n\r\n`,
    head(`GET ${ISSUE}`, "Accept: a\nHost: elsewhere.test"),
    `${head(`GET ${ISSUE}`, "Content-Length: 2")}{}`,
    ...["/../vault", "/%2e%2E/vault", "/.", "//issues", "/..;/vault", "\\issues", "/a%00"].map(
      (rest) => head(`GET ${WIDGETS}${rest}`),
    ),
    head(`GET https://ghes.test${ISSUE}`),
    head(`GET ${ISSUE}?_method=DELETE`),
    head(`TRACE ${ISSUE}`),
    head("CONNECT ghes.test:443"),
    ...["X-HTTP-Method-Override", "x_http_method", "X-Method-Override"].map((name) =>
      head(`GET ${ISSUE}`, `${name}: DELETE`),
    ),
    json('{"body":"a","body":"b"}'),
    json('{"body":"a","b\\u006fdy":"b"}'),
    json('{"_method":"DELETE"}'),
    json("body=a"),
    ...["elsewhere.test", "ghes.test:8443", "uploads.ghes.test", ""].map((host) =>
      head(`GET ${ISSUE}`).replace("ghes.test", host),
    ),
    head(`GET ${ISSUE}`, "Host: ghes.test"),
  ]) {
    const socket = await gateway.open(request);
    await socket.hears(/\r\n\r\n/);
    assert.deepEqual(statusesIn(socket.heard), [400], request);
    socket.destroy();
  }
  assert.deepEqual(github.requests, []);
});

test("a request past a limit is refused before its body is sent", async (t) => {
  const { gateway, github } = await openGateway(t);
  const huge = ["Content-Length: 9000000000", "Expect: 100-continue"];
  for (const [request, answer] of [
    [head(COMMENTS, ...huge), /^HTTP\/1.1 413 .*at most 5 MiB/s],
    [head("POST /api/graphql", ...huge), /^HTTP\/1.1 413/],
    [head("POST /maintainer/widgets.git/git-receive-pack", ...huge), /^HTTP\/1.1 200 .*at most/s],
    [head(`GET ${ISSUE}`, `Accept: ${"a".repeat(40_000)}`), /^HTTP\/1.1 431/],
    [
      `${head(COMMENTS, "Transfer-Encoding: chunked")}f00000\r\n${" ".repeat(6 * MIB)}`,
      /^HTTP\/1.1 413/,
    ],
  ]) {
    const socket = await gateway.open(request);
    await socket.hears(answer);
    assert.match(socket.heard, /Connection: close/);
    socket.destroy();
  }
  assert.deepEqual(github.requests, []);
});

test("a body may wait for 100 Continue, or come in chunks", async (t) => {
  const { gateway, comments } = await openGateway(t);
  const socket = await gateway.open(head(COMMENTS, "Content-Length: 12", "Expect: 100-continue"));
  await socket.hears(/^HTTP\/1.1 100 Continue\r\n\r\n$/);
  socket.write('{"body":"a"}');
  socket.write(
    `${head(COMMENTS, "Transfer-Encoding: chunked", "Connection: close")}5;x=y\r\n{"bod\r\n7\r\ny":"b"}\r\n0\r\n\r\n`,
  );
  assert.deepEqual(statusesIn(await socket.untilClosed()), [100, 201, 201]);
  assert.deepEqual(comments(), ["a", "b"]);
});

test("both connections outlast a refusal, a HEAD and a 304", async (t) => {
  const { gateway, github } = await openGateway(t);
  github.inject(/HEAD/, faults.reply(200, "twelve bytes"));
  github.inject((request) => request.headers["if-none-match"] === '"e"', faults.reply(304));
  const socket = await gateway.open(
    head(`DELETE ${WIDGETS}`) +
      head(`HEAD ${ISSUE}`) +
      head(`GET ${ISSUE}`, 'If-None-Match: "e"') +
      head(`GET ${ISSUE}`, "Connection: close"),
  );
  const heard = await socket.untilClosed();
  assert.deepEqual(statusesIn(heard), [403, 200, 304, 200]);
  assert.match(
    heard,
    /Content-Length: 12\r\n\r\nHTTP\/1.1 304 [^{]*\r\n\r\nHTTP\/1.1 200 .*Sums are wrong/s,
  );
  const relayed = github.requests.filter(({ path }) => path === ISSUE);
  assert.equal(new Set(relayed.map(({ connection }) => connection)).size, 1);
  github.takeViolations(); // GitHub's description lists no HEAD.
});

test("a redirect is handed to the client, and not followed", async (t) => {
  const { gateway, github } = await openGateway(t);
  github.inject("issues/get", faults.redirect({ url: VAULT }));
  const { status, headers } = await gateway.send({ path: ISSUE });
  assert.deepEqual([status, headers.location], [302, `https://ghes.test${VAULT}`]);
  assert.ok(github.requests.every(({ path }) => path !== VAULT));
});

test("another host is tunnelled unread, through the user's own proxy", async (t) => {
  const { serve, sandbox } = await openServed(t);
  const certificate = makeCertificate(sandbox.cwd);
  const server = await listenOnLoopback(
    https.createServer(certificate, (request, response) =>
      response.end(JSON.stringify(request.headers)),
    ),
  );
  const proxy = await startProxy("elsewhere.test:443", server.port);
  t.after(() => Promise.all([server.close(), proxy.close()]));
  const gateway = await serve([], { HTTPS_PROXY: proxy.url.replace("//", "//me:mine@") });

  const { text } = await gateway.send({
    target: "elsewhere.test:443",
    ca: certificate.cert,
    headers: { authorization: "own" },
  });
  assert.equal(JSON.parse(text).authorization, "own");
  assert.equal(proxy.tunnels[0].headers["proxy-authorization"], `Basic ${btoa("me:mine")}`);
  assert.match(
    (await gateway.connect({ target: "blocked.test:443" })).heard,
    /^HTTP\/1.1 502 .*cannot reach blocked.test/s,
  );
});

test("plain HTTP for another host is passed on, without the proxy's password", async (t) => {
  const { succeeds } = await openServed(t);
  const server = await listenOnLoopback(
    http.createServer(async (request, response) => {
      const { length } = await buffer(request);
      response.end(JSON.stringify([request.url, length, "proxy-authorization" in request.headers]));
    }),
  );
  t.after(server.close);
  const output = await succeeds(
    `head -c ${6 * MIB} /dev/zero | curl -sS --noproxy '' -x "$HTTPS_PROXY" --data-binary @- 'http://127.0.0.1:${server.port}/a?b'`,
  );
  assert.deepEqual(JSON.parse(output), ["/a?b", 6 * MIB, false]);
});

test("a request for the proxy cannot be pipelined behind one for the listener", async (t) => {
  const { gateway } = await openGateway(t);
  const socket = await gateway.dial(head("GET /healthz") + head("CONNECT ghes.test:443"));
  await socket.hears(/ 200 .*HTTP\/1.1 400 .*pipelined/s);
});

test("the CA can vouch for GitHub's hosts alone", async (t) => {
  const { gateway, sandbox } = await openGateway(t, ["--ca-file", "ca.pem"]);
  assert.ok(new X509Certificate(gateway.ca).ca);
  const verify = (name) =>
    gateway.shell(`openssl req -x509 -CA ca.pem -CAkey ca.pem -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes \
      -keyout ${sandbox.path("leaf.key")} -subj /CN=leaf -addext subjectAltName=${name} | openssl verify -CAfile ca.pem`);
  assert.equal((await verify("DNS:ghes.test")).code, 0);
  for (const name of ["DNS:elsewhere.test", "DNS:notghes.test", "IP:127.0.0.1", "IP:::1"]) {
    assert.match((await verify(name)).stderr, /permitted subtree violation/, name);
  }
});

test("git accepts the certificate for a GitHub that has only an IP address", async (t) => {
  const sandbox = await openSandbox(t);
  const github = await sandbox.startGitHub({ tls: true });
  const repo = github.addRepo("maintainer/widgets");
  const argv = ["git", "ls-remote", github.cloneUrl(repo)];
  const { stdout, stderr } = await sandbox.run(["run", "--no-sandbox", "--", ...argv]);
  assert.ok(stdout.includes(repo.git.head()), stderr);
});

test("nothing is sent to a GitHub whose certificate is not trusted", async (t) => {
  const { serve, sandbox, github } = await openServed(t);
  mkdirSync(sandbox.path("other"));
  const gateway = await serve([], { SSL_CERT_FILE: makeCertificate(sandbox.path("other")).file });
  for (const path of ["/api/v3/user", WIDGETS]) {
    const { status, text } = await gateway.send({ path });
    assert.ok(status >= 400);
    assert.match(text, /certificate.*SSL_CERT_FILE/s);
  }
  assert.deepEqual(github.requests, []);
});

test("a token that has expired is renewed", async (t) => {
  const { serve, sandbox, github, comments } = await openServed(t);
  const app = github.addApp({
    account: "maintainer",
    newToken: () => sandbox.watchedToken("ghs_"),
  });
  const gateway = await serve([], {
    GITHUB_TOKEN: undefined,
    GITHUB_APP_ID: String(app.id),
    GITHUB_APP_INSTALLATION_ID: String(app.installationId),
    GITHUB_APP_PRIVATE_KEY_PATH: sandbox.write("key.pem", app.pem()),
  });
  assert.equal(await gateway.statusOf(comment("a")), 201);
  github.revoke(app.minted[0].token);
  assert.equal(await gateway.statusOf(comment("b")), 201);
  assert.deepEqual([comments(), app.minted.length], [["a", "b"], 2]);
});

test("a token that cannot be renewed does not make the client ask for a password", async (t) => {
  const { gateway, sandbox, github } = await openGateway(t);
  github.revoke(sandbox.token);
  for (const path of ["/api/v3/user", WIDGETS]) {
    const { status, text } = await gateway.send({ path });
    assert.equal(status, 403);
    assert.match(text, /token/);
  }
});

test("a read that gets no answer is repeated, and a write is not", async (t) => {
  const { gateway, github, comments, outcomesOf } = await openGateway(t);
  await gateway.send();
  github.inject("issues/get", faults.reset());
  assert.equal(await gateway.statusOf({ path: ISSUE }), 200);

  for (const fault of [faults.reset({ applied: true }), faults.resetMidBody()]) {
    github.inject("issues/create-comment", fault);
    const { status, text } = await gateway.send(comment("Once"));
    assert.equal(status, 502);
    assert.match(text, /may or may not have happened/);
  }
  assert.deepEqual(comments(), ["Once", "Once"]);
  assert.deepEqual(await outcomesOf("comment"), ["uncertain", "uncertain"]);
});

test("git, gh and curl each print the reason for a refusal", async (t) => {
  const { gateway, repo } = await openGateway(t, ["--deny-repos", "maintainer/widgets"]);
  const query = 'query { repository(owner: "maintainer", name: "widgets") { id } }';
  for (const [script, start] of [
    [`git clone -q ${remoteOf(repo)}`, "remote: "],
    ["gh api repos/maintainer/widgets >/dev/null", "gh: "],
    [`gh api graphql -f query='${query}' >/dev/null`, "gh: "],
    [`curl -s --fail-with-body ${API}/repos/maintainer/widgets >&2`, '{"message":"'],
  ]) {
    const { code, stderr } = await gateway.shell(script);
    assert.notEqual(code, 0, script);
    assert.ok(
      stderr.startsWith(`${start}hubward`) && stderr.includes("maintainer/widgets"),
      stderr,
    );
  }
});

test("a client that does not read holds GitHub back", async (t) => {
  const { gateway, github } = await openGateway(t);
  const total = 128;
  let sent = 0;
  async function* body() {
    for (; sent < total; sent++) yield Buffer.alloc(MIB);
  }
  github.inject("git", () => ({ status: 200, headers: {}, body: body() }));
  const response = await gateway.start({
    method: "POST",
    path: "/maintainer/widgets.git/git-upload-pack",
    body: "0000",
  });
  await waitFor("the transfer to pause", async () => {
    const before = sent;
    await sleep(200);
    return sent === before;
  });
  assert.ok(sent < total / 2, `${sent} MiB were taken`);
  let received = 0;
  for await (const chunk of response) received += chunk.length;
  assert.equal(received, total * MIB);
});

test("a reply that breaks off does not look complete", async (t) => {
  const { gateway, github } = await openGateway(t);
  github.inject("git", faults.resetMidBody());
  await assert.rejects(
    gateway.send({ path: "/maintainer/widgets.git/info/refs?service=git-upload-pack" }),
    { code: "ECONNRESET" },
  );
});

test("nothing passes while the settings are broken", async (t) => {
  const { gateway, sandbox, github } = await openGateway(t);
  sandbox.write("config/hubward/config.toml", "[rules");
  const { status, text } = await gateway.send();
  assert.deepEqual([status, github.requests], [403, []]);
  assert.match(text, /settings or rules are broken/);
  sandbox.write("config/hubward/config.toml", "");
  assert.equal(await gateway.statusOf(), 200);
});

test("--read-only lets reads pass, and no write", async (t) => {
  const { gateway, repo, comments } = await openGateway(t, ["--read-only"]);
  const { status, text } = await gateway.send(comment("a"));
  assert.deepEqual([status, comments()], [403, []]);
  assert.match(text, /may only read/);
  const { stderr } = await gateway.shell(
    `git clone -q ${remoteOf(repo)} .; git push origin HEAD:refs/heads/topic`,
  );
  assert.match(stderr, /may only read.*remote rejected/s);
  assert.equal(repo.git.head("topic"), undefined);
});

test("writes count against the caps, unless GitHub has refused them", async (t) => {
  const { gateway, github, comments } = await openGateway(t, [], { HUBWARD_WRITES_PER_HOUR: "2" });
  github.inject("issues/create-comment", faults.reply(422, { message: "No" }));
  const statuses = [];
  for (const body of ["a", "b", "c", "d"]) statuses.push(await gateway.statusOf(comment(body)));
  assert.deepEqual(
    [statuses, comments()],
    [
      [422, 201, 201, 403],
      ["b", "c"],
    ],
  );
  assert.equal(await gateway.statusOf(), 200);
});
