import assert from "node:assert/strict";
import { test } from "node:test";
import { dataOf, errorOf } from "../../support/index.mjs";
import { connectPulls, MISSING } from "./support.mjs";

test("merging", async (t) => {
  const { repo, github, propose, fork, on } = await connectPulls(t);
  const { git } = repo;
  const [merge, update] = [on("merge_pull_request"), on("update_pull_request_branch")];
  const log = (format, ...args) => git.run(["log", `--format=${format}`, ...args]);
  const conflicting = (name) => {
    const pull = propose({ [name]: "theirs\n" });
    git.commit({ [name]: "ours\n" });
    return pull;
  };

  await t.test("makes a merge commit with the given words", async () => {
    const pull = propose({ one: "1\n" });
    const [base, head] = [git.head(), git.head(pull.head)];
    const args = { commit_title: "Title", commit_message: "Why", expectedHeadSha: head };
    const data = await dataOf(merge(pull, args));
    assert.deepEqual(data, {
      sha: git.head(),
      merged: true,
      message: "Pull Request successfully merged",
    });
    assert.equal(log("%P|%B", "-1"), `${base} ${head}|Title\n\nWhy`);
    assert.match(await errorOf(merge(pull)), /already merged/);
  });

  for (const [merge_method, subjects] of [
    ["squash", /^T \(#\d+\)$/],
    ["rebase", /^Second\nChange files$/],
  ]) {
    await t.test(`by ${merge_method}`, async () => {
      const pull = propose({ [merge_method]: "1\n" }, { title: "T" });
      git.commit({ [merge_method]: "2\n" }, { branch: pull.head, message: "Second" });
      const base = git.commit({ other: `${merge_method}\n` });
      await dataOf(merge(pull, { merge_method }));
      assert.match(log("%s", `${base}..main`), subjects);
      assert.equal(git.run(["show", `main:${merge_method}`, "main:other"]), `2\n${merge_method}`);
    });
  }

  await t.test("refuses a head other than the expected one", async () => {
    const pull = propose({ two: "2\n" });
    const expectedHeadSha = git.head(pull.head);
    const head = git.commit({ two: "3\n" }, { branch: pull.head });
    for (const tool of [merge, update]) {
      assert.match(
        await errorOf(tool(pull, { expectedHeadSha })),
        new RegExp(`head is ${head}, not`),
      );
    }
    assert.deepEqual([pull.merge, git.head(pull.head)], [undefined, head]);
  });

  await t.test("is pinned to the head that it saw, even if none is expected", async () => {
    const pull = propose({ three: "3\n" });
    github.inject("pulls/merge", ({ answer }) => {
      git.commit({ three: "slipped in\n" }, { branch: pull.head });
      return answer();
    });
    assert.match(await errorOf(merge(pull)), /409.*Nothing was merged.*Look at the new commits/);
    assert.equal(pull.merge, undefined);
  });

  await t.test("explains what stands in the way", async () => {
    assert.match(await errorOf(merge(conflicting("four"))), /405.*conflicts with its base/);
    const pull = propose({ five: "5\n" }, { draft: true });
    assert.match(await errorOf(merge(pull)), /405.*draft=false/);
    Object.assign(pull, { draft: false, approvalsNeeded: 1 });
    assert.match(await errorOf(merge(pull)), /405.*approving review.*get_reviews/);
    pull.issue.state = "closed";
    assert.match(await errorOf(merge(pull)), /is closed/);
    assert.match(await errorOf(merge(MISSING)), /404/);
  });

  await t.test("update_pull_request_branch merges the base into a fork's branch", async () => {
    const headRepo = fork("ann");
    const pull = propose({ six: "6\n" }, { headRepo });
    assert.match(await errorOf(update(pull)), /no new commits.*up to date/);
    const [head, base] = [headRepo.git.head(pull.head), git.commit({ seven: "7\n" })];
    assert.match(await dataOf(update(pull, { expectedHeadSha: head })), /in progress/);
    assert.equal(headRepo.git.run(["log", "-1", "--format=%P", pull.head]), `${head} ${base}`);
  });

  await t.test("update_pull_request_branch fails on a conflict", async () => {
    assert.match(await errorOf(update(conflicting("eight"))), /422.*in a clone/);
  });
});
