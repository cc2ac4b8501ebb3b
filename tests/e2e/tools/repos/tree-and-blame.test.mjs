import assert from "node:assert/strict";
import { test } from "node:test";
import { allItems, connectOfficial, dataOf, errorOf } from "../../support/index.mjs";

test("get_repository_tree", async (t) => {
  const paths = Array.from({ length: 150 }, (_, i) => `src/${1000 + i}.txt`);
  const files = Object.fromEntries(["top.txt", ...paths].map((path) => [path, "text\n"]));
  const env = { HUBWARD_RESULT_BYTES: "4000" };
  const { repo, call } = await connectOfficial(t, { args: ["--toolsets", "git"], env, files });
  const pathsOf = ({ data }) => data.tree.map(({ path }) => path);

  const top = await call("get_repository_tree");
  assert.deepEqual(
    [pathsOf(top), top.data.count, top.data.tree[1].size],
    [["src", "top.txt"], 2, 5],
  );
  const inside = { recursive: true, path_filter: "src/" };
  assert.deepEqual(await allItems(call, "get_repository_tree", inside, pathsOf), paths);
  repo.git.commit({ "new.txt": "new\n" }, { branch: "a/b" });
  assert.ok(pathsOf(await call("get_repository_tree", { tree_sha: "a/b" })).includes("new.txt"));
  assert.match(await errorOf(call("get_repository_tree", { tree_sha: "nowhere" })), /404/);
  assert.match(
    await errorOf(call("get_repository_tree", { tree_sha: "a/../../b" })),
    /tree_sha must/,
  );
});

test("get_file_blame", async (t) => {
  const files = { a: "1\n2\n3\n4\n5\n" };
  const { repo, call } = await connectOfficial(t, { args: ["--features", "file_blame"], files });
  repo.git.run([
    "-c",
    "user.name=t",
    "-c",
    "user.email=t@example.test",
    "tag",
    "-m",
    "First",
    "v1",
    "main",
  ]);
  const sha = repo.git.commit({ a: "1\n2\nthree\n4\n5\n" }, { message: "Spell it\n\nAt length." });
  const spans = ({ data }) =>
    data.ranges.map((each) => `${each.starting_line}-${each.ending_line}`);
  const blame = (args) => call("get_file_blame", { path: "a", ...args });

  const { ref, ranges, commits, total_ranges } = await dataOf(blame());
  assert.deepEqual([ref, ranges[1].commit_sha, total_ranges], ["main", sha, 3]);
  assert.match(commits[sha].message_headline, /^<UNTRUSTED.*>\nSpell it\n<\/UNTRUSTED/);
  const window = { path: "a", start_line: 2, end_line: 4, perPage: 2 };
  assert.deepEqual(await allItems(call, "get_file_blame", window, spans), ["2-2", "3-3", "4-4"]);
  assert.deepEqual(spans(await blame({ ref: "v1" })), ["1-5"]);
  assert.match((await blame({ path: "none" })).notes.join(), /none at that path/);
  assert.match(await errorOf(blame({ ref: "nowhere" })), /is not a commit/);
  assert.match(await errorOf(blame({ start_line: 3, end_line: 2 })), /end_line must/);
  assert.match(await errorOf(blame({ after: "x" })), /after must/);
});
