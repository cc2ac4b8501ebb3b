// Nothing crosses between callers, whichever the store.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { comment, MERGE, READ_PLAN, VAULT, WIDGETS } from "../../enforce/approvals/support.mjs";
import {
  approveOnce,
  dataOf,
  ERAS,
  errorOf,
  findLeaks,
  heldOf,
  waitFor,
} from "../../support/index.mjs";
import { openTeam, STORES } from "./support.mjs";

test("a token, and what was fetched with it, serves its caller alone", async (t) => {
  const { serve, addCaller, github, sandbox } = await openTeam(t);
  const server = await serve([], { GITHUB_REPO: "maintainer/vault" });
  github.addRepo("maintainer/code", { private: true, files: { "a.txt": "The code\n" } });
  const insider = addCaller({ login: "insider" });
  const stranger = addCaller({ login: "stranger", access: "none" });
  assert.equal((await dataOf(server.call(["get_me"], insider))).login, "insider");
  await dataOf(server.call(READ_PLAN, insider));

  const before = github.requests.length;
  assert.equal((await dataOf(server.call(["get_me"], stranger))).login, "stranger");
  assert.match(await errorOf(server.call(READ_PLAN, stranger)), /404/);
  for (const { headers } of github.requests.slice(before)) {
    assert.deepEqual(
      [headers.authorization, headers["if-none-match"]],
      [`Bearer ${stranger.token}`, undefined],
    );
  }
  assert.ok(github.requests.every(({ headers }) => !headers.authorization.includes(sandbox.token)));
  const quoted = server.call(comment(`Mine is ${btoa(insider.token)}`, VAULT), insider);
  assert.match(await errorOf(quoted), /a secret \(credential\)/);

  const cloning = await serve([], { GITHUB_REPO: "maintainer/code" });
  const read = ["github_read_file", { path: "a.txt" }];
  assert.match(JSON.stringify(await dataOf(cloning.call(read, insider))), /The code/);
  await errorOf(cloning.call(read, stranger));
  await cloning.program.stop();
  assert.deepEqual(readdirSync(sandbox.path("cache/hubward/callers")), []);
});

for (const store of STORES) {
  for (const isBroker of [false, true]) {
    test(`labels, approvals, grants and caps are each ${isBroker ? "key" : "token"}'s own, in ${store}`, async (t) => {
      const { serve, addCaller, addKey, person, labels, propose } = await openTeam(t, { store });
      const server = await serve(isBroker ? ["--broker"] : [], { HUBWARD_WRITES_PER_HOUR: "3" });
      const [one, two] = isBroker
        ? [await addKey("one"), await addKey("two")]
        : [addCaller(), addCaller()];

      await dataOf(server.call(READ_PLAN, one));
      assert.match(
        (await heldOf(server.call(comment("Hello"), one))).error,
        /ask-leak.*server's operator/,
      );
      await dataOf(server.call(comment("Hello"), two));
      const [{ caller }, ...others] = await labels();
      assert.deepEqual(others, []);
      await person("labels", caller, "--clear");
      await dataOf(server.call(comment("Hello again"), one));

      const first = await heldOf(server.call(MERGE, one));
      await person("approve", first.request_id);
      assert.notEqual((await heldOf(server.call(MERGE, two))).request_id, first.request_id);
      await dataOf(server.call(MERGE, one));

      const next = [MERGE[0], { ...WIDGETS, pullNumber: propose().number }];
      await person("approve", (await heldOf(server.call(next, one))).request_id, "--always");
      await heldOf(server.call(next, two));
      await dataOf(server.call(next, one));

      assert.match(await errorOf(server.call(comment("More"), one)), /cap on writes/);
      await dataOf(server.call(comment("More"), two));
    });
  }

  test(`a key holds its own repositories, toolsets and expiry, in ${store}`, async (t) => {
    const { serve, addKey, person, sandbox, github } = await openTeam(t, { store });
    const server = await serve(["--broker"]);
    const brief = await addKey("brief", "--expires", "2s");
    const status = async (key) => (await server.request("tools/list", {}, key)).status;
    assert.equal(await status(brief), 200);
    const narrow = await addKey(
      "Narrow",
      "--allow-repos",
      "maintainer/widgets",
      "--toolsets",
      "issues,labels",
      "--read-only",
    );
    const plain = await addKey("plain", "--expires", "never");

    const widest = { path: "/x/all" };
    assert.equal((await server.toolNames({ ...plain, ...widest })).length, 44);
    const names = await server.toolNames({ ...narrow, ...widest });
    assert.deepEqual(
      ["list_label", "issue_write", "get_me"].map((name) => names.includes(name)),
      [true, false, false],
    );
    await dataOf(server.call(["list_issues", WIDGETS], narrow));
    assert.match(await errorOf(server.call(READ_PLAN, narrow)), /blocked by repos\.allow/);
    await dataOf(server.call(READ_PLAN, plain));
    assert.match(
      await errorOf(server.call(comment(`Use ${narrow.token}`, VAULT), plain)),
      /hubward key/,
    );
    assert.ok(
      github.requests.every(({ headers }) => headers.authorization === `Bearer ${sandbox.token}`),
    );

    await person("key", "revoke", "narrow");
    const forged = { token: plain.token.replace(/.$/, "x") };
    assert.deepEqual(
      await Promise.all([narrow, forged, sandbox, plain].map(({ token }) => status({ token }))),
      [401, 401, 401, 200],
    );
    await waitFor("the expiry", async () => (await status(brief)) === 401);
    const listed = JSON.parse((await person("key", "list", "--json")).stdout);
    assert.deepEqual(
      listed.map(({ name, expiry }) => [name, expiry]),
      [["plain", null]],
    );
    const holders = findLeaks(sandbox.folder, plain.token.slice(-30)).map(({ path }) => path);
    assert.deepEqual(
      holders.map((path) => path.replace(/.*\./, "")),
      ["stdout"],
    );
  });
}

test("a broker's agent cannot answer its own request", async (t) => {
  const { serve, addKey, pull } = await openTeam(t);
  const server = await serve(["--broker"]);
  const key = await addKey("agent");
  for (const era of ERAS) {
    const session = await server.connect({ era, onElicit: approveOnce, ...key });
    await heldOf(session.call(...MERGE));
  }
  assert.equal(pull.issue.state, "open");
});

test("a slip in a key's limits makes no key", async (t) => {
  const { sandbox, addKey, person } = await openTeam(t);
  await addKey("taken");
  for (const [words, message] of [
    ["add taken", /key taken already/],
    ["add a_b", /letters, digits and hyphens/],
    ["add x --toolsets isues", /Did you mean issues/],
    ["add x --toolsets=", /is empty/],
    ["add x --deny-repos a/b", /cannot be limited by --deny-repos/],
    ["add x --expires soon", /takes a duration/],
    ["add", /takes a name/],
    ["revoke x", /no key x/],
  ]) {
    const { code, stdout, stderr } = await sandbox.run(["key", ...words.split(" ")]);
    assert.ok(code !== 0 && stdout === "", words);
    assert.match(stderr, message);
  }
  assert.match(
    (await person("key", "list")).stdout,
    /^taken, for another 90 days: the server's tools on all[^\n]*\n$/,
  );
});
