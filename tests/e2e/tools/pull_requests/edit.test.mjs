import assert from "node:assert/strict";
import { test } from "node:test";
import { dataOf, errorOf, faults } from "../../support/index.mjs";
import { connectPulls, findPull, MISSING } from "./support.mjs";

test("opening and editing pull requests", async (t) => {
  const { call, repo, github, propose, fork, on } = await connectPulls(t);
  repo.reviewers = { users: ["ann", "bob"], teams: ["core"], outsiders: ["eve"] };
  const newest = () => findPull(repo, repo.issues.length);
  const open = (head, args) =>
    call("create_pull_request", { title: "T", head, base: "main", ...args });
  const branch = (name, home = repo) => {
    home.git.commit({ [name]: "new\n" }, { branch: name });
    return name;
  };
  const update = on("update_pull_request");

  await t.test("create_pull_request, with people and a team to review", async () => {
    const args = { body: "a < b", draft: true, reviewers: ["ann", "maintainer/core"] };
    const { data, notes } = await open(branch("one"), args);
    assert.deepEqual([Object.keys(data), notes], [["id", "url"], []]);
    assert.match(`${data.id} ${data.url}`, /^\d{11} .*\/pull\/1$/);
    const { issue, head, draft, reviewers, teams, maintainerCanModify } = newest();
    assert.deepEqual(
      [issue.body, head, draft, reviewers, teams, maintainerCanModify],
      ["a < b", "one", true, ["ann"], ["core"], false],
    );
  });

  await t.test("its head may be in a fork", async () => {
    const theirs = fork("agent");
    await dataOf(open(`agent:${branch("two", theirs)}`, { maintainer_can_modify: true }));
    assert.deepEqual(
      [newest().headRepo.fullName, newest().maintainerCanModify],
      [theirs.fullName, true],
    );
  });

  await t.test(
    "reviewers that were refused or dropped do not hide that it was opened",
    async () => {
      const refused = await open(branch("three"), { reviewers: ["eve"] });
      assert.match(refused.data.url, /pull\/3$/);
      assert.match(refused.notes[0], /#3 was opened, but .*collaborators/);
      const dropped = await open(branch("four"), { reviewers: ["bob", "nobody"] });
      assert.match(dropped.notes[0], /did not add these reviewers: "nobody"\./);
      assert.deepEqual(newest().reviewers, ["bob"]);
    },
  );

  await t.test("create_pull_request fails, and opens nothing", async () => {
    assert.match(await errorOf(open("one")), /already exists for maintainer:one/);
    assert.match(await errorOf(open("main")), /No commits between/);
    assert.match(await errorOf(open("missing")), /head is invalid/);
    assert.match(await errorOf(open("a/../b")), /^head must/);
    assert.match(
      await errorOf(open("one", { reviewers: ["other/core"] })),
      /not a team of maintainer/,
    );
    assert.equal(repo.issues.length, 4);
  });

  await t.test("update_pull_request changes only what is given", async () => {
    const pull = propose({ u: "u\n" }, { title: "Old", body: "Text" });
    const data = await dataOf(
      update(pull, { title: "New", base: "one", draft: true, reviewers: ["bob"] }),
    );
    assert.match(data.url, new RegExp(`/pull/${pull.number}$`));
    const state = () => [
      pull.issue.title,
      pull.issue.body,
      pull.issue.state,
      pull.base,
      pull.draft,
    ];
    assert.deepEqual([...state(), pull.reviewers], ["New", "Text", "open", "one", true, ["bob"]]);
    await dataOf(update(pull, { draft: false }));
    await dataOf(
      update(pull, { clear: ["body"], state: "closed", draft: false, maintainer_can_modify: true }),
    );
    assert.deepEqual(
      [...state(), pull.maintainerCanModify],
      ["New", null, "closed", "one", false, true],
    );
  });

  await t.test("update_pull_request fails, saying what was already done", async () => {
    const pull = propose({ v: "v\n" });
    assert.match(await errorOf(update(pull, {})), /nothing to change/);
    assert.match(await errorOf(update(MISSING, { title: "X" })), /404/);
    assert.match(await errorOf(update(pull, { reviewers: ["eve"] })), /^GitHub 422/);
    const late = await errorOf(update(pull, { title: "Kept", reviewers: ["eve"] }));
    assert.match(late, /^everything but reviewers was changed, but .*collaborators/);
    const closed = await errorOf(update(pull, { state: "closed", draft: true }));
    assert.match(closed, /^everything but draft and reviewers was changed/);
    assert.deepEqual([pull.issue.title, pull.issue.state, pull.draft], ["Kept", "closed", false]);
  });

  await t.test("request_copilot_review", async () => {
    const pull = propose({ w: "w\n" });
    const ask = on("request_copilot_review");
    github.inject("pulls/request-reviewers", faults.reply(422, '{"message":"Not available"}'));
    assert.match(await errorOf(ask(pull)), /Not available.*Copilot code review/);
    assert.match(await errorOf(ask(MISSING)), /404.*write access/);
    assert.equal(await dataOf(ask(pull)), "");
    assert.deepEqual(pull.reviewers, ["Copilot"]);
  });
});
