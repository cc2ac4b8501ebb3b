import assert from "node:assert/strict";
import { test } from "node:test";
import { addDiscussion, addRemark } from "../../../fake_github/routes/discussions.mjs";
import { dataOf, errorOf, heldOf } from "../../support/index.mjs";
import { auditLog, openCommunity, restOf, WIDGETS } from "./support.mjs";

const FIRST = { ...WIDGETS, discussionNumber: 1 };
const WRITE = "discussion_comment_write";

test("discussions are listed by category, order and page", async (t) => {
  const { github, repo, serve } = await openCommunity(t);
  for (const category of ["Ideas", "Q&A", "Ideas"]) addDiscussion(repo, { category });
  addDiscussion(github.addRepo("maintainer/.github", { files: null }), { author: null });
  const call = await serve();
  const list = (args) => call("list_discussions", { ...WIDGETS, ...args });
  const numbers = async (args) =>
    (await dataOf(list(args))).discussions.map(({ number }) => number);

  const { categories } = await dataOf(call("list_discussion_categories", WIDGETS));
  assert.equal(categories[0].name, "Ideas");
  assert.deepEqual(await numbers({ category: categories[0].id }), [3, 1]);
  assert.deepEqual(await numbers({ direction: "ASC" }), [1, 2, 3]);
  assert.deepEqual(await numbers(restOf(await list({ perPage: 2 }))), [1]);
  const [{ html_url }] = (await dataOf(list({ repo: undefined }))).discussions;
  assert.match(html_url, /maintainer\/\.github\/discussions\/1$/);

  const { isAnswered, author, category } = await dataOf(call("get_discussion", FIRST));
  assert.deepEqual([isAnswered, author, category], [false, "reporter", { name: "Ideas" }]);
  assert.match(await errorOf(call("get_discussion", { ...FIRST, discussionNumber: 9 })), /resolve/);
});

test("a long body is read in parts, and a long thread says what is missing", async (t) => {
  const { repo, serve } = await openCommunity(t);
  const discussion = addDiscussion(repo, { body: `${"A line.\n".repeat(8100)}The end.` });
  const replyTo = addRemark(discussion);
  for (let count = 0; count < 9; count++)
    addRemark(discussion, { replyTo, body: "x".repeat(9000) });
  const call = await serve();

  const rest = restOf(await call("get_discussion", FIRST));
  assert.match((await dataOf(call("get_discussion", { ...FIRST, ...rest }))).body, /The end\./);
  const [bare] = (await dataOf(call("get_discussion_comments", FIRST))).comments;
  assert.deepEqual([bare.replies, bare.replyTotalCount], [undefined, 9]);
  const { notes } = await call("get_discussion_comments", { ...FIRST, includeReplies: true });
  assert.match(notes.join(), /has 9 replies, of which the first \d are shown/);
});

test("a question is answered with no prompt", async (t) => {
  const { repo, serve } = await openCommunity(t);
  const discussion = addDiscussion(repo);
  const call = await serve();
  const write = (method, args) => dataOf(call(WRITE, { method, ...args }));

  const { id } = await write("add", { ...FIRST, body: "Try this." });
  const reply = await write("reply", { ...FIRST, commentNodeID: id, body: "Or this." });
  await write("reply", { ...FIRST, commentNodeID: reply.id, body: "Or that." });
  await write("update", { commentNodeID: id, body: "Do this." });
  assert.equal((await write("mark_answer", { commentNodeID: id })).discussionID, discussion.id);

  const read = call("get_discussion_comments", { ...FIRST, includeReplies: true });
  const [{ body, isAnswer, replies }] = (await dataOf(read)).comments;
  assert.deepEqual([isAnswer, replies.length], [true, 2]);
  assert.match(body + replies[1].body, /Do this\..*Or that\./s);
  await write("unmark_answer", { commentNodeID: id });
  assert.equal(discussion.answer, undefined);
});

test("an id is judged by where it leads", async (t) => {
  const { sandbox, repo, vault, pull, serve } = await openCommunity(t);
  const [here, there] = [repo, vault].map((each) => addRemark(addDiscussion(each)));
  const call = await serve();
  const update = (commentNodeID, where) =>
    call(WRITE, { method: "update", body: "New.", commentNodeID, ...where });

  assert.match(await errorOf(update(there.id, FIRST)), /does not match/);
  assert.match(await errorOf(update(here.id, { discussionNumber: 2 })), /does not match/);
  assert.match(await errorOf(update(`PR_${pull.issue.id}`)), /not a discussion comment/);
  assert.match(await errorOf(call(WRITE, { method: "add", ...FIRST, body: " " })), /body/);
  assert.deepEqual([here.body, there.body], ["A comment.", "A comment."]);

  repo.rename("maintainer/gadgets");
  await dataOf(update(here.id, FIRST));
  assert.equal(auditLog(sandbox).at(-2).repository, "maintainer/gadgets");
});

test("another person's comment goes only as the approver saw it", async (t) => {
  const { repo, serve, person, promptOf } = await openCommunity(t);
  const discussion = addDiscussion(repo);
  const remark = addRemark(discussion, { author: "critic", body: "This is wrong." });
  const call = await serve();
  const erase = () => call(WRITE, { method: "delete", commentNodeID: remark.id });

  const { request_id, error } = await heldOf(erase());
  assert.match(error, /ask-delete-content/);
  assert.match(await promptOf(request_id), /critic.*This is wrong\./s);
  await person("approve", request_id);
  remark.updatedAt = "2026-02-01T00:00:00Z";
  await person("approve", (await heldOf(erase())).request_id);
  await dataOf(erase());
  assert.deepEqual(discussion.comments, []);
});
