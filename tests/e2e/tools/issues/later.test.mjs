// What the official server gained after v1.10.1, and the changes of single labels.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connectOfficial, dataOf, errorOf } from "../../support/index.mjs";
import { connectPulls } from "../pull_requests/support.mjs";

test("issue_write", async (t) => {
  const { github, repo, session, call } = await connectOfficial(t);
  const create = (more) => call("issue_write", { method: "create", title: "A part", ...more });
  const update = ({ number }, more) =>
    call("issue_write", { method: "update", issue_number: number, ...more });

  await t.test("creates an issue under a parent, here or elsewhere", async () => {
    const here = repo.addIssue();
    await dataOf(create({ parent_issue_number: here.number }));
    assert.equal(repo.issues.at(-1).parent, here);

    const there = github.addRepo(`${repo.owner}/plans`).addIssue();
    await dataOf(
      create({ parent_issue_number: there.number, parent_owner: repo.owner, parent_repo: "plans" }),
    );
    assert.equal(repo.issues.at(-1).parent, there);
  });

  await t.test("says so if GitHub has left out the parent", async () => {
    const { number } = github.addRepo("stranger/plans", { isForeign: true }).addIssue();
    const { notes } = await create({
      parent_issue_number: number,
      parent_owner: "stranger",
      parent_repo: "plans",
    });
    assert.match(notes.join("\n"), /did not give it the parent/);
  });

  await t.test("creates nothing for a parent that is missing or half named", async () => {
    const count = repo.issues.length;
    assert.match(await errorOf(create({ parent_issue_number: 999 })), /404/);
    assert.match(
      await errorOf(create({ parent_issue_number: 1, parent_repo: "plans" })),
      /go together/,
    );
    assert.match(
      await errorOf(update(repo.issues[1], { parent_issue_number: 1 })),
      /for a new issue/,
    );
    assert.equal(repo.issues.length, count);
  });

  await t.test("adds and removes labels, and keeps one that is added meanwhile", async () => {
    const issue = repo.addIssue({ labels: ["Needs/Triage", "kept"] });
    github.inject("issues/add-labels", ({ answer }) => (issue.labels.push("theirs"), answer()));
    await dataOf(update(issue, { add_labels: ["bug"], remove_labels: ["needs/triage", "absent"] }));
    assert.deepEqual(issue.labels, ["kept", "theirs", "bug"]);
  });

  await t.test("comes without update_issue_comment", async () => {
    const { tools } = await session.client.listTools();
    assert.ok(!tools.some(({ name }) => name === "update_issue_comment"));
  });
});

test("comments, reactions and threads", async (t) => {
  const features = "issues_granular,pull_requests_granular,thread_resolution_reason";
  const args = ["--toolsets", "issues,pull_requests", "--features", features];
  const { repo, call, propose } = await connectPulls(t, { args });
  const issue = repo.addIssue();
  const comment = issue.addComment({ author: "agent" });
  const onComment = (tool, more) => call(tool, { comment_id: comment.id, ...more });

  await t.test("a comment takes a new text, but no empty one", async () => {
    await dataOf(onComment("update_issue_comment", { body: "Mended." }));
    assert.match(await errorOf(onComment("update_issue_comment", { body: "" })), /body/);
    assert.equal(comment.body, "Mended.");
  });

  await t.test("a comment is hidden with a reason, and shown again", async () => {
    const node_id = `IC_${comment.id}`;
    const hidden = await dataOf(onComment("hide_issue_comment", { classifier: "OFF_TOPIC" }));
    assert.deepEqual(hidden, { node_id, is_minimized: true, minimized_reason: "off-topic" });
    assert.deepEqual(await dataOf(onComment("unhide_issue_comment")), {
      node_id,
      is_minimized: false,
    });
    assert.equal(comment.hiddenAs, undefined);
  });

  await t.test("only one's own reaction is removed", async () => {
    const [theirs, ours] = ["maintainer", "agent"].map((author) =>
      issue.addReaction(issue, { content: "eyes", author }),
    );
    const remove = ({ id }) =>
      call("remove_issue_reaction", { issue_number: issue.number, reaction_id: id });
    assert.match(await errorOf(remove(theirs)), /someone else's/);
    await dataOf(remove(ours));
    assert.match(await errorOf(remove(ours)), /no reaction with that id/);
    assert.deepEqual(issue.reactions, [theirs]);
  });

  await t.test("a thread is resolved with a reason", async () => {
    const pull = propose({ "b.txt": "1\n" });
    const thread = pull.addThread(pull.addReview(), { path: "b.txt", line: 1, body: "Why?" });
    await dataOf(
      call("resolve_review_thread", {
        threadID: `PRRT_${thread.id}`,
        resolutionReason: "WONT_FIX",
      }),
    );
    assert.deepEqual([thread.isResolved, thread.resolutionReason], [true, "WONT_FIX"]);
  });
});
