import assert from "node:assert/strict";
import { test } from "node:test";
import { addCollaborator } from "../../../fake_github/routes/collaborators.mjs";
import {
  allItems,
  assertShape,
  connectOfficial,
  dataOf,
  errorOf,
  unwrap,
} from "../../support/index.mjs";

test("searches and collaborators", async (t) => {
  const { call, session, sandbox, repo, github } = await connectOfficial(t, {
    files: { "src/a.cpp": "vector<int> parse();\n" },
  });
  const other = github.addRepo("ann/parser", { files: { "b.c": "parse\n" }, message: "Fix a & b" });
  other.description = "Parses <things>\u200B";
  const search = (what, args) => session.call(`search_${what}`, args);

  await t.test("search_code gives trimmed hits with their fragments", async () => {
    const found = await dataOf(search("code", { query: `parse repo:${repo.fullName}` }));
    assertShape(found, "CodeSearchResult");
    const [{ path, repository, text_matches }] = found.items;
    assert.deepEqual(
      [found.total_count, path, repository, text_matches[0].fragment],
      [1, "src/a.cpp", repo.fullName, "vector<int> parse();"],
    );
    const args = { query: "parse", fields: ["name"], sort: "indexed", order: "asc", perPage: 1 };
    const names = await allItems(session.call, "search_code", args, ({ data }) => data.items);
    assert.deepEqual(names, [{ name: "b.c" }, { name: "a.cpp" }]);
  });

  await t.test("search_commits says which repository each is in", async () => {
    const { total_count, items } = await dataOf(
      search("commits", { query: "a & b", sort: "author-date" }),
    );
    assertShape(items, "[]Commit", ["repository"]);
    assertShape(items[0].repository, "RepoRef");
    assert.deepEqual(
      [total_count, items[0].sha, items[0].repository.full_name],
      [1, other.git.head(), "ann/parser"],
    );
    assert.deepEqual(unwrap(items[0].commit.message), { author: "maintainer", text: "Fix a & b" });
  });

  await t.test("search_repositories gives all fields only when asked", async () => {
    const minimal = await dataOf(search("repositories", { query: "parses" }));
    const whole = await dataOf(search("repositories", { query: "parses", minimal_output: false }));
    assertShape(minimal, "SearchRepositoriesResult");
    assert.equal(whole.items[0].owner.login, "ann");
    for (const { items } of [minimal, whole]) {
      assert.deepEqual(unwrap(items[0].description), {
        author: "ann/parser",
        text: "Parses <things>",
      });
    }
  });

  await t.test("each search passes on why GitHub refuses it", async () => {
    for (const what of ["code", "commits", "repositories"]) {
      assert.match(await errorOf(search(what, { query: "a repo:no/such" })), /cannot be searched/);
    }
  });

  await t.test("list_repository_collaborators gives roles, page by page", async () => {
    const list = (args) => call("list_repository_collaborators", args);
    addCollaborator(repo, "ann", { role: "triage", isOutside: true });
    const { items, ...pages } = await dataOf(list({ perPage: 1 }));
    assertShape(items, "[]Collaborator");
    assert.deepEqual(pages, { nextPage: 2, prevPage: 0, firstPage: 0, lastPage: 2 });
    const outside = (await dataOf(list({ affiliation: "outside" }))).items;
    assert.deepEqual(
      outside.map(({ login, role_name }) => [login, role_name]),
      [["ann", "triage"]],
    );
    github.addToken(sandbox.env.GITHUB_TOKEN, { access: "read" });
    assert.match(await errorOf(list()), /403: Must have push access/);
  });
});
