import assert from "node:assert/strict";
import { test } from "node:test";
import { assertShape, connectOfficial, dataOf, errorOf } from "../../support/index.mjs";

test("creating branches and repositories", async (t) => {
  const { call, session, repo, github, sandbox } = await connectOfficial(t, {
    allow: ["ask-publish"],
    defaultBranch: "trunk",
  });
  const { git } = repo;
  github.addRepo("acme/empty", { files: null });
  const create = (args) => session.call("create_repository", args);
  async function lookUp(fullName) {
    const headers = {
      authorization: `Bearer ${sandbox.token}`,
      "x-github-api-version": "2022-11-28",
    };
    const get = async (rest) =>
      (await fetch(`${github.origin}/api/v3/repos/${fullName}${rest}`, { headers })).json();
    const heads = (await get("/branches")).map(({ commit }) => commit.sha);
    return { ...(await get("")), heads };
  }

  await t.test("create_branch starts from the default branch, or from another", async () => {
    const data = await dataOf(call("create_branch", { branch: "fix/a" }));
    assert.deepEqual(Object.keys(data).sort(), ["node_id", "object", "ref", "url"]);
    assert.deepEqual([data.ref, data.object.sha], ["refs/heads/fix/a", git.head()]);
    const ahead = git.commit({ a: "a" }, { branch: "fix/a" });
    await dataOf(call("create_branch", { branch: "refs/heads/b", from_branch: "fix/a" }));
    assert.equal(git.head("b"), ahead);
  });

  await t.test("create_branch moves no branch, and needs a commit to start from", async () => {
    const failure = (args) => errorOf(call("create_branch", { branch: "c", ...args }));
    assert.match(await failure({ branch: "b" }), /already exists, and was left alone/);
    assert.notEqual(git.head("b"), git.head());
    assert.match(await failure({ from_branch: "fix" }), /no branch fix.*default branch is trunk/);
    assert.match(await failure({ owner: "acme", repo: "empty" }), /no commit.*push_files/);
    assert.match(await failure({ repo: "missing", from_branch: "a" }), /404/);
  });

  await t.test("create_repository makes a private, empty one by default", async () => {
    const data = await dataOf(create({ name: "notes" }));
    assertShape(data, "Response");
    const made = await lookUp("agent/notes");
    assert.deepEqual(data, { id: String(made.id), url: made.html_url });
    assert.deepEqual([made.private, made.heads], [true, []]);
  });

  await t.test("create_repository makes a public one in an organisation", async () => {
    const description = "<Tools> & more";
    await dataOf(
      create({ name: "open", organization: "acme", private: false, autoInit: true, description }),
    );
    const made = await lookUp("acme/open");
    assert.deepEqual([made.private, made.heads.length], [false, 1]);
    assert.equal(github.requestsTo("repos/create-in-org")[0].json.description, description);
  });

  await t.test("create_repository fails for a name that is taken or malformed", async () => {
    assert.match(await errorOf(create({ name: "notes" })), /name already exists/);
    assert.match(await errorOf(create({ name: "acme/notes" })), /^name must/);
    assert.match(await errorOf(create({ name: "a", organization: "nobody" })), /404/);
  });

  await t.test("fork_repository names the fork, which may still be filling", async () => {
    github.addRepo("acme/widgets");
    for (const [organization, name] of [
      [undefined, "agent/widgets"],
      ["acme", "acme/widgets-1"],
    ]) {
      const { data, notes } = await call("fork_repository", { organization });
      assertShape(data, "Response");
      const fork = await lookUp(name);
      assert.deepEqual(data, { id: String(fork.id), url: fork.html_url });
      assert.ok(fork.heads.includes(git.head()));
      assert.match(notes[0], new RegExp(`^The fork is ${name}\\. .*background`));
    }
  });

  await t.test("fork_repository fails for an empty or missing repository", async () => {
    assert.match(
      await errorOf(call("fork_repository", { owner: "acme", repo: "empty" })),
      /cannot be forked/,
    );
    assert.match(await errorOf(call("fork_repository", { repo: "missing" })), /404/);
  });
});
