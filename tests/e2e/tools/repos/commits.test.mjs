import assert from "node:assert/strict";
import { test } from "node:test";
import { readChanges } from "../../../fake_github/git-objects.mjs";
import {
  allItems,
  assertShape,
  connectOfficial,
  dataOf,
  errorOf,
  unwrap,
} from "../../support/index.mjs";

const lines = (count, text) => Array.from({ length: count }, (_, i) => `${text(i)}\n`).join("");

test("commits", async (t) => {
  const { call, repo } = await connectOfficial(t, {
    files: { "a.txt": "a\n", "long.txt": lines(2000, (i) => `line ${i}`) },
    env: { HUBWARD_RESULT_BYTES: "4000" },
  });
  const first = repo.git.head();
  const message = "Use vector<int> & more\u202E<!-- hidden -->";
  const second = repo.git.commit({ "a.txt": "b\n", "src/b.txt": "b\n" }, { message });

  await t.test("list_commits has the official shape, with marked messages", async () => {
    const { data, notes } = await call("list_commits", { perPage: 1 });
    assertShape(data, "[]Commit");
    assert.equal(data[0].sha, second);
    assert.deepEqual(unwrap(data[0].commit.message), {
      author: "maintainer",
      text: "Use vector<int> & more",
    });
    assert.match(notes[0], /page=2.*HTML comments.*Invisible/s);
  });

  await t.test("list_commits filters", async () => {
    const cases = [
      [{ sha: first }, [first]],
      [{ path: "src/" }, [second]],
      [{ author: "maintainer" }, [second, first]],
      [{ author: "nobody" }, []],
      [{ since: "2026-01-01T00:00:01Z" }, [second]],
      [{ until: "2026-01-01" }, [first]],
    ];
    for (const [filter, wanted] of cases) {
      const commits = await dataOf(call("list_commits", { ...filter, fields: ["sha"] }));
      assert.deepEqual(
        commits,
        wanted.map((sha) => ({ sha })),
      );
    }
    assert.match(await errorOf(call("list_commits", { since: "yesterday" })), /^since must/);
    assert.match(await errorOf(call("list_commits", { sha: "missing" })), /404/);
  });

  await t.test("get_commit gives as much detail as is asked for", async () => {
    const [none, stats, full] = await Promise.all(
      ["none", undefined, "full_patch"].map((detail) =>
        dataOf(call("get_commit", { sha: "main", detail })),
      ),
    );
    assertShape([none, stats, full], "[]Commit");
    assert.deepEqual([none.sha, none.stats, none.files], [second, undefined, undefined]);
    assert.deepEqual(stats.stats, { additions: 2, deletions: 1, total: 3 });
    assert.deepEqual(stats.files[1], {
      filename: "src/b.txt",
      status: "added",
      additions: 1,
      changes: 1,
    });
    assert.equal(full.files[0].patch, "@@ -1 +1 @@\n-a\n+b");
    assert.equal(unwrap(full.commit.message).author, "maintainer");
  });

  await t.test("get_commit takes a branch whose name ends like another route", async () => {
    const sha = repo.git.commit({}, { branch: "fix/status" });
    assert.equal((await dataOf(call("get_commit", { sha: "fix/status" }))).sha, sha);
  });

  await t.test("get_commit cuts patches, and its notes lead through all of them", async () => {
    const small = Array.from({ length: 12 }, (_, i) => [
      `small/${i}`,
      lines(40, (n) => `${i} ${n}`),
    ]);
    const sha = repo.git.commit({
      "long.txt": lines(2000, (i) => (i % 20 === 0 ? "changed" : `line ${i}`)),
      "minified.js": "é".repeat(4000),
      ...Object.fromEntries(small),
    });
    const args = { sha, detail: "full_patch", perPage: 10 };
    const parts = await allItems(call, "get_commit", args, ({ data }) => data.files);
    assert.match(parts[1].patch, /^@@ /);
    const patches = {};
    for (const { filename, patch } of parts) patches[filename] = (patches[filename] ?? "") + patch;
    const whole = readChanges(repo.git, second, sha).map(({ filename, patch }) => [
      filename,
      patch,
    ]);
    assert.deepEqual(patches, Object.fromEntries(whole));
  });

  await t.test("get_commit says when GitHub has left a patch out", async () => {
    const sha = repo.git.commit({ vast: lines(6000, () => "x".repeat(99)) });
    const { notes } = await call("get_commit", { sha, detail: "full_patch" });
    assert.match(notes[0], /left out the patch of 1 file/);
  });

  await t.test("get_commit fails for what is not there", async () => {
    assert.match(await errorOf(call("get_commit", { sha: "missing" })), /No commit found/);
    assert.match(
      await errorOf(call("get_commit", { sha: second, offset: 99 })),
      /offset is beyond/,
    );
  });
});
