import assert from "node:assert/strict";
import { test } from "node:test";
import { connectTracker, dataOf, errorOf, faults, openTracker } from "../../support/index.mjs";

const list = (session) => session.call("github_list_issues");
const create = (session) => session.call("github_create_issue", { title: "A", body: "B" });
const always = { times: Infinity };
const refusal = (status, body, headers) => faults.reply(status, body, { headers });
// These tests spend their time waiting.
const sideBySide = { concurrency: 4 };

/** Runs a subtest for each row of `table`. */
function forEachRow(t, table, check) {
  const rows = Object.entries(table);
  return Promise.all(rows.map(([name, row]) => t.test(name, (subtest) => check(subtest, row))));
}

const PASSING = {
  "a 502": faults.serverError(),
  "a reset": faults.reset(),
  "a reset in the body": faults.resetMidBody(),
  "a spent quota": faults.primaryRateLimit({ resetIn: 0 }),
  "a 429": faults.secondaryRateLimit({ status: 429 }),
};

test("a read is tried again after a passing fault", sideBySide, (t) =>
  forEachRow(t, PASSING, async (t, fault) => {
    const { session, github, repo } = await connectTracker(t);
    repo.addIssue();
    github.inject("issues/list-for-repo", fault);
    assert.equal((await dataOf(list(session))).count, 1);
    assert.equal(github.toolRequests.length, 2);
  }),
);

// Each row: the fault, the error, and how many requests it takes.
const LASTING = {
  "a 503": [faults.serverError({ status: 503 }), /^GitHub 503: .* on GitHub's side; try again/, 3],
  // libcurl sends a read once more by itself, if it was on a connection that had been used.
  "a reset": [faults.reset(), /^lost the connection to 127.* Check the network/, 4],
  "a web page": [
    faults.reply(200, "<html>"),
    /cannot be read: invalid JSON.* check GITHUB_HOST/,
    1,
  ],
  "JSON of another shape": [faults.reply(200, {}), /cannot be read: .* unexpected type/, 1],
  "items of another shape": [
    faults.reply(200, [null]),
    /is not an issue\. Check that GITHUB_HOST/,
    1,
  ],
  "an endless body": [faults.hugeBody(2 ** 40), /sent more than 16 MiB\. Ask for less/, 1],
  "a missing permission": [
    refusal(403, { message: "Not accessible" }, { "x-accepted-github-permissions": "issues=read" }),
    /^GitHub 403: Not accessible\. Give the token this permission .*: issues=read\.$/,
    1,
  ],
  "single sign-on": [refusal(403, {}, { "x-github-sso": "required" }), /single sign-on/, 1],
  "a failed validation": [
    refusal(422, { message: "Invalid", errors: ["one", { field: "state", code: "missing" }] }),
    /^GitHub 422: Invalid \(one; state is missing\)\. Correct the arguments/,
    1,
  ],
};

test("a lasting fault is named with the next step, and the next call works", sideBySide, (t) =>
  forEachRow(t, LASTING, async (t, [fault, error, requests]) => {
    const { session, github } = await connectTracker(t);
    const injection = github.inject("issues/list-for-repo", fault, always);
    assert.match(await errorOf(list(session)), error);
    assert.equal(github.toolRequests.length, requests);
    injection.release();
    await dataOf(list(session));
  }),
);

const applied = true;
const seeOther = (location) => faults.reply(303, "", { headers: { location }, applied });

const UNCERTAIN = {
  "a 502": faults.serverError({ applied }),
  "a reset": faults.reset({ applied }),
  "a reset in the body": faults.resetMidBody(),
  "broken JSON": faults.badJson(),
  "a reply without a number": faults.reply(201, {}, { applied }),
  "a 303": seeOther("issues/1"),
  "a 303 that leads nowhere": seeOther(""),
};

test("a write whose outcome is unknown is not sent again, and says so", sideBySide, (t) =>
  forEachRow(t, UNCERTAIN, async (t, fault) => {
    const { session, github, repo } = await connectTracker(t);
    await dataOf(list(session)); // It is on a reused connection that libcurl would resend.
    github.inject("issues/create", fault);
    assert.match(await errorOf(create(session)), /may have been (made|filed).* before you retry/);
    assert.deepEqual([github.toolRequests.length, repo.issues.length], [2, 1]);
  }),
);

test("a stall ends at the timeout, and the request is not sent again", async (t) => {
  const { sandbox, github, repo } = await openTracker(t);
  const session = await sandbox.connect({ env: { HUBWARD_TIMEOUT_SECONDS: "1" } });
  const cases = [
    ["issues/list-for-repo", faults.stall(), list, /raise HUBWARD_TIMEOUT_SECONDS/],
    ["issues/list-for-repo", faults.stallMidBody(), list, /raise HUBWARD_TIMEOUT_SECONDS/],
    ["issues/create", faults.stall({ applied }), create, /may have been made/],
  ];
  for (const [operation, fault, call, nextStep] of cases) {
    const stall = github.inject(operation, fault);
    const [error] = await Promise.all([errorOf(call(session)), stall.reached()]);
    assert.match(error, /^127\.0\.0\.1 did not answer for 1 second\./);
    assert.match(error, nextStep);
  }
  assert.deepEqual([github.toolRequests.length, repo.issues.length], [3, 1]);
});

test("a write that met a rate limit is sent again", async (t) => {
  const { session, github, repo } = await connectTracker(t);
  github.inject("issues/create", faults.secondaryRateLimit());
  await dataOf(create(session));
  assert.deepEqual([github.toolRequests.length, repo.issues.length], [2, 1]);
});

const LONG_LIMITS = {
  "a spent quota": [faults.primaryRateLimit({ resetIn: 1770 }), /30 minutes/],
  "Retry-After": [faults.secondaryRateLimit({ retryAfter: 600, status: 429 }), /10 minutes/],
  "no stated wait": [faults.secondaryRateLimit({ retryAfter: null }), /\d\d seconds/],
};

test("a long rate limit is reported at once, and holds back later calls", sideBySide, (t) =>
  forEachRow(t, LONG_LIMITS, async (t, [fault, wait]) => {
    const { session, github } = await connectTracker(t);
    github.inject("issues/list-for-repo", fault);
    for (const call of [list, create]) {
      const error = await errorOf(call(session));
      assert.match(error, /^GitHub's rate limit is reached\. Try again in/);
      assert.match(error, wait);
    }
    assert.equal(github.toolRequests.length, 1);
  }),
);

test("an error that echoes the token is redacted, also where it is cut", async (t) => {
  const { sandbox, session, github } = await connectTracker(t);
  for (const padding of [0, 270]) {
    const message = `${"x".repeat(padding)} ${sandbox.token} and more`;
    github.inject("issues/list-for-repo", refusal(400, { message }));
    const error = await errorOf(list(session));
    assert.match(error, /^GitHub 400: .* Correct the arguments/);
    assert.ok(!error.includes(sandbox.token.slice(0, 8)));
  }
});
