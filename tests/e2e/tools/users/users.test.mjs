import assert from "node:assert/strict";
import { test } from "node:test";
import { assertShape, connectOfficial, dataOf, errorOf, faults } from "../../support/index.mjs";

test("get_me", async (t) => {
  const { session, github } = await connectOfficial(t);
  const me = await dataOf(session.call("get_me"));
  assertShape(me, "User");
  assert.deepEqual(
    [me.login, me.details.bio, me.details.followers],
    ["agent", "Works on widgets.", 0],
  );
  assert.equal("name" in me.details, false);

  github.inject("users/get-authenticated", faults.reply(401));
  assert.match(await errorOf(session.call("get_me")), /wrong, expired or revoked/);
});

test("search_users", async (t) => {
  const { session, github } = await connectOfficial(t);
  const found = await dataOf(session.call("search_users", { query: "main", sort: "joined" }));
  assertShape(found, "SearchUsersResult");
  assert.deepEqual(
    found.items.map(({ login }) => login),
    ["maintainer"],
  );
  assert.equal(github.requests.at(-1).query.q, "type:user main");

  assert.deepEqual((await dataOf(session.call("search_users", { query: "type:org" }))).items, []);
  assert.match(await errorOf(session.call("search_users", { query: " " })), /must not be empty/);
});

test("search_orgs", async (t) => {
  const { session, github } = await connectOfficial(t, { args: ["--toolsets", "orgs"] });
  github.addRepo("mainframes/os").organization.teams.push({ slug: "core", members: [] });
  const { items } = await dataOf(session.call("search_orgs", { query: "main" }));
  assert.deepEqual(
    items.map(({ login }) => login),
    ["mainframes"],
  );
  assert.equal(github.requests.at(-1).query.q, "type:org main");
});
