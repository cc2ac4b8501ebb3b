import assert from "node:assert/strict";
import { test } from "node:test";
import { connectTracker, dataOf, errorOf, faults, openTracker } from "../../support/index.mjs";

const TOOL = "github_create_issue";
const REPORT = { title: "It breaks", body: "Steps." };
const FOOTER = "\n\n---\n_Filed by an AI agent through hubward_";
const capped = (count) => ({ env: { GITHUB_MAX_ISSUES_PER_HOUR: String(count) } });

test("an issue is sent and answered as HavenCore does it", async (t) => {
  const { session, github } = await connectTracker(t);
  assert.deepEqual(await dataOf(session.call(TOOL, { title: " Ünï 🙂 ", body: " Steps.\n\n" })), {
    success: true,
    number: 1,
    url: `${github.origin}/maintainer/widgets/issues/1`,
    title: "Ünï 🙂",
  });
  await dataOf(session.call(TOOL, { ...REPORT, labels: [] }));
  await dataOf(session.call(TOOL, { ...REPORT, labels: ["bug", "help wanted"] }));
  assert.deepEqual(
    github.toolRequests.map(({ json }) => json),
    [
      { title: "Ünï 🙂", body: ` Steps.${FOOTER}` },
      { title: "It breaks", body: `Steps.${FOOTER}` },
      { title: "It breaks", body: `Steps.${FOOTER}`, labels: ["bug", "help wanted"] },
    ],
  );
});

test("the footer is a setting, and an empty one leaves the body alone", async (t) => {
  const { sandbox, repo } = await openTracker(t);
  sandbox.write("config/hubward/config.toml", '[tracker]\nfooter = "_Filed by Selene_"\n');
  for (const HUBWARD_ISSUE_FOOTER of [undefined, "From the night shift", ""]) {
    const session = await sandbox.connect({ env: { HUBWARD_ISSUE_FOOTER } });
    await dataOf(session.call(TOOL, REPORT));
  }
  assert.deepEqual(
    repo.issues.map(({ body }) => body),
    ["Steps.\n\n---\n_Filed by Selene_", "Steps.\n\n---\nFrom the night shift", "Steps."],
  );
});

test("what GitHub would refuse is not sent", async (t) => {
  const { session, github } = await connectTracker(t);
  const longest = { title: "🙂".repeat(256), body: "🙂".repeat(65_536 - FOOTER.length) };
  const cases = [
    [{ title: undefined }, /^title is required/],
    [{ body: undefined }, /^body is required/],
    [{ title: " \t" }, /^title must not be empty/],
    [{ title: "Two\nlines" }, /^title must be one line/],
    [{ title: `${longest.title}!` }, /^title must have at most 256 characters, not 257/],
    [{ body: `${longest.body}!` }, /^with its footer, body exceeds .* Shorten it by 1 character\./],
    [{ labels: "bug" }, /^labels must be an array of strings/],
    [{ labels: [7] }, /each item must be a string/],
  ];
  for (const [changes, error] of cases) {
    assert.match(await errorOf(session.call(TOOL, { ...REPORT, ...changes })), error);
  }
  assert.deepEqual(github.toolRequests, []);
  await dataOf(session.call(TOOL, longest));
});

test("labels that GitHub drops are reported", async (t) => {
  const { sandbox, session, github } = await connectTracker(t);
  github.addToken(sandbox.token, { access: "read" });
  const { data, notes } = await session.call(TOOL, { ...REPORT, labels: ["bug"] });
  assert.equal(data.success, true);
  assert.match(notes[0], /GitHub dropped these labels.*: bug\./);
});

test("the cap is five an hour, and holds across a kill and any spelling of the name", async (t) => {
  const { sandbox, session, repo } = await connectTracker(t);
  for (let count = 0; count < 5; count += 1) await dataOf(session.call(TOOL, REPORT));
  await session.program.kill();

  const restarted = await sandbox.connect({ env: { GITHUB_REPO: "Maintainer/Widgets.git" } });
  assert.match(
    await errorOf(restarted.call(TOOL, REPORT)),
    /^issue-creation rate limit reached \(5\/hour\)\. Try again in \d+ minutes\.$/,
  );
  assert.equal(repo.issues.length, 5);
});

test("processes that race share one cap", async (t) => {
  const { sandbox, repo } = await openTracker(t);
  const sessions = await Promise.all([1, 2, 3, 4].map(() => sandbox.connect(capped(3))));
  const results = await Promise.all(
    [...sessions, ...sessions].map((session) => session.call(TOOL, REPORT)),
  );
  const errors = results.flatMap(({ data }) => data.error ?? []);
  assert.deepEqual([repo.issues.length, errors.length], [3, 5]);
  for (const error of errors) assert.match(error, /rate limit reached \(3\/hour\)/);
});

test("a refusal does not count against the cap, and an unknown outcome does", async (t) => {
  const { session, github, repo } = await connectTracker(t, capped(1));
  repo.hasIssues = false;
  assert.match(await errorOf(session.call(TOOL, REPORT)), /^GitHub 410: Issues are disabled/);
  repo.hasIssues = true;
  github.inject("issues/create", faults.reset({ applied: true }));
  assert.match(await errorOf(session.call(TOOL, REPORT)), /may have been made/);
  assert.match(await errorOf(session.call(TOOL, REPORT)), /rate limit reached \(1\/hour\)/);
});

test("nothing is filed without a token, an allowance or a place to count", async (t) => {
  const { sandbox, github } = await openTracker(t);
  const cases = [
    [{ GITHUB_TOKEN: undefined }, /needs a token\. .* set GITHUB_TOKEN/],
    [capped(0).env, /\(0\/hour\)\. The user has turned this off/],
    [{ XDG_STATE_HOME: sandbox.write("a-file", "") }, /a-file/],
  ];
  for (const [env, error] of cases) {
    assert.match(await errorOf((await sandbox.connect({ env })).call(TOOL, REPORT)), error);
  }
  const readOnly = await sandbox.connect({ args: ["--read-only"] });
  await assert.rejects(readOnly.call(TOOL, REPORT), /It writes, and hubward was started read-only/);
  assert.deepEqual(github.toolRequests, []);
});

test("a misspelt argument files nothing, while a foreign one only gets a note", async (t) => {
  const { session, repo } = await connectTracker(t);
  const file = (more) => session.call("github_create_issue", { title: "A", body: "B", ...more });
  assert.match(await errorOf(file({ lables: ["bug"] })), /nothing was done.*labels/s);
  assert.equal(repo.issues.length, 0);
  assert.match((await file({ colour: "red" })).notes.join(), /colour.*ignored/);
  assert.equal(repo.issues.length, 1);
});
