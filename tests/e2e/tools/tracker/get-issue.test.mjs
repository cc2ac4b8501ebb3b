import assert from "node:assert/strict";
import { test } from "node:test";
import { allPages, connectTracker, dataOf, errorOf, faults, unwrap } from "../../support/index.mjs";

const TOOL = "github_get_issue";
const marked = (author, text) =>
  `<UNTRUSTED_USER_TEXT author="${author}">\n${text}\n</UNTRUSTED_USER_TEXT>`;

/** Numbered, so that a piece which is lost or repeated shows. */
const longText = (pieces, filler) =>
  Array.from({ length: pieces }, (_, index) => index + filler).join("");

/** The body and the comments, each put together from its pieces. */
function textsIn(pages) {
  const texts = new Map();
  for (const { id, body } of pages.flatMap((page) => [page, ...page.comments])) {
    if (body) texts.set(id, (texts.get(id) ?? "") + unwrap(body).text);
  }
  return [...texts.values()];
}

test("an issue has HavenCore's fields, each text marked with its own author", async (t) => {
  const { session, repo } = await connectTracker(t);
  const issue = repo.addIssue({ title: "Slow", body: "Very.", author: "ada", labels: ["bug"] });
  const byBot = issue.addComment({ body: "Stale.", author: "tidy[bot]" });
  const byGhost = issue.addComment({ body: "Same.", author: null });
  const shown = ({ id, author, createdAt }, body) => ({ id, author, created_at: createdAt, body });
  assert.deepEqual(await dataOf(session.call(TOOL, { number: 1 })), {
    number: 1,
    title: marked("ada", "Slow"),
    state: "open",
    labels: ["bug"],
    author: "ada",
    created_at: issue.createdAt,
    body: marked("ada", "Very."),
    comments: [shown(byBot, marked("tidy[bot]", "Stale.")), shown(byGhost, marked("?", "Same."))],
  });
});

test("what is no issue gets an error", async (t) => {
  const { session, repo } = await connectTracker(t);
  repo.addPullRequest();
  const cases = [
    [{ number: 1 }, /^#1 is a pull request, not an issue$/],
    [{ number: 2 }, /^GitHub 404: Not Found\. Check the name or number/],
    [{}, /^number is required$/],
    [{ number: 0 }, /^number must be an integer, 1 or more$/],
    [{ number: "1/comments" }, /^number must be an integer/],
    [{ issue_number: 1 }, /^number is required\. .* Did you mean number\?$/],
  ];
  for (const [args, error] of cases) assert.match(await errorOf(session.call(TOOL, args)), error);
});

test("all comments are returned, and a thread can be joined anywhere", async (t) => {
  const { session, repo } = await connectTracker(t);
  const issue = repo.addIssue();
  const ids = Array.from({ length: 130 }, () => issue.addComment().id);
  for (const start_comment of [undefined, 100, 101, 130, 131, 999]) {
    const data = await dataOf(session.call(TOOL, { number: 1, start_comment }));
    assert.deepEqual(
      data.comments.map(({ id }) => id),
      ids.slice((start_comment ?? 1) - 1),
    );
    assert.deepEqual([data.body, data.next], [start_comment ? undefined : "", undefined]);
  }
});

test("comments that cannot be read are an error, not an empty list", async (t) => {
  const { session, github, repo } = await connectTracker(t);
  repo.addIssue().addComment();
  github.inject("issues/list-comments", faults.reply(403, { message: "Not for you" }));
  assert.match(await errorOf(session.call(TOOL, { number: 1 })), /^GitHub 403: Not for you/);
});

const THREADS = {
  "many comments": [4000, ["Short.", ...Array.from({ length: 110 }, (_, n) => `Number ${n}.`)]],
  "the longest texts that GitHub takes": [100_000, ["語".repeat(65_536), "🙂".repeat(65_536), "."]],
  "long texts among short ones": [
    4000,
    [longText(900, " é🙂\n"), "Short.", longText(900, '"\t'), longText(2000, " "), "Last."],
  ],
  "text whose escapes all come first": [4000, ["\t".repeat(3000) + longText(3000, " ")]],
};

for (const [name, [limit, [body, ...comments]]] of Object.entries(THREADS)) {
  test(`next gets every character of ${name}`, async (t) => {
    const { session, repo } = await connectTracker(t, {
      env: { HUBWARD_RESULT_BYTES: String(limit) },
    });
    const issue = repo.addIssue({ body });
    for (const comment of comments) issue.addComment({ body: comment });
    const pages = await allPages(session, TOOL, { number: 1 });
    assert.ok(pages.length > 1);
    assert.equal(pages[0].body_truncated === true, unwrap(pages[0].body).text !== body);
    assert.deepEqual(textsIn(pages), [body, ...comments]);
    for (const page of pages) assert.ok(Buffer.byteLength(JSON.stringify(page)) <= limit);
  });
}

test("a renamed repository is followed, and a transferred issue is not", async (t) => {
  const { session, github, repo } = await connectTracker(t);
  repo.addIssue({ body: "Ours." });
  repo.rename("maintainer/gadgets");
  assert.equal(unwrap((await dataOf(session.call(TOOL, { number: 1 }))).body).text, "Ours.");

  const other = github.addRepo("maintainer/secrets", { files: null, private: true });
  other.addIssue({ body: "Theirs." });
  const url = `/api/v3/repositories/${other.id}/issues/1`;
  github.inject("issues/get", faults.redirect({ status: 301, url }));
  assert.match(
    await errorOf(session.call(TOOL, { number: 1 })),
    /transferred, and is now maintainer\/secrets#1\. This tool reads only maintainer\/widgets/,
  );
});
