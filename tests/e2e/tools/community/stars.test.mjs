import assert from "node:assert/strict";
import { test } from "node:test";
import { dataOf, errorOf, heldOf } from "../../support/index.mjs";
import { openCommunity, VAULT, WIDGETS } from "./support.mjs";

test("stars are given, listed and taken back, and are as visible as their repository", async (t) => {
  const { repo, vault, serve } = await openCommunity(t);
  const call = await serve();
  const names = async (by, args) =>
    (await dataOf(by("list_starred_repositories", args))).map(({ full_name }) => full_name);
  for (const place of [WIDGETS, VAULT]) await dataOf(call("star_repository", place));
  assert.match(await errorOf(call("star_repository", { ...VAULT, repo: "absent" })), /404/);

  assert.deepEqual(await names(await serve("--deny-repos", vault.fullName)), [repo.fullName]);
  await dataOf(call("star_repository", WIDGETS));
  assert.deepEqual(await names(call, { direction: "asc" }), [repo.fullName, vault.fullName]);
  assert.match((await heldOf(call("unstar_repository", WIDGETS))).error, /ask-leak/);
  await dataOf(call("unstar_repository", VAULT));
  assert.deepEqual(await names(call, { username: "agent" }), [repo.fullName]);
});
