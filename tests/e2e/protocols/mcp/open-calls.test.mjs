import assert from "node:assert/strict";
import { test } from "node:test";
import {
  connectTracker,
  dataOf,
  ERAS,
  faults,
  openTracker,
  readResult,
  waitFor,
} from "../../support/index.mjs";

// So patient that only what a test does can end a stalled request.
const env = { HUBWARD_TIMEOUT_SECONDS: "600" };
const LIST = { name: "github_list_issues" };

/** A raw server whose call with id 1 waits for GitHub. */
async function withStalledCall(t) {
  const { sandbox, github } = await openTracker(t);
  const stall = github.inject("issues/list-for-repo", faults.stall());
  const server = sandbox.raw({ env });
  server.send({ id: 1, method: "tools/call", params: LIST });
  return { server, stall, request: await stall.reached() };
}

for (const era of ERAS) {
  test(`calls of the ${era} client run side by side, and each gets its own answer`, async (t) => {
    const { session, github, repo } = await connectTracker(t, { era, env });
    const numbers = Array.from({ length: 8 }, () => repo.addIssue().number);
    const stall = github.inject("issues/get", faults.stall(), { times: numbers.length });
    const calls = numbers.map((number) => dataOf(session.call("github_get_issue", { number })));

    await stall.reached(numbers.length);
    assert.equal((await dataOf(session.call(LIST.name))).count, numbers.length);
    stall.release();
    assert.deepEqual(
      (await Promise.all(calls)).map(({ number }) => number),
      numbers,
    );
  });

  test(`a call that the ${era} client cancels drops its request and gets no answer`, async (t) => {
    const { session, github } = await connectTracker(t, { era, env });
    for (const fault of [faults.stall(), faults.stallMidBody()]) {
      const stall = github.inject("issues/list-for-repo", fault);
      const stop = new AbortController();
      const refused = assert.rejects(session.call(LIST.name, {}, { signal: stop.signal }));
      const request = await stall.reached();
      stop.abort();
      await refused;
      await waitFor("hubward to hang up", () => request.hungUp);
    }
    await dataOf(session.call(LIST.name));
    await session.close();
    assert.deepEqual([session.errors, github.toolRequests.length], [[], 3]);
  });

  test(`the ${era} client hears why a call waits`, async (t) => {
    const { session, github } = await connectTracker(t, { era });
    github.inject("issues/list-for-repo", faults.secondaryRateLimit({ retryAfter: 1 }));
    const heard = [];
    await dataOf(session.call(LIST.name, {}, { onProgress: (each) => heard.push(each.message) }));
    assert.match(heard[0], /^Waiting 1 second for GitHub's rate limit/);
  });
}

test("progress rises, and goes only to a call that gave a token", async (t) => {
  const { sandbox, github } = await openTracker(t);
  const server = sandbox.raw();
  for (const [retryAfter, _meta] of [
    [1, {}],
    [2, { progressToken: 0 }],
  ]) {
    github.inject("issues/list-for-repo", faults.secondaryRateLimit({ retryAfter }));
    await server.request("tools/call", { ...LIST, _meta });
  }
  const reports = server.messages.flatMap(({ params }) => params ?? []);
  assert.ok(reports.length >= 2);
  assert.deepEqual(
    reports.map(({ progressToken, progress }) => [progressToken, progress]),
    reports.map((_, index) => [0, index + 1]),
  );
});

test('an open call keeps its id, and cancelling "1" does not stop 1', async (t) => {
  const { server, stall } = await withStalledCall(t);
  server.notify("notifications/cancelled", { requestId: "1" });
  server.send({ id: 1, method: "tools/call", params: LIST });
  assert.match((await server.response(1)).error.message, /still in use/);
  stall.release();
  assert.equal(readResult((await server.response(1)).result).data.count, 0);
});

test("more calls than can run at once all get their turn", async (t) => {
  const server = (await openTracker(t)).sandbox.raw();
  const calls = Array.from({ length: 150 }, () => server.request("tools/call", LIST));
  for (const { result } of await Promise.all(calls))
    assert.equal(readResult(result).isError, false);
});

const ENDINGS = {
  "the end of input": (server) => server.closeStdin(),
  SIGTERM: (server) => server.kill("SIGTERM"),
  "a client that no longer reads": (server) => {
    server.child.stdout.destroy();
    server.send({ id: 2, method: "ping" });
    return server.exited();
  },
};

for (const [name, end] of Object.entries(ENDINGS)) {
  test(`${name} ends the server while a call is open`, async (t) => {
    const { server, request } = await withStalledCall(t);
    assert.deepEqual(await end(server), { code: 0, signal: null });
    await waitFor("hubward to hang up", () => request.hungUp);
    assert.deepEqual(server.messages, []);
  });
}
