// Replies of the real GitHub that the stand-in does not give by itself.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connectOfficial, dataOf, errorOf, faults } from "../../support/index.mjs";

const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
const json = (status, body, headers) =>
  faults.reply(status, JSON.stringify(body), {
    headers: { "content-type": "application/json", ...headers },
  });

test("issues are searched by keyword", async (t) => {
  const { github, call } = await connectOfficial(t);
  await dataOf(call("search_issues", { query: "crash", search_type: "keyword" }));
  assert.equal(
    github.requestsTo("search/issues-and-pull-requests")[0].query.search_type,
    undefined,
  );
  assert.match(
    await errorOf(call("search_issues", { query: "x", search_type: "semantic" })),
    /only by keyword/,
  );
});

test("an organisation under single sign-on costs only its own teams", async (t) => {
  const { github, session } = await connectOfficial(t);
  const nodes = [null, { login: "open", teams: { nodes: [{ name: "Core", slug: "core" }] } }];
  const answer = (path) =>
    json(200, {
      data: { user: { organizations: { nodes } } },
      errors: [{ type: "FORBIDDEN", path, message: "SAML" }],
    });
  github.inject("graphql", answer(["user", "organizations", "nodes", 0]));
  const { data, notes } = await session.call("get_teams", { user: "agent" });
  assert.deepEqual(
    data.map(({ org }) => org),
    ["open"],
  );
  assert.match(notes.join(), /withheld some items/);
  github.inject("graphql", answer(["user"]));
  assert.match(await errorOf(session.call("get_teams", { user: "agent" })), /SAML/);
});

test("a 403 blames a scope only if the token lacks it", async (t) => {
  const { github, call } = await connectOfficial(t);
  for (const [message, scopes, advice] of [
    ["Repository was archived so is read-only.", "repo", /until its owner unarchives it/],
    ["Locked", "gist, repo", /Check that the token may do this/],
    ["Locked", "gist", /needs one of these scopes: repo/],
  ]) {
    const headers = { "x-accepted-oauth-scopes": "repo", "x-oauth-scopes": scopes };
    github.inject("issues/create", json(403, { message }, headers));
    assert.match(await errorOf(call("issue_write", { method: "create", title: "X" })), advice);
  }
});

test("files can be pushed to a branch whose tree is empty", async (t) => {
  const { github, repo, call } = await connectOfficial(t);
  const identity = ["-c", "user.name=maintainer", "-c", "user.email=maintainer@example.com"];
  const commit = repo.git.run([...identity, "commit-tree", "-m", "Empty", EMPTY_TREE]).trim();
  repo.git.run(["branch", "bare", commit]);
  const files = [{ path: "a/b", content: "1\n" }];
  await dataOf(call("push_files", { branch: "bare", message: "Add", files }));
  assert.ok(!github.requests.some(({ url, body }) => `${url}${body}`.includes(EMPTY_TREE)));
  assert.equal(repo.git.run(["ls-tree", "-r", "--name-only", "bare"]).trim(), "a/b");
});

test("a reply of five million values is refused unparsed", async (t) => {
  const { github, call } = await connectOfficial(t);
  for (const value of ["{}", "0"]) {
    github.inject("repos/list-branches", faults.reply(200, `[${`${value},`.repeat(5e6)}{}]`));
    assert.match(await errorOf(call("list_branches")), /too many values/);
  }
});

test("under lockdown, an App's token sees the repositories where it is installed", async (t) => {
  const { github, repo, call } = await connectOfficial(t, { args: ["--lockdown-mode"] });
  const other = github.addRepo("other/foreign");
  github.inject("users/get-authenticated", json(403, { message: "Resource not accessible" }));
  for (const { owner, name } of [repo, other]) {
    const permissions = { admin: false, push: false, pull: false };
    const found = { id: name.length, full_name: `${owner}/${name}`, private: false, permissions };
    github.inject("repos/get", json(200, found));
    const repositories = [{ full_name: "maintainer/widgets" }];
    github.inject("apps/list-repos-accessible-to-installation", json(200, { repositories }));
    const { isError, data } = await call("list_branches", { owner, repo: name });
    assert.equal(isError || data.length === 0, name === other.name, JSON.stringify(data));
  }
});
