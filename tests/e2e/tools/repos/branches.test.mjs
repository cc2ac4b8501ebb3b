import assert from "node:assert/strict";
import { test } from "node:test";
import { allItems, assertShape, connectOfficial, dataOf, errorOf } from "../../support/index.mjs";

test("list_branches", async (t) => {
  const { call, repo, github } = await connectOfficial(t, {
    env: { HUBWARD_RESULT_BYTES: "4000" },
  });
  const names = Array.from({ length: 70 }, (_, i) => `topic/${String(i).padStart(60, "0")}`);
  const lines = names.map((name) => `create refs/heads/${name} ${repo.git.head()}\n`);
  repo.git.run(["update-ref", "--stdin"], lines.join(""));

  await t.test("has the official shape, and says that there is a next page", async () => {
    const { data, notes } = await call("list_branches", { perPage: 2 });
    assertShape(data, "[]Branch");
    assert.deepEqual(data[0], { name: "main", sha: repo.git.head(), protected: false });
    assert.deepEqual(notes, ["There is a next page. For the rest, call again with page=2."]);
  });

  await t.test("a page that does not fit goes on where it was cut", async () => {
    const rest = await allItems(call, "list_branches", { page: 2, perPage: 35 });
    assert.deepEqual(
      rest.map(({ name }) => name),
      names.slice(34),
    );
  });

  await t.test("an unchanged list costs no quota", async () => {
    await dataOf(call("list_branches", { perPage: 100 }));
    await dataOf(call("list_branches", { perPage: 100 }));
    assert.ok(github.requests.at(-1).headers["if-none-match"]);
  });

  await t.test("fails for a repository that is not there", async () => {
    assert.match(await errorOf(call("list_branches", { repo: "missing" })), /404.*Check the name/);
  });
});
