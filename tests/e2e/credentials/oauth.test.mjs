import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import net from "node:net";
import { test } from "node:test";
import { listenOnLoopback } from "../../fake_github/listener.mjs";
import { dataOf, ERAS, errorOf, waitFor } from "../support/index.mjs";
import { openBare } from "./support.mjs";

const ACCEPT = { action: "accept", content: {} };

async function openOAuth(t) {
  const world = await openBare(t);
  const { sandbox, github } = world;
  const oauth = github.addOAuthApp({ newToken: (prefix) => sandbox.watchedToken(prefix) });
  sandbox.env.GITHUB_OAUTH_CLIENT_ID = oauth.clientId;
  const opened = sandbox.path("opened");
  return {
    ...world,
    oauth,
    withBrowser: {
      GITHUB_OAUTH_CLIENT_SECRET: oauth.clientSecret,
      BROWSER: world.script("browser", `echo "$1" > ${opened}.new; mv ${opened}.new ${opened}`),
    },
    async openedPage() {
      await waitFor("the browser", () => existsSync(opened));
      const url = new URL(readFileSync(opened, "utf8"));
      rmSync(opened);
      return url;
    },
  };
}

/** As a browser would, but without a look-up of `localhost`. */
async function visit(url) {
  const reply = await fetch(String(url).replace("//localhost", "//127.0.0.1"), {
    redirect: "manual",
  });
  return reply.status === 302 ? visit(reply.headers.get("location")) : reply;
}

test("the first call opens a browser, and goes on once the person is back", async (t) => {
  const { github, oauth, serve, withBrowser, openedPage } = await openOAuth(t);
  const { session, whoAmI } = await serve({ env: withBrowser });
  await session.client.listTools();
  assert.deepEqual(github.requests, []);

  const calls = Promise.all([whoAmI(), whoAmI()]);
  const page = await openedPage();
  assert.equal(page.searchParams.get("scope"), "read:org repo");

  // Other visitors, silent or with a code of their own, change nothing.
  const callback = new URL(page.searchParams.get("redirect_uri"));
  const silent = net.connect(callback.port, "127.0.0.1").on("error", () => {});
  t.after(() => silent.destroy());
  await once(silent, "connect");
  assert.equal((await visit(`${callback}?code=theirs&state=guess`)).status, 400);
  assert.equal((await visit(`${callback}?code=theirs`)).status, 400);

  assert.match(await (await visit(page)).text(), /You can close this page/);
  assert.deepEqual(await calls, ["person", "person"]);
  assert.equal(oauth.issued.length, 1);
});

test("a token is refreshed, and one past saving leads to a new login", async (t) => {
  const { github, oauth, serve, withBrowser, openedPage, tokensOf } = await openOAuth(t);
  const { session, whoAmI } = await serve({ env: withBrowser });
  const logIn = async () => (await Promise.all([whoAmI(), openedPage().then(visit)]))[0];
  const lastUsed = () => tokensOf("users/get-authenticated").at(-1);
  oauth.lifetimeSeconds = 60;
  await logIn();
  oauth.lifetimeSeconds = 28_800;
  await whoAmI();
  const count = oauth.issued.length;
  assert.ok(count > 1);
  await whoAmI();
  assert.deepEqual([oauth.issued.length, lastUsed()], [count, oauth.issued.at(-1).token]);

  github.revoke(lastUsed());
  await whoAmI();
  assert.equal(oauth.issued.length, count + 1);

  oauth.revokeAll();
  assert.match(await errorOf(session.call("get_me")), /expired or was revoked.*a new login/);
  assert.equal(await logIn(), "person");
});

test("a refusal on GitHub's page is told", async (t) => {
  const { oauth, serve, withBrowser, openedPage } = await openOAuth(t);
  oauth.answer = "no";
  const { session } = await serve({ env: withBrowser });
  const [error] = await Promise.all([errorOf(session.call("get_me")), openedPage().then(visit)]);
  assert.match(error, /access_denied.*Do not call again unless/);
});

test("a fixed port is used without a browser, and a busy one is an error", async (t) => {
  const { serve, withBrowser } = await openOAuth(t);
  const { port, close } = await listenOnLoopback(net.createServer());
  const { session, whoAmI } = await serve({
    args: [`--oauth-callback-port=${port}`],
    env: { ...withBrowser, BROWSER: undefined },
  });
  assert.match(await errorOf(session.call("get_me")), new RegExp(`port ${port}.*in use`));
  await close();
  const [, page] = /open (\S+), and then/.exec(await errorOf(session.call("get_me")));
  await visit(page);
  await waitFor("the login", async () => !(await session.call("get_me")).isError);
  assert.equal(await whoAmI(), "person");
});

test("where nobody can be asked, the error has the code, and polling keeps its pace", async (t) => {
  const { github, oauth, serve, withBrowser, script } = await openOAuth(t);
  oauth.pollErrors = ["slow_down"];
  oauth.answer = "yes";
  const started = Date.now();
  const { session } = await serve({
    args: ["--oauth-scopes=public_repo"],
    env: { ...withBrowser, BROWSER: script("broken", "exit 3") },
  });
  const expected = `open ${github.origin}/login/device and enter the code ${oauth.userCode}`;
  assert.ok((await errorOf(session.call("get_me"))).includes(expected));
  await waitFor("the token", () => oauth.issued.length > 0);
  assert.ok(Date.now() - started >= 3000, "one second, and then the two that GitHub asked for");
  await waitFor("the login", async () => !(await session.call("get_me")).isError);
  assert.deepEqual([oauth.issued[0].scope, github.requestsTo("oauth").length], ["public_repo", 3]);
  const { tools } = await session.client.listTools();
  assert.ok(!tools.some(({ name }) => name === "get_teams"));
});

for (const era of ERAS) {
  for (const mode of ["form", "url"]) {
    test(`a ${era} client shows the code by ${mode}, and the write happens once`, async (t) => {
      const { github, oauth, serve } = await openOAuth(t);
      const asked = [];
      const onElicit = (params) => {
        asked.push(params);
        oauth.answer = "yes";
        return mode === "url" ? { action: "accept" } : ACCEPT;
      };
      const { call } = await serve({ era, onElicit: Object.assign(onElicit, { mode }) });
      await dataOf(call("add_issue_comment", { issue_number: 1, body: "Thanks" }));
      assert.equal(github.requestsTo("issues/create-comment").length, 1);
      assert.equal(asked.length, 1);
      assert.match(asked[0].message, /enter the code WDJB-MJHT/);
      assert.equal(asked[0].url, mode === "url" ? `${github.origin}/login/device` : undefined);
    });
  }
}

test("`hubward call` prints the code and waits, and an expired code is told", async (t) => {
  const { sandbox, oauth } = await openOAuth(t);
  oauth.answer = "yes";
  const done = await sandbox.run(["call", "get_me"]);
  assert.match(done.stderr, /enter the code WDJB-MJHT/);
  assert.equal(JSON.parse(done.stdout).login, "person");

  oauth.pollErrors = ["expired_token"];
  assert.match((await sandbox.run(["call", "get_me"])).stdout, /expired_token.*for a new code/);
  const wrong = await sandbox.run(["call", "get_me", "--oauth-client-id=other"]);
  assert.match(wrong.stdout, /check --oauth-client-id/);
});
