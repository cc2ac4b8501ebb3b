import assert from "node:assert/strict";
import { test } from "node:test";
import { addPull } from "../../../fake_github/pull-model.mjs";
import { approveOnce, connectOfficial, dataOf, errorOf } from "../../support/index.mjs";

test("job: review a pull request with line comments, and merge it", async (t) => {
  const { call, repo } = await connectOfficial(t, {
    allow: ["ask-approve"],
    era: "modern",
    onElicit: approveOnce,
    files: { "limits.h": "int low = 0;\n" },
  });
  const { git } = repo;
  const start = git.head();
  git.commit({ "limits.h": "int low = 0;\nint hihg = 9;\n" }, { branch: "limits" });
  const pull = addPull(repo, { head: "limits", title: "Add an upper limit", author: "ann" });
  pull.approvalsNeeded = 1;

  const [{ number: pullNumber, head }] = await dataOf(call("list_pull_requests"));
  const on = (tool, args) => call(tool, { pullNumber, ...args });
  const read = (method) => dataOf(on("pull_request_read", { method }));
  const review = (method, args) => dataOf(on("pull_request_review_write", { method, ...args }));

  assert.match(await read("get_diff"), /^@@ -1 \+1,2 @@\n int low = 0;\n\+int hihg = 9;$/m);
  await review("create", { commitID: head.sha });
  const place = { path: "limits.h", subjectType: "LINE", line: 2 };
  await dataOf(on("add_comment_to_pending_review", { ...place, body: "A typo." }));
  await review("submit_pending", { event: "COMMENT" });
  assert.match(await errorOf(on("merge_pull_request")), /approving review/);

  const [thread] = (await read("get_review_comments")).review_threads;
  const files = [{ path: thread.comments[0].path, edits: [{ old: "hihg", new: "high" }] }];
  await dataOf(call("push_files", { branch: head.ref, message: "Fix a typo", files }));
  const answer = { commentId: thread.comments[0].id, body: "Fixed." };
  await dataOf(on("add_reply_to_pull_request_comment", answer));
  await review("resolve_thread", { threadId: thread.id });
  await review("create", { event: "APPROVE" });

  const merge = (expectedHeadSha) =>
    on("merge_pull_request", { merge_method: "squash", expectedHeadSha });
  assert.match(await errorOf(merge(head.sha)), /not the expected/);
  const { sha } = await dataOf(merge((await read("get")).head.sha));

  assert.equal(
    git.run(["log", "-1", "--format=%H %P %s"]),
    `${sha} ${start} Add an upper limit (#1)`,
  );
  assert.equal(git.run(["show", "main:limits.h"]), "int low = 0;\nint high = 9;");
  assert.deepEqual(
    pull.reviews.map(({ state }) => state),
    ["COMMENTED", "APPROVED"],
  );
  assert.deepEqual(
    pull.threads.map((each) => [
      each.place.line,
      each.isResolved,
      each.comments.map(({ body }) => body),
    ]),
    [[2, true, ["A typo.", "Fixed."]]],
  );
  const after = await read("get");
  assert.deepEqual([after.state, after.merged, after.merged_by], ["closed", true, "agent"]);
});
