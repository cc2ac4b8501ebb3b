// The tools that pull_requests_granular brings.
import assert from "node:assert/strict";
import { test } from "node:test";
import { addPull } from "../../../fake_github/pull-model.mjs";
import { connectOfficial, errorOf } from "../../support/index.mjs";

async function open(t, ...flags) {
  const connected = await connectOfficial(t, {
    args: ["--features", "pull_requests_granular", ...flags],
  });
  const { repo, call } = connected;
  repo.git.commit({ "new.txt": "one\ntwo\n" }, { branch: "topic" });
  const pull = addPull(repo, { head: "topic", author: "reporter", body: "Old" });
  return {
    ...connected,
    pull,
    on: (tool, args) => call(tool, { pullNumber: pull.number, ...args }),
  };
}

test("a pull request is edited, one thing at a time", async (t) => {
  const { on, pull } = await open(t);
  assert.match((await on("update_pull_request_title", { title: "Mend" })).data.url, /\/pull\/\d+$/);
  await on("update_pull_request_body", { body: "New" });
  await on("request_pull_request_reviewers", { reviewers: ["maintainer"] });
  await on("update_pull_request_draft_state", { draft: true });
  assert.deepEqual(
    [pull.issue.title, pull.issue.body, pull.reviewers, pull.draft],
    ["Mend", "New", ["maintainer"], true],
  );
  await on("update_pull_request_draft_state", { draft: false });
  await on("update_pull_request_state", { state: "closed" });
  assert.deepEqual([pull.draft, pull.issue.state], [false, "closed"]);
  assert.match(
    await errorOf(on("request_pull_request_reviewers", { reviewers: [] })),
    /not be empty/,
  );
});

test("a review is written, and its thread resolved by its id alone", async (t) => {
  const { on, call, session, pull } = await open(t);
  await on("create_pull_request_review");
  await on("delete_pending_pull_request_review");
  assert.match(
    await errorOf(on("submit_pending_pull_request_review", { event: "COMMENT" })),
    /no pending review/,
  );
  await on("create_pull_request_review");
  await on("add_pull_request_review_comment", {
    path: "new.txt",
    body: "Why?",
    subjectType: "LINE",
    line: 2,
  });
  await on("submit_pending_pull_request_review", { event: "REQUEST_CHANGES", body: "See there." });
  assert.deepEqual(
    pull.reviews.map(({ state }) => state),
    ["CHANGES_REQUESTED"],
  );

  const [thread] = pull.threads;
  const reacted = await call("add_pull_request_review_comment_reaction", {
    comment_id: thread.comments[0].id,
    content: "eyes",
  });
  assert.match(reacted.data.url, /\/pulls\/comments\/\d+\/reactions\/\d+$/);
  for (const [tool, expected] of [
    ["resolve_review_thread", true],
    ["unresolve_review_thread", false],
  ]) {
    await session.call(tool, { threadID: `PRRT_${thread.id}` });
    assert.equal(thread.isResolved, expected);
  }
  assert.match(
    await errorOf(session.call("resolve_review_thread", { threadID: "PRRT_1" })),
    /Could not resolve/,
  );
});
