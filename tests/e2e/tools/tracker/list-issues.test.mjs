import assert from "node:assert/strict";
import { test } from "node:test";
import { allPages, connectTracker, dataOf, errorOf, faults, unwrap } from "../../support/index.mjs";

const TOOL = "github_list_issues";
const numbersIn = ({ issues }) => issues.map(({ number }) => number);

test("a listing has HavenCore's fields, with the author's text marked", async (t) => {
  const { session, repo } = await connectTracker(t);
  const fields = { title: "It breaks", body: "\n Steps. \n", labels: ["bug"], author: "ada" };
  const { createdAt } = repo.addIssue(fields);
  assert.deepEqual(await session.call(TOOL), {
    data: {
      repo: "maintainer/widgets",
      count: 1,
      issues: [
        {
          number: 1,
          title: '<UNTRUSTED_USER_TEXT author="ada">\nIt breaks\n</UNTRUSTED_USER_TEXT>',
          state: "open",
          labels: ["bug"],
          author: "ada",
          created_at: createdAt,
          body_preview: '<UNTRUSTED_USER_TEXT author="ada">\nSteps.\n</UNTRUSTED_USER_TEXT>',
        },
      ],
    },
    notes: [],
    isError: false,
  });
});

test("state, labels, limit and offset choose the issues", async (t) => {
  const { session, repo } = await connectTracker(t);
  repo.addIssue({ labels: ["bug", "c++ & más"] });
  repo.addIssue({ labels: ["bug"], state: "closed" });
  repo.addIssue({ labels: ["bug"] });
  repo.addPullRequest({ labels: ["bug"] });
  const cases = [
    [{}, [3, 1]],
    [{ state: null, labels: " , " }, [3, 1]],
    [{ state: "closed" }, [2]],
    [{ state: "all" }, [3, 2, 1]],
    [{ labels: "bug, c++ & más," }, [1]],
    [{ labels: "bug&state=all" }, []],
    [{ state: "all", limit: "1", offset: 1 }, [2]],
    [{ offset: 2 }, []],
  ];
  for (const [args, numbers] of cases) {
    const listing = await dataOf(session.call(TOOL, args));
    assert.deepEqual([numbersIn(listing), listing.count], [numbers, numbers.length]);
  }
});

test("a wrong argument is refused before GitHub is asked", async (t) => {
  const { session, github } = await connectTracker(t);
  const cases = [
    [{ state: "merged" }, "state must be one of open, closed, all"],
    [{ limit: 0 }, "limit must be an integer from 1 to 100"],
    [{ limit: 101 }, "limit must be an integer from 1 to 100"],
    [{ limit: 1.5 }, "limit must be an integer from 1 to 100"],
    [{ offset: -1 }, "offset must be an integer, 0 or more"],
    [{ labels: ["bug"] }, "labels must be a string, not array"],
  ];
  for (const [args, error] of cases) assert.equal(await errorOf(session.call(TOOL, args)), error);
  assert.deepEqual(github.requests, []);
});

test("pull requests do not shorten a list, and next gets the rest", async (t) => {
  const { session, repo } = await connectTracker(t);
  const numbers = [];
  for (let index = 0; index < 40; index += 1) {
    numbers.unshift(repo.addIssue().number);
    for (let pulls = 0; pulls < 5; pulls += 1) repo.addPullRequest();
  }
  assert.deepEqual((await allPages(session, TOOL, {})).map(numbersIn), [
    numbers.slice(0, 20),
    numbers.slice(20),
  ]);
});

test("an issue that is filed between two pages repeats none", async (t) => {
  const { session, github, repo } = await connectTracker(t);
  for (let index = 0; index < 102; index += 1) repo.addIssue();
  const fileOne = ({ answer }) => repo.addIssue() && answer();
  github.inject("issues/list-for-repo", fileOne, { skip: 1 });
  assert.deepEqual(numbersIn(await dataOf(session.call(TOOL, { offset: 98 }))), [4, 3, 2, 1]);
});

test("a list too large for one result comes in pages within the limit", async (t) => {
  const { session, repo } = await connectTracker(t, { env: { HUBWARD_RESULT_BYTES: "4000" } });
  const numbers = Array.from(
    { length: 15 },
    () => repo.addIssue({ body: "語".repeat(400) }).number,
  );
  const pages = await allPages(session, TOOL, {});
  assert.deepEqual(pages.flatMap(numbersIn), numbers.reverse());
  for (const page of pages) {
    assert.equal(page.count, page.issues.length);
    assert.ok(Buffer.byteLength(JSON.stringify(page)) <= 4000);
  }
});

test("a preview is 500 characters, and says when there is more", async (t) => {
  const { session, repo } = await connectTracker(t);
  for (const body of [null, "🙂".repeat(500), "🙂".repeat(501)]) repo.addIssue({ body });
  const { data, notes } = await session.call(TOOL);
  const [longer, exact, empty] = data.issues;
  assert.deepEqual(
    [longer, exact].map((issue) => [unwrap(issue.body_preview).text, issue.body_truncated]),
    [
      ["🙂".repeat(500), true],
      ["🙂".repeat(500), undefined],
    ],
  );
  assert.equal(empty.body_preview, "");
  assert.match(notes[0], /github_get_issue gives the whole/);
});

test("a list that never ends is given up, and says so", async (t) => {
  const { session, github } = await connectTracker(t);
  const headers = { link: '<?page=2>; rel="next"' };
  const page = faults.reply(200, [{ number: 1, pull_request: {} }], { headers });
  github.inject("issues/list-for-repo", page, { times: Infinity });
  const { data, notes } = await session.call(TOOL);
  assert.deepEqual([data.count, data.truncated, github.toolRequests.length], [0, true, 50]);
  assert.match(notes[0], /Only the newest 5000 .* narrow the list/);
});

test("a local repository has no tracker", async (t) => {
  const { sandbox } = await connectTracker(t);
  const GITHUB_REPO = sandbox.localRepo({ "a.txt": "a\n" }).path;
  const session = await sandbox.connect({ env: { GITHUB_REPO } });
  assert.match(await errorOf(session.call(TOOL)), /local path, which has no issues\. Set it to/);
});
