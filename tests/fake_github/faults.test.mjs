import assert from "node:assert/strict";
import { test } from "node:test";
import { readAll, REPO, setUp } from "./fixture.mjs";
import { faults } from "./index.mjs";
import { waitFor } from "./wait.mjs";

test("a fault strikes only the matching requests, after `skip` and `times` over", async (t) => {
  const { github, send } = await setUp(t);
  github.inject(/^GET .*\/issues$/, faults.reply(418, { message: "No" }), { skip: 1, times: 2 });
  const statuses = [];
  for (const tail of ["/issues", "/issues", "", "/issues", "/issues"]) {
    statuses.push((await send(REPO + tail)).status);
  }
  assert.deepEqual(statuses, [200, 418, 200, 418, 200]);
});

test("a stalled request waits for its release, and others pass it", async (t) => {
  const { github, send } = await setUp(t);
  const stall = github.inject("repos/get", faults.stall());
  const pending = send(REPO);
  const request = await stall.reached();
  assert.equal((await send(REPO)).status, 200);
  assert.equal(request.status, undefined);
  stall.release();
  assert.equal((await pending).data.name, "widgets");
});

test("a stall in mid-body sends the headers first and the whole body in the end", async (t) => {
  const { github, begin } = await setUp(t);
  const stall = github.inject("repos/get", faults.stallMidBody());
  const response = await begin(REPO);
  assert.deepEqual([response.statusCode, response.complete], [200, false]);
  stall.release();
  assert.equal(JSON.parse(await readAll(response)).name, "widgets");
});

for (const applied of [false, true]) {
  const when = applied ? "after" : "before";

  test(`a reset and a 5xx can come ${when} a write takes effect`, async (t) => {
    const { github, repo, post } = await setUp(t);
    github.inject("issues/create", faults.reset({ applied }));
    github.inject("issues/create", faults.serverError({ status: 503, applied }));
    await assert.rejects(post(`${REPO}/issues`, { title: "T" }), { code: "ECONNRESET" });
    assert.equal((await post(`${REPO}/issues`, { title: "T" })).status, 503);
    assert.equal(repo.issues.length, applied ? 2 : 0);
    assert.equal(github.requests[0].hungUp, false);
  });

  test(`a client that hangs up ${when} its write takes effect is recorded`, async (t) => {
    const { github, repo, post } = await setUp(t);
    const stall = github.inject("issues/create", faults.stall({ applied }));
    const client = new AbortController();
    const pending = post(`${REPO}/issues`, { title: "T" }, { signal: client.signal });
    const request = await stall.reached();
    client.abort();
    await assert.rejects(pending, { name: "AbortError" });
    await waitFor("the hang-up", () => request.hungUp);
    assert.equal(repo.issues.length, applied ? 1 : 0);
  });
}

test("a reset in mid-body fails the read", async (t) => {
  const { github, send } = await setUp(t);
  github.inject("repos/get", faults.resetMidBody());
  await assert.rejects(send(REPO), { code: "ECONNRESET" });
  assert.equal(github.requests[0].status, 200);
});

test("a delayed request gets its real answer", async (t) => {
  const { github, send } = await setUp(t);
  const delay = github.inject((request) => request.method === "GET", faults.delay(5));
  assert.equal((await send(REPO)).data.name, "widgets");
  assert.equal(delay.hits.length, 1);
});

test("rate limits carry the headers that tell a client how long to wait", async (t) => {
  const { github, send } = await setUp(t);
  github.inject("repos/get", faults.primaryRateLimit({ resetIn: 600 }));
  github.inject("repos/get", faults.secondaryRateLimit({ retryAfter: 7, status: 429 }));
  github.inject("repos/get", faults.secondaryRateLimit({ retryAfter: null }));

  const start = Date.now() / 1000;
  const primary = await send(REPO);
  assert.deepEqual([primary.status, primary.headers["x-ratelimit-remaining"]], [403, "0"]);
  assert.ok(Number(primary.headers["x-ratelimit-reset"]) >= start + 600);
  const timed = await send(REPO);
  assert.deepEqual([timed.status, timed.headers["retry-after"]], [429, "7"]);
  const bare = await send(REPO);
  assert.equal(bare.headers["retry-after"], undefined);
  assert.match(bare.data.message, /secondary rate limit/);
});

test("a redirect can stay on the origin or lead to another, which is recorded too", async (t) => {
  const { github, send } = await setUp(t);
  const origin = await github.addOrigin();
  github.inject("repos/get", faults.redirect({ url: `${REPO}/issues` }));
  github.inject("repos/get", faults.redirect({ status: 307, origin }));
  assert.equal((await send(REPO)).headers.location, `${github.origin}${REPO}/issues`);
  const { status, headers } = await send(REPO);
  assert.deepEqual([status, headers.location], [307, origin + REPO]);
  assert.equal((await send(headers.location)).status, 200);
  assert.equal(github.requests.at(-1).origin, origin);
});

test("a body can be broken or huge", async (t) => {
  const { github, send } = await setUp(t);
  github.inject("repos/get", faults.badJson());
  github.inject("repos/get", faults.hugeBody(3_000_001));
  const broken = await send(REPO);
  assert.equal(broken.status, 200);
  assert.throws(() => broken.data, SyntaxError);
  assert.equal((await send(REPO)).data.body.length, 3_000_001);
});
