import assert from "node:assert/strict";
import { test } from "node:test";
import { findPull } from "../../../fake_github/pull-model.mjs";
import { openSkill } from "./support.mjs";

test("github-open-pr takes a change from the work tree to a pull request", async (t) => {
  const { sandbox, repo, fill, shell, tool, end } = await openSkill(t, "github-open-pr", {
    files: { "sum.c": "a - b\n", "other.c": "old\n" },
    defaultBranch: "trunk",
  });
  const start = repo.git.head();
  sandbox.write("cwd/sum.c", "a + b\n");
  sandbox.write("cwd/draft.txt", "Other work.\n");

  const view = JSON.parse(await shell("gh repo view"));
  assert.deepEqual(view, { nameWithOwner: repo.fullName, defaultBranchRef: { name: "trunk" } });
  assert.equal(await shell("git status"), "## trunk...origin/trunk\n M sum.c\n?? draft.txt\n");
  assert.match(await shell("git diff"), /^\+a \+ b$/m);

  fill({ BASE: "trunk", BRANCH: "fix-sum", FILE: "sum.c", MESSAGE: "Add the terms" });
  await shell("git switch");
  const { sha } = await tool("git_commit");
  await shell("git push");
  assert.deepEqual([repo.git.head("fix-sum"), repo.git.head()], [sha, start]);
  assert.equal(repo.git.run(["show", "--format=%s", "--name-only", sha]), "Add the terms\n\nsum.c");

  const theirs = repo.git.commit({ "other.c": "new\n" }, { branch: "fix-sum" });
  await shell("git pull");
  const { stdout } = await sandbox.run(["rev-parse", "HEAD"], { binary: "git" });
  assert.equal(stdout.trim(), theirs);

  assert.deepEqual(await tool("list_pull_requests"), []);
  fill({ TITLE: "Fix the sum", BODY: "It subtracted." });
  assert.match((await tool("create_pull_request")).url, /\/pull\/1$/);
  const { base, head, issue } = findPull(repo, 1);
  assert.deepEqual(
    [base, head, issue.title, issue.body],
    ["trunk", "fix-sum", "Fix the sum", "It subtracted."],
  );
  end();
});
