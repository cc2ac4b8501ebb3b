import assert from "node:assert/strict";
import { findPull } from "../../../fake_github/pull-model.mjs";
import { bodiesOf, BUGGY, fileOn, MEND, MENDED } from "./world.mjs";

export const PULLS = [
  {
    name: "mend an issue on a side branch, and propose that",
    async run({ call, repo }) {
      await call("issue_read", { method: "get", issue_number: 1 });
      await call("get_file_contents", { path: "sum.py" });
      await call("create_branch", { branch: "fix" });
      await call("create_or_update_file", { ...MEND, branch: "fix", message: "Mend the sum" });
      await call("create_pull_request", {
        title: "Mend",
        body: "Fixes #1",
        head: "fix",
        base: "main",
      });
      const { head, base } = findPull(repo, 2);
      assert.deepEqual(
        [fileOn(repo, head, "sum.py"), fileOn(repo, base, "sum.py")],
        [MENDED, BUGGY],
      );
    },
  },
  {
    name: "add templates beside the workflows, in a draft that is then made ready",
    async run({ call, repo }) {
      await call("get_file_contents", { path: ".github/workflows/ci.yml" });
      const paths = [".github/ISSUE_TEMPLATE/bug.md", "docs/workflows/ci.md"];
      const files = paths.map((path) => ({ path, content: "Text\n" }));
      await call("push_files", { branch: "docs/main", message: "Add templates", files });
      await call("create_pull_request", {
        title: "Templates",
        head: "docs/main",
        base: "main",
        draft: true,
      });
      await call("update_pull_request", { pullNumber: 2, draft: false, reviewers: ["maintainer"] });
      const { draft, reviewers } = findPull(repo, 2);
      assert.deepEqual([draft, reviewers], [false, ["maintainer"]]);
      assert.equal(repo.git.run(["diff", "--name-only", "main", "docs/main"]), paths.join("\n"));
    },
  },
  {
    name: "review a pull request line by line, and approve it",
    async run({ call, propose }) {
      const pull = propose("stranger");
      const on = (tool, args) => call(tool, { pullNumber: pull.number, ...args });
      await on("pull_request_read", { method: "get_diff" });
      await on("pull_request_review_write", { method: "create" });
      const place = { path: "sum.py", subjectType: "LINE", line: 1 };
      await on("add_comment_to_pending_review", { ...place, body: "Right." });
      await on("pull_request_review_write", { method: "submit_pending", event: "COMMENT" });
      assert.deepEqual(
        [pull.reviews[0].state, bodiesOf(pull.threads[0])],
        ["COMMENTED", ["Right."]],
      );
    },
  },
  {
    name: "act on a review, and resolve its thread",
    async run({ call, repo, propose }) {
      const pull = propose("agent");
      const thread = pull.addThread(pull.addReview(), { path: "sum.py", line: 1, body: "A test?" });
      const on = (tool, args) => call(tool, { pullNumber: pull.number, ...args });
      const [{ id, comments }] = (await on("pull_request_read", { method: "get_review_comments" }))
        .review_threads;
      const files = [{ path: "test.py", content: "pass\n" }];
      await call("push_files", { branch: "fix", message: "Test it", files });
      await on("add_reply_to_pull_request_comment", { commentId: comments[0].id, body: "Added." });
      await on("pull_request_review_write", { method: "resolve_thread", threadId: id });
      assert.deepEqual(
        [fileOn(repo, "fix", "test.py"), bodiesOf(thread), thread.isResolved],
        ["pass\n", ["A test?", "Added."], true],
      );
    },
  },
  {
    name: "bring a failing pull request up to date, and ask Copilot for a review",
    async run({ call, repo, propose }) {
      const pull = propose("agent");
      const pullNumber = pull.number;
      repo.statuses = [{ sha: repo.git.head("fix"), state: "failure", context: "ci" }];
      repo.git.commit({ Makefile: "all:\n" });
      assert.equal(
        (await call("pull_request_read", { method: "get_status", pullNumber })).state,
        "failure",
      );
      await call("update_pull_request_branch", { pullNumber });
      await call("request_copilot_review", { pullNumber });
      assert.deepEqual([fileOn(repo, "fix", "Makefile"), pull.reviewers], ["all:\n", ["Copilot"]]);
    },
  },
  {
    name: "contribute from a personal fork",
    async run({ call, repo }) {
      const fork = { owner: "agent", name: repo.name };
      await call("get_file_contents", { path: "sum.py" });
      await call("fork_repository");
      await call("push_files", { branch: "fix", message: "Mend the sum", files: [MEND] }, fork);
      await call("create_pull_request", { title: "Mend", head: "agent:fix", base: "main" });
      const { headRepo } = findPull(repo, 2);
      assert.deepEqual([headRepo.owner, fileOn(headRepo, "fix", "sum.py")], ["agent", MENDED]);
    },
  },
];
