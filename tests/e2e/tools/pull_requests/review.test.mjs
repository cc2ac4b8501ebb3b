import assert from "node:assert/strict";
import { test } from "node:test";
import { addPull } from "../../../fake_github/pull-model.mjs";
import { dataOf, errorOf, faults } from "../../support/index.mjs";
import { connectPulls, MISSING, numbered } from "./support.mjs";

test("reviewing", async (t) => {
  const { call, repo, github, propose, fork, on } = await connectPulls(t);
  const write = (pull, method, args) => on("pull_request_review_write")(pull, { method, ...args });
  const comment = (pull, args) =>
    on("add_comment_to_pending_review")(pull, {
      path: "a.txt",
      body: "Hm",
      subjectType: "LINE",
      ...args,
    });
  const change = { "a.txt": numbered(40).replace("line 20\n", "twenty\n") };
  const verdicts = (pull) => pull.reviews.map(({ state, body }) => [state, body]);
  const discussed = (pull) =>
    pull.addThread(pull.addReview(), { path: "a.txt", line: 20, body: "Why?" });

  await t.test("create with an event submits at once", async () => {
    const pull = propose(change);
    const commitID = repo.git.head(pull.head);
    repo.git.commit({ later: "x\n" }, { branch: pull.head });
    const args = { event: "APPROVE", body: "Fine", commitID };
    assert.match(await dataOf(write(pull, "create", args)), /review submitted/);
    assert.deepEqual([verdicts(pull), pull.reviews[0].commit], [[["APPROVED", "Fine"]], commitID]);
  });

  await t.test("a pending review gathers comments, even after an earlier review", async () => {
    const pull = propose(change);
    pull.addReview({ author: "agent", body: "Earlier" });
    assert.match(await dataOf(write(pull, "create", { body: "Draft" })), /pending/);
    assert.match(await errorOf(write(pull, "create")), /one pending review.*submit or delete/);
    assert.match(
      await dataOf(comment(pull, { line: 20, startLine: 20 })),
      /added to pending review/,
    );
    await dataOf(comment(pull, { line: 21, startLine: 19, side: "LEFT" }));
    assert.match(
      (await comment(pull, { subjectType: "FILE", line: 1 })).notes[0],
      /line was ignored/,
    );
    assert.match(
      await dataOf(write(pull, "submit_pending", { event: "REQUEST_CHANGES" })),
      /submitted/,
    );
    assert.deepEqual(verdicts(pull), [
      ["COMMENTED", "Earlier"],
      ["CHANGES_REQUESTED", "Draft"],
    ]);
    assert.deepEqual(
      pull.threads.map(({ place }) => [
        place.subjectType,
        place.startLine,
        place.line,
        place.startSide,
      ]),
      [
        ["LINE", undefined, 20, "RIGHT"],
        ["LINE", 19, 21, "LEFT"],
        ["FILE", undefined, undefined, "RIGHT"],
      ],
    );
  });

  await t.test("a comment outside the diff is refused; delete_pending drops the rest", async () => {
    const pull = propose(change);
    await dataOf(write(pull, "create"));
    for (const place of [{ line: 1 }, { line: 20, path: "b.txt" }, { line: 20, startLine: 2 }]) {
      assert.match(await errorOf(comment(pull, place)), /diff does not show that position/);
    }
    assert.match(await errorOf(comment(pull, {})), /line is required/);
    assert.equal(pull.threads.length, 0);
    await dataOf(comment(pull, { line: 20 }));
    assert.match(await dataOf(write(pull, "delete_pending")), /deleted/);
    assert.deepEqual([pull.reviews, pull.threads], [[], []]);
  });

  await t.test("somebody else's pending review does not count", async () => {
    const pull = propose(change);
    pull.addReview({ author: "bob", state: "PENDING" });
    const none = /no pending review.*review with no event/;
    assert.match(await errorOf(comment(pull, { line: 20 })), none);
    assert.match(await errorOf(write(pull, "submit_pending", { event: "COMMENT" })), none);
    assert.match(await errorOf(write(pull, "delete_pending")), none);
    assert.match(await errorOf(write(pull, "submit_pending")), /event is required/);
  });

  await t.test("GitHub's refusals are passed on", async () => {
    const own = propose(change, { author: "agent" });
    assert.match(await errorOf(write(own, "create", { event: "APPROVE" })), /your own/);
    await dataOf(write(own, "create"));
    assert.match(await errorOf(write(own, "submit_pending", { event: "APPROVE" })), /your own/);
    assert.match(await errorOf(write(MISSING, "create")), /404/);
  });

  await t.test("a thread is resolved and unresolved", async () => {
    const pull = propose(change);
    const thread = discussed(pull);
    const threadId = `PRRT_${thread.id}`;
    assert.match(await dataOf(write(pull, "resolve_thread", { threadId })), / resolved/);
    assert.equal(thread.isResolved, true);
    assert.match(await dataOf(write(pull, "unresolve_thread", { threadId })), / unresolved/);
    assert.equal(thread.isResolved, false);
  });

  await t.test("a thread has to belong to the named pull request", async () => {
    const first = { number: 1 };
    const elsewhere = addPull(fork("ann"), { head: "main" });
    for (const method of ["resolve_thread", "unresolve_thread"]) {
      for (const thread of [discussed(propose(change)), discussed(elsewhere)]) {
        const before = (thread.isResolved = method === "unresolve_thread");
        const error = await errorOf(write(first, method, { threadId: `PRRT_${thread.id}` }));
        assert.match(error, /not a thread of maintainer\/widgets#1/);
        assert.equal(thread.isResolved, before);
      }
      assert.match(
        await errorOf(write(first, method, { threadId: "PRRT_0" })),
        /Could not resolve/,
      );
      assert.match(await errorOf(write(first, method)), /threadId is required/);
    }
  });

  await t.test("add_reply_to_pull_request_comment", async (t) => {
    const pull = propose(change);
    const { comments } = discussed(pull);
    const commentId = comments[0].id;
    const reply = (args) => call("add_reply_to_pull_request_comment", { commentId, ...args });

    await t.test("replies, also to a reply", async () => {
      const { id, url } = await dataOf(reply({ pullNumber: pull.number, body: "Because" }));
      assert.ok(id === String(comments[1].id) && url.endsWith(`#discussion_r${id}`));
      await dataOf(reply({ commentId: Number(id), body: "And so" }));
      assert.deepEqual(
        comments.map(({ body }) => body),
        ["Why?", "Because", "And so"],
      );
    });

    await t.test("reacts, alone or with a reply", async () => {
      const { id, url } = await dataOf(reply({ reaction: "eyes" }));
      assert.ok(url.endsWith(`/pulls/comments/${commentId}/reactions/${id}`), url);
      const both = await dataOf(reply({ reaction: "+1", body: "Done" }));
      assert.deepEqual(
        [both.comment.id, both.reaction.id],
        [comments.at(-1).id, comments[0].reactions[1].id].map(String),
      );
    });

    await t.test("fails, saying what was already done", async () => {
      assert.match(await errorOf(reply({})), /body or reaction/);
      assert.match(await errorOf(reply({ body: "x", commentId: 5 })), /404.*get_review_comments/);
      assert.match(await errorOf(reply({ body: "x", pullNumber: 1 })), /not on #1/);
      github.inject("pulls/create-reply-for-review-comment", faults.reply(422, "{}"));
      assert.match(
        await errorOf(reply({ body: "x", reaction: "heart" })),
        /^the reaction was added, but/,
      );
      assert.equal(comments.length, 4);
    });
  });
});
