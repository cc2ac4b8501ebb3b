import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";
import { test } from "node:test";
import { dataOf, errorOf, faults } from "../support/index.mjs";
import { COMMENT, openBare } from "./support.mjs";

const MINT = "apps/create-installation-access-token";
const READ = ["issue_read", { method: "get", issue_number: 1 }];

async function openApp(t) {
  const world = await openBare(t);
  const { sandbox, github } = world;
  const app = github.addApp({
    account: "maintainer",
    newToken: () => sandbox.watchedToken("ghs_"),
  });
  Object.assign(sandbox.env, {
    GITHUB_APP_ID: String(app.id),
    GITHUB_APP_INSTALLATION_ID: String(app.installationId),
    GITHUB_APP_PRIVATE_KEY_PATH: sandbox.write("key.pem", app.pem()),
  });
  for (const name of ["maintainer/api-one", "maintainer/api-two", "other/widgets"]) {
    github.addRepo(name, { private: true, files: null });
  }
  /** What the token was asked for with which a read was made. */
  const wishFor = async (args, env) => {
    await dataOf((await world.serve({ args, env })).call(...READ));
    return app.minted.at(-1).wish;
  };
  return { ...world, app, wishFor };
}

test("an App's key works in each form, and one token serves many calls", async (t) => {
  const { sandbox, app, serve, wishFor } = await openApp(t);
  const { call } = await serve({ env: { GITHUB_TOKEN: sandbox.watchedToken() } });
  await Promise.all([READ, READ, ["add_issue_comment", COMMENT]].map((c) => dataOf(call(...c))));
  assert.deepEqual(
    app.minted.map(({ wish }) => wish),
    [{}],
  );

  const inline = app.pem("pkcs8").replaceAll("\n", "\\n");
  await wishFor([], { GITHUB_APP_PRIVATE_KEY_PATH: undefined, GITHUB_APP_PRIVATE_KEY: inline });
  sandbox.write("key.pem", `\uFEFF\r\n${app.pem().replaceAll("\n", " \r\n")}`);
  await wishFor([]);
  assert.equal(app.minted.length, 3);
});

test("its tokens are narrowed to the repositories in reach, and to reading", async (t) => {
  const { sandbox, github, app, wishFor } = await openApp(t);
  const reading = { metadata: "read", contents: "read", issues: "read" };
  assert.deepEqual(await wishFor(["--read-only"]), { permissions: reading });
  assert.deepEqual(await wishFor([], { HUBWARD_WRITE_TOKEN: sandbox.token }), {
    permissions: reading,
  });
  assert.deepEqual(
    await wishFor(["--allow-repos=maintainer/widgets,other/api-one", "--read-only"]),
    {
      permissions: reading,
      repositories: ["widgets"],
    },
  );
  assert.deepEqual(github.requestsTo("apps/list-repos-accessible-to-installation"), []);

  const rows = [
    [["--allow-repos=*/widgets,maintainer/api-t*"], ["widgets", "api-two"]],
    [["--deny-repos=maintainer/api-*"], ["widgets"]],
    [["--allow-repos=maintainer/widgets,maintainer/gone"], ["widgets"]],
  ];
  for (const [args, repositories] of rows) {
    assert.deepEqual(await wishFor(args), { repositories });
    assert.deepEqual(app.minted.at(-2).wish, { permissions: { metadata: "read" } });
  }
  assert.equal(github.requestsTo("apps/revoke-installation-access-token").length, rows.length);
});

test("no token is used that is wider than was asked for", async (t) => {
  const { sandbox, github, serve } = await openApp(t);
  const none = await serve({ args: ["--allow-repos=other/*"] });
  assert.match(await errorOf(none.session.call("get_me")), /installed on none of the allowed/);

  const wide = { token: sandbox.token, expires_at: "2999-01-01T00:00:00Z" };
  const rows = [
    ["--read-only", { permissions: { contents: "write" } }],
    ["--allow-repos=maintainer/widgets", { repository_selection: "all" }],
  ];
  for (const [flag, more] of rows) {
    github.inject(MINT, faults.reply(201, JSON.stringify({ ...wide, ...more })));
    const { session } = await serve({ args: [flag] });
    assert.match(await errorOf(session.call("get_me")), /can do more than was asked for/);
  }
  assert.deepEqual(github.requestsTo("users/get-authenticated"), []);
});

test("a token is renewed before it ends, and after GitHub has ended it", async (t) => {
  const { github, app, serve, tokensOf } = await openApp(t);
  const { whoAmI } = await serve();
  app.lifetimeSeconds = 200;
  await whoAmI();
  app.lifetimeSeconds = 3600;
  // While the old one lasts, a failure to renew it does no harm.
  github.inject(MINT, faults.serverError());
  await whoAmI();
  await whoAmI();
  await whoAmI();
  github.revoke(app.minted.at(-1).token);
  await whoAmI();
  const [first, second, third] = app.minted.map(({ token }) => token);
  assert.deepEqual(tokensOf("users/get-authenticated"), [
    ...[first, first, second, second],
    ...[second, third],
  ]);
});

test("a wrong key or id is explained, and a new key counts at once", async (t) => {
  const { sandbox, app, serve } = await openApp(t);
  const { session, whoAmI } = await serve();
  await whoAmI();
  const pem = (kind, options, more) =>
    generateKeyPairSync(kind, options).privateKey.export({ type: "pkcs8", format: "pem", ...more });
  const rows = [
    [pem("rsa", { modulusLength: 1024 }), /check its id, its key and the clock/],
    [pem("ed25519"), /not an RSA private key/],
    [pem("ed25519", {}, { cipher: "aes-128-cbc", passphrase: "word" }), /or has a passphrase/],
  ];
  for (const [key, message] of rows) {
    sandbox.write("key.pem", key);
    assert.match(await errorOf(session.call("get_me")), message);
  }
  sandbox.write("key.pem", app.pem());
  await whoAmI();
  const lost = await serve({ args: ["--app-installation-id=9"] });
  assert.match(await errorOf(lost.call(...READ)), /check that 9 is an installation of this App/);
});
