// All seven tools, by both official clients, on real code: some of the packages these tests use.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { CHECKOUT, ERAS, filesIn, unwrap } from "../support/index.mjs";
import { allPages, dataOf, namesOf, outputOf, prepare, textOf } from "./support.mjs";

const PACKAGES = ["ajv", "eslint", "graphql", "hono", "zod"];

test("a real tree of some thousands of files", async (t) => {
  const files = {};
  for (const name of PACKAGES) filesIn(join(CHECKOUT, "node_modules", name), `${name}/`, files);
  assert.ok(Object.keys(files).length > 2000);
  const { repo, connect } = await prepare(t, { files, private: true });

  const query = "extends Error";
  const expected = repo.git.run(["grep", "-Inz", query, "HEAD"]).split("\n");
  const places = expected.map((row) => row.slice("HEAD:".length).split("\0", 2).join(":"));

  for (const era of ERAS) {
    await t.test(`serves the ${era} client`, async () => {
      const { client, search, read, list, pull } = await connect({ era });
      assert.deepEqual(namesOf(await list()), PACKAGES);

      const found = await allPages((next) => search(query, { max_results: 10, ...next }));
      assert.ok(found.length > 1);
      assert.deepEqual(
        found.flatMap((page) => outputOf(page).match(/^[^:\s]+:\d+(?=:)/gm)),
        places,
      );

      const path = "eslint/lib/linter/linter.js";
      const pages = await allPages((next) => read(path, next));
      assert.equal(pages.map(textOf).join(""), files[path].toString());

      const commit = repo.git.commit({ "zod/NEWS": `${era}\n` });
      assert.equal(dataOf(await pull()).sha, commit.slice(0, 7));
      assert.equal(textOf(await read("zod/NEWS")), `${era}\n`);

      const title = `Seen by the ${era} client`;
      const { number } = dataOf(await client.call("github_create_issue", { title, body: "Text." }));
      assert.equal(dataOf(await client.call("github_list_issues")).issues[0].number, number);
      assert.equal(
        unwrap(dataOf(await client.call("github_get_issue", { number })).title).text,
        title,
      );
      assert.deepEqual(client.errors, []);
    });
  }
});
