import assert from "node:assert/strict";
import { mkdirSync, readFileSync, statSync } from "node:fs";
import net from "node:net";
import { test } from "node:test";
import { listenOnLoopback } from "../../../fake_github/listener.mjs";
import { makeCertificate } from "../../../fake_github/tls.mjs";
import { faults, waitFor } from "../../support/index.mjs";
import { startRedis } from "../mcp_http/support.mjs";
import { basic, comment, head, openGateway, openServed, VAULT, WIDGETS } from "./served.mjs";
import { API } from "./world.mjs";

const ISSUE = `${API}/repos/maintainer/widgets/issues/1`;
const CLIENTS = {
  git: "git clone -q git@ghes.test:maintainer/widgets.git; git -C widgets push -q origin HEAD:refs/heads/topic; echo Sums are wrong",
  gh: "gh api repos/maintainer/widgets/issues/1",
  curl: `curl -fsS ${ISSUE}`,
  node: `node -e 'fetch("${ISSUE}").then((reply) => reply.text()).then(console.log)'`,
};
const asToken = (key) => ({ password: null, headers: { authorization: `token ${key}` } });

async function assertServes(gateway, script, env) {
  const { code, stdout, stderr } = await gateway.shell(script, env);
  assert.equal(code, 0, `${script}\n${stderr}`);
  assert.match(stdout, /Sums are wrong/);
}

test("the printed variables lead git, gh, curl and Node to GitHub, and hold no token", async (t) => {
  const { gateway, repo, sandbox } = await openGateway(t);
  for (const script of Object.values(CLIENTS)) await assertServes(gateway, script);
  assert.equal(repo.git.head("topic"), repo.git.head());
  assert.ok(!gateway.program.stdout.includes(sandbox.token));
  assert.ok(!gateway.program.stderr.includes(gateway.password));
});

test("the listener has the health routes, the metrics and the CA's certificate", async (t) => {
  const { gateway } = await openGateway(t);
  await gateway.send();
  await gateway.send({ method: "DELETE" });
  for (const path of ["/healthz", "/readyz"]) assert.equal((await gateway.page(path)).status, 200);
  assert.equal((await gateway.page(WIDGETS)).status, 404);
  assert.equal((await gateway.page("/ca.pem")).text.trim(), gateway.ca.toString().trim());
  const metrics = await waitFor("both calls", async () => {
    const { text } = await gateway.page("/metrics");
    return text.includes('responses_total{status="403"} 1') && text;
  });
  assert.match(metrics, /{tool="rest",outcome="done"} 1\n.*{tool="rest",outcome="refused"} 1/);
  assert.doesNotMatch(metrics, /widgets/);
});

test("on SIGTERM it answers the open requests, closes the idle connections, and ends", async (t) => {
  const { gateway, github, comments } = await openGateway(t);
  const idle = await gateway.open(head(`GET ${WIDGETS}`));
  await idle.hears(/ 200 /);
  const stall = github.inject("issues/create-comment", faults.stall());
  const reply = gateway.statusOf(comment("Late"));
  await stall.reached();
  const exit = gateway.program.kill("SIGTERM");
  await idle.untilClosed();
  stall.release();
  assert.deepEqual([await reply, (await exit).code, comments()], [201, 0, ["Late"]]);
});

test("the drain's time limit ends a stalled write and an endless download", async (t) => {
  const { gateway, github, outcomesOf } = await openGateway(t, [], { HUBWARD_DRAIN_TIMEOUT: "1s" });
  async function* endless() {
    for (;;) yield await new Promise((resolve) => setTimeout(resolve, 5, "more"));
  }
  github.inject("git", () => ({ status: 200, headers: {}, body: endless() }));
  const download = await gateway.start({
    path: "/maintainer/widgets.git/info/refs?service=git-upload-pack",
  });
  download.on("error", () => {}).resume();
  const stall = github.inject("issues/create-comment", faults.stall());
  const reply = gateway.send(comment("Never"));
  await stall.reached();
  assert.equal((await gateway.program.kill("SIGTERM")).code, 0);
  assert.match((await reply).text, /may or may not have happened/);
  assert.deepEqual(await outcomesOf("comment"), ["uncertain"]);
});

