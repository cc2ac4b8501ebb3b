// The ordinary way of a request: its token, its connection, and what GitHub need not send twice.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connectTracker, dataOf, errorOf, faults, openTracker } from "../../support/index.mjs";

const LIST = "github_list_issues";
const GET = "github_get_issue";

test("the first token variable that is set is used", async (t) => {
  const { sandbox, github } = await openTracker(t);
  const [first, second, third] = [1, 2, 3].map(() => sandbox.watchedToken());
  for (const token of [first, second, third]) github.addToken(token);
  const cases = [
    [[first, second, third], first],
    [[undefined, second, third], second],
    [["", " ", `${third}\r\n`], third],
    [[], undefined],
  ];
  for (const [[GITHUB_PERSONAL_ACCESS_TOKEN, GITHUB_TOKEN, GH_TOKEN], used] of cases) {
    const env = { GITHUB_PERSONAL_ACCESS_TOKEN, GITHUB_TOKEN, GH_TOKEN };
    assert.equal((await sandbox.run(["call", LIST], { env })).code, 0);
    assert.equal(github.requests.at(-1).headers.authorization, used && `Bearer ${used}`);
  }
});

test("a bad token is named by its variable, never by its value", async (t) => {
  const { sandbox } = await openTracker(t);
  const withToken = (GH_TOKEN) =>
    sandbox.run(["call", LIST], { env: { GITHUB_TOKEN: undefined, GH_TOKEN } });
  const revoked = await withToken(sandbox.watchedToken());
  assert.match(revoked.stdout, /GitHub 401: Bad credentials\. The token in GH_TOKEN is wrong/);
  const mangled = await withToken(`${sandbox.token}\r\nX-Other: a`);
  assert.match(mangled.stderr, /GH_TOKEN holds characters that no token has/);
});

for (const tls of [false, true]) {
  test(`calls share one ${tls ? "https" : "http"} connection`, async (t) => {
    const { session, github, repo } = await connectTracker(t, { tls });
    repo.addIssue();
    await dataOf(session.call(LIST));
    await errorOf(session.call(GET, { number: 2 }));
    await dataOf(session.call(GET, { number: 1 }));
    assert.equal(new Set(github.requests.map(({ connection }) => connection)).size, 1);
  });
}

test("an unchanged list costs 304s, page by page, and a change is seen", async (t) => {
  const { session, github, repo } = await connectTracker(t);
  for (let index = 0; index < 103; index += 1) repo.addIssue();
  const listed = () => dataOf(session.call(LIST, { offset: 99 }));
  const first = await listed();
  assert.deepEqual([first.count, await listed()], [4, first]);
  repo.issue(1).state = "closed";
  assert.equal((await listed()).count, 3);
  assert.deepEqual(
    github.toolRequests.map(({ status }) => status),
    [200, 200, 304, 304, 304, 200],
  );
});

test("a full page that is unchanged does not hide a new one after it", async (t) => {
  const { session, repo } = await connectTracker(t);
  const issue = repo.addIssue();
  for (let index = 0; index < 100; index += 1) issue.addComment();
  const count = async () => (await dataOf(session.call(GET, { number: 1 }))).comments.length;
  assert.equal(await count(), 100);
  issue.addComment();
  assert.equal(await count(), 101);
});

test("a damaged reply is not served again under its ETag", async (t) => {
  const { session, github, repo } = await connectTracker(t);
  repo.addIssue();
  const cases = [
    ["issues/list-for-repo", LIST, {}],
    ["issues/get", GET, { number: 1 }],
  ];
  for (const [operation, tool, args] of cases) {
    github.inject(operation, faults.badJson());
    assert.match(
      await errorOf(session.call(tool, args)),
      /cannot be read: invalid JSON.*Try again/,
    );
    await dataOf(session.call(tool, args));
  }
});
