// The six reading tools. They change nothing on GitHub.
import assert from "node:assert/strict";
import { unwrap } from "../e2e/support/client.mjs";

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

export async function checkReading(t, { call }) {
  await checkCode(t, call);
  await checkTracker(t, call);
}
