import assert from "node:assert/strict";
import { test } from "node:test";
import { openSkill } from "./support.mjs";

test("github-search finds each kind of thing", async (t) => {
  const { repo, fill, shell, tool, end } = await openSkill(t, "github-search", {
    files: { "a.c": "int other;\n" },
    prepare: ({ git }) => git.commit({ "b.c": "int widgets;\n" }, { message: "Count widgets" }),
  });
  repo.addIssue({ title: "Too few widgets", labels: ["bug"] });
  repo.addPullRequest({ title: "Add widgets" });
  repo.addIssue({ title: "Something else" });
  const hits = async (name, key) => (await tool(name)).items.map((item) => item[key]);

  fill({ WORDS: "widgets", FILE: "b.c" });
  assert.equal(await shell("git grep"), "b.c:1:int widgets;\n");
  assert.deepEqual(await hits("search_code", "path"), ["b.c"]);
  assert.equal(await tool("get_file_contents"), "int widgets;\n");
  assert.deepEqual(await hits("search_issues", "number"), [1]);
  assert.deepEqual(await hits("search_pull_requests", "number"), [2]);
  assert.deepEqual(await hits("search_commits", "sha"), [repo.git.head()]);
  assert.deepEqual(await hits("search_repositories", "full_name"), [repo.fullName]);

  assert.equal(await shell("gh api --method GET"), "bug\n");
  assert.equal(JSON.parse(await shell("gh api graphql")).data.repository.issues.totalCount, 2);
  assert.equal(JSON.parse(await shell("gh api rate_limit")).limit, 30);
  end();
});