test("--ca-file keeps one CA for all replicas, and refuses one that cannot serve", async (t) => {
  const { serve, sandbox } = await openServed(t);
  const args = ["--ca-file", "ca.pem"];
  const [one, other] = await Promise.all([serve(args), serve(args)]);
  assert.equal(await other.statusOf({ ca: one.ca }), 200);
  assert.equal(statSync(sandbox.path("cwd/ca.pem")).mode & 0o777, 0o600);
  assert.doesNotMatch((await one.page("/ca.pem")).text, /PRIVATE/);

  sandbox.write("cwd/broken.pem", one.ca);
  for (const [file, env, message] of [
    ["broken.pem", {}, /cannot read a CA's certificate and key/],
    ["ca.pem", { GITHUB_HOST: "https://other.test" }, /cannot sign for GitHub's hosts/],
    ["ca.pem", { GITHUB_TOKEN: undefined }, /needs a credential/],
  ]) {
    const { code, stderr } = await sandbox.run(["gateway", "--port", "0", "--ca-file", file], {
      env,
    });
    assert.notEqual(code, 0);
    assert.match(stderr, message);
  }
});

test("a broker takes a key as the token or as the proxy's password", async (t) => {
  const { gateway, addKey, github, sandbox } = await openGateway(t, ["--broker"]);
  const key = await addKey("agent");
  for (const headers of [`token ${key}`, `Bearer ${key}`, basic(key)].map((authorization) => ({
    authorization,
  }))) {
    assert.equal(await gateway.statusOf({ password: null, headers }), 200);
  }
  const entries = Object.entries(gateway.variables);
  const filledIn = Object.fromEntries(
    entries.map(([name, value]) => [name, value.replace("hwk_YOUR_KEY", key)]),
  );
  for (const script of Object.values(CLIENTS)) await assertServes(gateway, script, filledIn);
  assert.ok(!JSON.stringify(github.requests.map(({ headers }) => headers)).includes(key));

  const seen = github.requests.length;
  for (const wrong of ["", `${key}0`, sandbox.token])
    assert.equal(await gateway.statusOf(asToken(wrong)), 401);
  assert.match((await gateway.connect({ password: `${key}0` })).heard, /^HTTP\/1.1 407/);
  assert.match(
    (await gateway.connect({ target: "elsewhere.test:443", password: null })).heard,
    /^HTTP\/1.1 407/,
  );
  assert.equal(github.requests.length, seen);
});

test("each key has its own limits", async (t) => {
  const { gateway, addKey, sandbox, comments } = await openGateway(t, [
    "--broker",
    "--requests-per-minute",
    "4",
  ]);
  const narrow = asToken(await addKey("narrow", "--allow-repos", "maintainer/widgets"));
  assert.deepEqual(
    [await gateway.statusOf(narrow), await gateway.statusOf({ ...narrow, path: VAULT })],
    [200, 403],
  );

  const reader = asToken(await addKey("reader", "--read-only"));
  assert.deepEqual(
    [await gateway.statusOf(reader), await gateway.statusOf(comment("a", reader)), comments()],
    [200, 403, []],
  );

  const { status, text } = await gateway.send(asToken(await addKey("few", "--toolsets", "issues")));
  assert.equal(status, 403);
  assert.match(text, /limited to some tools/);

  const busy = asToken(await addKey("busy"));
  const statuses = await Promise.all(Array.from({ length: 5 }, () => gateway.statusOf(busy)));
  assert.deepEqual(
    [statuses.sort(), await gateway.statusOf(narrow)],
    [[200, 200, 200, 200, 429], 200],
  );

  gateway.password = await addKey("leaving");
  const socket = await gateway.open(head(`GET ${WIDGETS}`));
  await socket.hears(/ 200 /);
  await sandbox.run(["key", "revoke", "leaving"]);
  socket.write(head(`GET ${WIDGETS}`));
  await socket.hears(/HTTP\/1.1 401/);
});

test("replicas share labels and approvals through Redis, and do nothing without it", async (t) => {
  const { serve, sandbox, addKey, answer, comments } = await openServed(t);
  const redis = await startRedis(sandbox);
  sandbox.env.HUBWARD_STATE_URL = redis.url;
  const [one, other] = await Promise.all(
    ["one", "other"].map((name) => serve(["--broker"], { XDG_STATE_HOME: sandbox.path(name) })),
  );
  const [agent, second] = [asToken(await addKey("agent")), asToken(await addKey("second"))];

  assert.equal(await one.statusOf({ ...agent, path: `${VAULT}/issues/1` }), 200);
  assert.match((await other.send(comment("Held", agent))).text, /ask-leak/);
  assert.equal(await other.statusOf(comment("Free", second)), 201);
  await answer();
  assert.equal(await one.statusOf(comment("Held", agent)), 201);
  assert.deepEqual(comments(), ["Free", "Held"]);

  await redis.stop();
  assert.deepEqual([await one.statusOf(second), (await one.page("/readyz")).status], [503, 503]);
});

test("--tls-cert encrypts the connection to the proxy too", async (t) => {
  const { serve, sandbox } = await openServed(t);
  const { file } = makeCertificate(sandbox.cwd);
  const gateway = await serve(["--tls-cert", file, "--tls-key", "key.pem"]);
  assert.match(gateway.variables.HTTPS_PROXY, /^https:/);
  const roots = sandbox.write("roots.pem", readFileSync(file) + gateway.ca);
  const env = { GIT_PROXY_SSL_CAINFO: file, SSL_CERT_FILE: roots, NODE_EXTRA_CA_CERTS: roots };
  const scripts = { ...CLIENTS, curl: `${CLIENTS.curl} --proxy-cacert ${file}` };
  for (const script of Object.values(scripts)) await assertServes(gateway, script, env);
});

test("Redis is reached over TLS, if its certificate is trusted and names it", async (t) => {
  const { serve, sandbox, addKey, github } = await openServed(t);
  mkdirSync(sandbox.path("tls"));
  const { file } = makeCertificate(sandbox.path("tls"));
  const { port, close } = await listenOnLoopback(net.createServer());
  await close();
  await startRedis(
    sandbox,
    ...["--bind", "127.0.0.1", "--tls-port", String(port), "--tls-auth-clients", "no"],
    ...[
      "--tls-cert-file",
      file,
      "--tls-key-file",
      sandbox.path("tls/key.pem"),
      "--requirepass",
      "word",
    ],
  );
  const urlFor = (host) => `rediss://:word@${host}:${port}`;
  const list = async (host) => (await sandbox.run(["key", "list", "--state", urlFor(host)])).stderr;
  assert.match(await list("127.0.0.1"), /certificate cannot be verified: self-signed/);

  sandbox.env.SSL_CERT_FILE = sandbox.write(
    "roots.pem",
    `${readFileSync(file)}${readFileSync(github.certificateFile)}`,
  );
  assert.match(await list("localhost"), /certificate cannot be verified: hostname mismatch/);
  sandbox.env.HUBWARD_STATE_URL = urlFor("127.0.0.1");
  const gateway = await serve(["--broker"]);
  assert.equal(await gateway.statusOf(comment("Hello", asToken(await addKey("agent")))), 201);
});
