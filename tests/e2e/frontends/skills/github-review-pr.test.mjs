import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { addPull } from "../../../fake_github/pull-model.mjs";
import { unwrap } from "../../support/index.mjs";
import { openSkill } from "./support.mjs";

const PROPOSED = "int low = 0;\nint hihg = 9;\n";

test("github-review-pr reads a pull request, tries it, and submits one review", async (t) => {
  const { sandbox, repo, fill, shell, tool, end } = await openSkill(t, "github-review-pr", {
    files: { "limits.h": "int low = 0;\n" },
  });
  const sha = repo.git.commit({ "limits.h": PROPOSED }, { branch: "limits" });
  const pull = addPull(repo, { head: "limits", author: "contributor" });
  pull.issue.addComment({ body: "Thanks." });
  pull.addThread(pull.addReview(), { path: "limits.h", line: 1, body: "Why 0?" });
  repo.checkRuns = [{ sha, name: "build", conclusion: "failure" }];
  repo.statuses = [{ sha, context: "lint", state: "success" }];

  fill({ NUMBER: pull.number, FILE: "limits.h" });
  fill({ SHA: (await tool('"get"')).head.sha });
  assert.match(await tool("get_diff"), /^\+int hihg = 9;$/m);
  assert.equal(await tool("get_file_contents"), PROPOSED);
  assert.equal(unwrap((await tool("get_comments"))[0].body).text, "Thanks.");
  assert.equal((await tool("get_review_comments")).review_threads.length, 1);
  assert.equal((await tool("get_check_runs")).check_runs[0].conclusion, "failure");
  assert.equal((await tool("get_status")).state, "success");

  await shell("git fetch");
  await shell("git worktree add");
  assert.equal(readFileSync(sandbox.path("review-1/limits.h"), "utf8"), PROPOSED);
  await shell("git worktree remove");
  assert.equal(existsSync(sandbox.path("review-1")), false);

  fill({ LINE: 2, FINDING: "A typo.", SUMMARY: "One finding." });
  await tool('"create"');
  await tool("add_comment_to_pending_review");
  await tool("submit_pending");
  const { author, state, body, commit } = pull.reviews.at(-1);
  assert.deepEqual([author, state, body, commit], ["agent", "COMMENTED", "One finding.", sha]);
  const { place, comments } = pull.threads.at(-1);
  assert.deepEqual([place.path, place.line, comments[0].body], ["limits.h", 2, "A typo."]);
  end();
});
