// The stand-in checks each of its own replies against the OpenAPI description as it sends it, so
// every test here also shows that the replies fit their schemas.
import assert from "node:assert/strict";
import http from "node:http";
import { test } from "node:test";
import { REPO, setUp } from "./fixture.mjs";

const numbers = (reply) => reply.data.map((issue) => issue.number);
const next = (reply) => /<([^>]+)>; rel="next"/.exec(reply.headers.link ?? "")?.[1];

test("a repository shows its default branch and the caller's permissions", async (t) => {
  const { send } = await setUp(t, { repo: { defaultBranch: "release/1" } });
  const { data } = await send("/api/v3/repos/Maintainer/WIDGETS");
  assert.equal(data.full_name, "maintainer/widgets");
  assert.equal(data.default_branch, "release/1");
  assert.equal(data.permissions.push, true);
});

test("a private repository is hidden, and a wrong token is refused everywhere", async (t) => {
  const { github, repo, send, post } = await setUp(t);
  github.addToken("outsider", { access: "none" });
  const statuses = () =>
    Promise.all(
      [undefined, null, "outsider", "wrong"].map(async (as) => (await send(REPO, { as })).status),
    );
  assert.deepEqual(await statuses(), [200, 200, 200, 401]);
  assert.equal((await post(`${REPO}/issues`, { title: "T" }, { as: null })).status, 401);
  repo.private = true;
  assert.deepEqual(await statuses(), [200, 404, 404, 401]);
});

test("issues come newest first, mixed with pull requests, and can be filtered", async (t) => {
  const { repo, send } = await setUp(t);
  const oldest = repo.addIssue({ labels: ["bug", "good first issue"] });
  repo.addIssue({ labels: ["bug"], state: "closed" });
  repo.addPullRequest({ author: "contributor" });
  const { createdAt } = oldest.addComment();
  const list = async (query) => numbers(await send(`${REPO}/issues?${query}`));

  const { data } = await send(`${REPO}/issues`);
  assert.deepEqual(
    data.map((issue) => [issue.number, "pull_request" in issue]),
    [
      [3, true],
      [1, false],
    ],
  );
  assert.deepEqual(await list("state=closed"), [2]);
  assert.deepEqual(await list("state=all&labels=Bug"), [2, 1]);
  assert.deepEqual(await list("state=all&labels=bug,good%20first%20issue"), [1]);
  assert.deepEqual(await list("state=all&sort=updated&direction=asc"), [2, 3, 1]);
  assert.deepEqual(await list("creator=contributor"), [3]);
  assert.deepEqual(await list(`since=${createdAt}`), [1]);
});

test("Link headers keep the query and switch to the repository's id", async (t) => {
  const { github, repo, send } = await setUp(t);
  for (let i = 0; i < 3; i++) repo.addIssue();
  const first = await send(`${REPO}/issues?per_page=2`);
  assert.equal(
    next(first),
    `${github.origin}/api/v3/repositories/${repo.id}/issues?per_page=2&page=2`,
  );
  const second = await send(next(first));
  assert.deepEqual([numbers(first), numbers(second), next(second)], [[3, 2], [1], undefined]);
});

test("an issue may lack an author and a body, and its comments are paged", async (t) => {
  const { repo, send } = await setUp(t);
  const issue = repo.addIssue({ author: null });
  for (let i = 1; i <= 31; i++) issue.addComment({ body: `Comment ${i}`, author: null });

  const { data } = await send(`${REPO}/issues/1`);
  assert.deepEqual([data.user, data.body, data.comments], [null, null, 31]);
  const first = await send(`${REPO}/issues/1/comments`);
  assert.equal(first.data.length, 30);
  assert.equal((await send(next(first))).data[0].body, "Comment 31");
  assert.equal((await send(`${REPO}/issues/2`)).status, 404);
});

test("a new issue keeps its labels only if the caller can push", async (t) => {
  const { github, repo, post } = await setUp(t);
  github.addToken("reader", { login: "reporter", access: "read" });
  for (const as of [undefined, "reader"]) {
    assert.equal(
      (await post(`${REPO}/issues`, { title: "T", labels: ["bug"] }, { as })).status,
      201,
    );
  }
  assert.deepEqual(repo.issue(1).labels, ["bug"]);
  assert.deepEqual([repo.issue(2).author, repo.issue(2).labels], ["reporter", []]);
});

test("a new issue needs a title and an open tracker", async (t) => {
  const { repo, post } = await setUp(t);
  assert.equal((await post(`${REPO}/issues`, { title: " " })).status, 422);
  repo.hasIssues = false;
  assert.equal((await post(`${REPO}/issues`, { title: "T" })).status, 410);
  assert.deepEqual(repo.issues, []);
});

test("a renamed repository redirects reads with 301 and writes with 307", async (t) => {
  const { repo, send, post } = await setUp(t);
  repo.rename("maintainer/gadgets");
  const write = await post(`${REPO}/issues`, { title: "T" });
  assert.deepEqual([write.status, repo.issues.length], [307, 0]);
  assert.match((await post(write.headers.location, { title: "T" })).data.html_url, /gadgets/);

  const read = await send(`${REPO}/issues?state=all`);
  assert.equal(read.status, 301);
  assert.match(read.headers.location, /\/repositories\/\d+\/issues\?state=all$/);
  assert.deepEqual(numbers(await send(read.headers.location)), [1]);
});

test("an unchanged resource gives 304 and costs no quota", async (t) => {
  const { repo, send } = await setUp(t);
  const first = await send(`${REPO}/issues`);
  const again = () => send(`${REPO}/issues`, { headers: { "if-none-match": first.headers.etag } });
  const outcome = ({ status, headers }) => [status, headers["x-ratelimit-remaining"]];
  assert.deepEqual(outcome(await again()), [304, "4999"]);
  repo.addIssue();
  assert.deepEqual(outcome(await again()), [200, "4998"]);
});

test("a spent quota refuses further requests", async (t) => {
  const { account, send } = await setUp(t);
  account.quotaUsed.core = 4999;
  assert.deepEqual([(await send(REPO)).status, (await send(REPO)).status], [200, 403]);
});

test("the record tells what was asked, what was answered, and on which connection", async (t) => {
  const { github, send, post } = await setUp(t);
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
  await send(REPO, { agent });
  await post(`${REPO}/issues`, { title: "T" }, { agent });
  await send(REPO);

  const [first, second, third] = github.requests;
  assert.deepEqual(github.requestsTo("issues/create"), [second]);
  assert.deepEqual([second.json, second.status, second.hungUp], [{ title: "T" }, 201, false]);
  assert.equal(second.connection, first.connection);
  assert.notEqual(third.connection, first.connection);
});
