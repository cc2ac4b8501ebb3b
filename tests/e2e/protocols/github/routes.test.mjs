// Where a request may go, and where its token may: redirects, links, TLS and proxies.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connectTracker, dataOf, errorOf, faults, openTracker } from "../../support/index.mjs";

const LISTING = "issues/list-for-repo";
const list = (session) => session.call("github_list_issues");
const create = (session) => session.call("github_create_issue", { title: "A", body: "B" });
const tokensSent = ({ requests }) => requests.map(({ headers }) => "authorization" in headers);

test("reads and writes follow a renamed repository, with the token", async (t) => {
  const { session, github, repo } = await connectTracker(t, { private: true });
  repo.rename("maintainer/gadgets");
  await dataOf(create(session));
  assert.equal((await dataOf(list(session))).count, 1);
  assert.deepEqual(
    github.toolRequests.map(({ status }) => status),
    [307, 201, 301, 200],
  );
});

test("no redirect carries the token to another origin", async (t) => {
  const { session, github } = await connectTracker(t);
  const otherName = github.origin.replace("127.0.0.1", "localhost");
  for (const origin of [await github.addOrigin(), otherName]) {
    for (const status of [301, 302, 303, 307, 308]) {
      github.inject(LISTING, faults.redirect({ status, origin }));
      await dataOf(list(session));
      assert.deepEqual(tokensSent(github).slice(-2), [true, false]);
    }
  }
});

test("another origin's refusal is blamed on neither the token nor its quota", async (t) => {
  const { session, github } = await connectTracker(t);
  const origin = await github.addOrigin();
  for (const status of [401, 429]) {
    github.inject(LISTING, faults.redirect({ origin }));
    github.inject(LISTING, faults.reply(status));
    assert.equal(
      await errorOf(list(session)),
      `GitHub redirected to ${origin}, which answered ${status}. ` +
        "The token is sent only to GITHUB_HOST; if the server has moved, update that.",
    );
  }
  github.inject(LISTING, faults.redirect({ origin }));
  github.inject(LISTING, faults.reply(404));
  assert.match(await errorOf(list(session)), /answered 404\. The file is not there yet/);
  await dataOf(list(session));
});

test("neither a write nor the next page goes to another origin", async (t) => {
  const { session, github } = await connectTracker(t);
  const origin = await github.addOrigin();
  github.inject("issues/create", faults.redirect({ status: 307, origin }));
  assert.match(await errorOf(create(session)), /redirected a write to another site/);

  const link = `<${origin}/api/v3/repos/maintainer/widgets/issues?page=2>; rel="next"`;
  github.inject(LISTING, faults.reply(200, [], { headers: { link } }));
  assert.match(await errorOf(list(session)), /next page on another site/);
  assert.equal(github.toolRequests.length, 2);
});

test("a redirect that is unsafe or endless is refused", async (t) => {
  const { sandbox, session, github } = await connectTracker(t, { tls: true });
  const cases = [
    [faults.redirect({ origin: await github.addOrigin() }), /to an unencrypted address/, 1],
    [faults.redirect({ origin: "file://", url: sandbox.write("a.json", "[]") }), /unusable/, 1],
    [faults.reply(302), /to an unusable address/, 1],
    [faults.redirect(), /more than 5 times/, 6],
  ];
  for (const [fault, error, requests] of cases) {
    const injection = github.inject(LISTING, fault, { times: Infinity });
    assert.match(await errorOf(list(session)), error);
    assert.equal(github.toolRequests.length, requests);
    github.requests.length = 0;
    injection.release();
  }
});

test("plain http is for loopback only", async (t) => {
  const { sandbox } = await openTracker(t);
  // `tools` checks the settings, and sends nothing.
  const check = (GITHUB_HOST) => sandbox.run(["tools"], { env: { GITHUB_HOST } });
  for (const host of ["http://127.0.0.1:81", "http://localhost", "http://[::1]:81", "ghes.test"]) {
    assert.equal((await check(host)).code, 0, host);
  }
  for (const host of ["http://ghes.test", "http://127.0.0.1.test", "http://localhost.test"]) {
    const { code, stderr } = await check(host);
    assert.equal(code, 2, host);
    assert.match(stderr, /plain http on loopback only/);
  }
});

test("a certificate that cannot be verified gets no request", async (t) => {
  const { sandbox, github } = await openTracker(t, { tls: true });
  const cases = [
    { SSL_CERT_FILE: undefined },
    { SSL_CERT_FILE: sandbox.path("missing.pem") },
    { GITHUB_HOST: github.origin.replace("127.0.0.1", "localhost") },
  ];
  for (const env of cases) {
    const session = await sandbox.connect({ env });
    assert.match(
      await errorOf(list(session)),
      /^cannot verify the certificate .* SSL_CERT_FILE to its certificate\.$/,
    );
  }
  assert.deepEqual(github.requests, []);
});

test("a proxy is used under each usual name, and never sees the token", async (t) => {
  const { sandbox, github } = await openTracker(t, { proxy: true });
  const url = github.proxy.url.replace("//", "//ada:open%20sesame@");
  const names = ["HTTPS_PROXY", "https_proxy", "ALL_PROXY", "all_proxy"];
  for (const name of names) {
    await dataOf(list(await sandbox.connect({ env: { HTTPS_PROXY: undefined, [name]: url } })));
  }
  assert.deepEqual(
    github.proxy.tunnels.map(({ headers }) => [
      headers.authorization,
      headers["proxy-authorization"],
    ]),
    names.map(() => [undefined, `Basic ${btoa("ada:open sesame")}`]),
  );
  assert.ok(github.requests.every(({ headers }) => !headers["proxy-authorization"]));
});

test("loopback is never proxied", async (t) => {
  const { sandbox, github } = await openTracker(t, { proxy: true });
  const env = { GITHUB_HOST: await github.addOrigin(), http_proxy: github.proxy.url };
  await dataOf(list(await sandbox.connect({ env })));
  assert.deepEqual(github.proxy.tunnels, []);
});

test("a write that a proxy turns away is known not to have happened", async (t) => {
  const { sandbox } = await openTracker(t, { proxy: true });
  const session = await sandbox.connect({ env: { GITHUB_HOST: "https://ghes.test:444" } });
  assert.match(await errorOf(create(session)), /^cannot reach ghes\.test: .*403.* HTTPS_PROXY/);
});

test("an error about a proxy does not show its password", async (t) => {
  const { sandbox, github } = await openTracker(t, { proxy: true });
  const HTTPS_PROXY = github.proxy.url.replace("http://", "htp://ada:sesame@");
  const error = await errorOf(list(await sandbox.connect({ env: { HTTPS_PROXY } })));
  assert.match(error, /^cannot reach ghes\.test: .* HTTPS_PROXY/);
  assert.doesNotMatch(error, /sesame/);
});
