// Calls the six reading tools on a real repository, which the stand-in can only imitate:
//
//   HUBWARD_LIVE_REPO=OWNER/NAME node tests/live/smoke.mjs
//
// It changes nothing on GitHub. It uses your token, GITHUB_HOST, proxy and certificate variables,
// but none of your settings or clones. `npm test` does not run it.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { connectClient, unwrap } from "../e2e/support/client.mjs";
import { hubwardBinary, scratchEnvironment } from "../e2e/support/environment.mjs";
import { findLeaks } from "../e2e/support/leaks.mjs";
import { Program } from "../e2e/support/program.mjs";

const TOKENS = ["GITHUB_PERSONAL_ACCESS_TOKEN", "GITHUB_TOKEN", "GH_TOKEN"];
const ROUTE =
  /^(GITHUB_HOST|(https?|all|no)_proxy|SSL_CERT_(FILE|DIR)|CURL_CA_BUNDLE|GIT_SSL_CAINFO)$/i;

const repo = process.env.HUBWARD_LIVE_REPO;
const skip = !repo && "set HUBWARD_LIVE_REPO=OWNER/NAME to run it";

async function checkCode(t, read) {
  await t.test("github_pull_latest", async () => {
    assert.match((await read("github_pull_latest")).sha, /^[0-9a-f]{7,}$/);
  });

  await t.test("github_list_dir", async () => {
    const names = (await read("github_list_dir")).entries.map(({ name }) => name);
    assert.ok(names.length > 0 && !names.includes(".git"));
  });

  await t.test("github_search_code and github_read_file", async () => {
    const found = await read("github_search_code", { query: "[a-z]{3}", max_results: 1 });
    const [, path, number] = /^([^:\n]+):(\d+):/m.exec(unwrap(found.output).text);
    const line = Number(number);
    const file = await read("github_read_file", { path, start_line: line, end_line: line });
    assert.match(unwrap(file.content).text, /[a-z]{3}/);
  });
}

async function checkTracker(t, read) {
  let newest;
  await t.test("github_list_issues", async () => {
    const { count, issues } = await read("github_list_issues", { state: "all", limit: 3 });
    assert.equal(count, issues.length);
    newest = issues[0];
  });

  await t.test("github_get_issue", { skip: !newest && "no issue was listed" }, async () => {
    const issue = await read("github_get_issue", { number: newest.number });
    assert.equal(issue.created_at, newest.created_at);
    assert.ok(Array.isArray(issue.comments));
  });
}

test("the reading tools work on a live repository", { skip }, async (t) => {
  const scratch = mkdtempSync(join(tmpdir(), "hubward-live-"));
  const inherited = Object.entries(process.env).filter(
    ([name]) => TOKENS.includes(name) || ROUTE.test(name),
  );
  let session;
  try {
    session = await connectClient({
      era: "legacy",
      command: hubwardBinary(),
      args: ["stdio"],
      env: { ...scratchEnvironment(scratch), ...Object.fromEntries(inherited), GITHUB_REPO: repo },
      adopt: (child) => new Program(child, join(scratch, "hubward")),
    });
    const read = async (name, args) => {
      // Asking for progress keeps the client waiting through a long clone.
      const { data, isError } = await session.call(name, args, { onProgress() {} });
      assert.ok(!isError, data.error);
      return data;
    };
    await checkCode(t, read);
    await checkTracker(t, read);

    await session.close();
    const tokens = TOKENS.flatMap((name) => process.env[name] || []);
    assert.deepEqual(
      tokens.flatMap((token) => findLeaks(scratch, token)),
      [],
    );
  } finally {
    await session?.close();
    rmSync(scratch, { recursive: true, force: true });
  }
});
