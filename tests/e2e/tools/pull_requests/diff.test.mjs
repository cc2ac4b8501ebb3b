import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gitBytes } from "../../../fake_github/git-objects.mjs";
import { allItems, dataOf, errorOf } from "../../support/index.mjs";
import { connectPulls, numbered } from "./support.mjs";

const BUDGET = 8000;

test("a pull request's diff", async (t) => {
  const { call, repo, github, session, propose, on } = await connectPulls(t, {
    env: { HUBWARD_RESULT_BYTES: String(BUDGET) },
    files: { "long.txt": numbered(3000), "old.txt": numbered(9, "kept"), "gone.txt": "gone\n" },
  });
  const diffOf = (pull, args) => on("pull_request_read")(pull, { method: "get_diff", ...args });
  const pagesOf = ({ number }, args) =>
    allItems(
      call,
      "pull_request_read",
      { method: "get_diff", pullNumber: number, ...args },
      (all) => all,
    );
  const joined = (pages) => pages.map(({ data }) => data).join("");
  const gitDiff = ({ head }, ...paths) =>
    gitBytes(repo.git, ["diff", "-M", "main", head, "--", ...paths]).toString();
  const manyHunks = numbered(3000).replace(/^line \d*0$/gm, "$& changed");
  const moves = { "old.txt": null, "new.txt": numbered(9, "kept"), "gone.txt": null };

  await t.test("is git's text, with nothing cleaned or marked", async () => {
    const pull = propose({ "a.html": "<!-- note --> vector<int> \u202e &amp;\r\n" });
    await dataOf(on("pull_request_read")(pull, { method: "get" }));
    assert.deepEqual(await diffOf(pull), { data: gitDiff(pull), notes: [], isError: false });
  });

  await t.test("says where it cannot be exact", async () => {
    const { notes } = await diffOf(propose({ "latin.txt": Buffer.from("caf\xe9\n", "latin1") }));
    assert.match(notes[0], /not UTF-8/);
  });

  const small = Array.from({ length: 12 }, (_, i) => [`f${i}.txt`, numbered(150, `file${i}`)]);
  const big = propose({ ...Object.fromEntries(small), "long.txt": manyHunks });

  await t.test("is cut before a file or a hunk, and goes on from there", async () => {
    const pages = await pagesOf(big);
    assert.equal(joined(pages), gitDiff(big));
    assert.ok(pages.every(({ data }) => data.length <= BUDGET));
    const starts = new Set(pages.map(({ data }) => data.split(" ")[0]));
    assert.deepEqual([...starts], ["diff", "@@"]);
  });

  await t.test("goes on within a line that is longer than a page", async () => {
    const pull = propose({ "min.js": `${"é, ".repeat(6000)}\nend\n` });
    assert.equal(joined(await pagesOf(pull)), gitDiff(pull));
  });

  await t.test("can be read by file, whatever its name", async () => {
    const names = ["a b/x", "x", 'caf\u00e9 "1".txt'];
    const pull = propose({
      ...Object.fromEntries(names.map((name) => [name, `${name}\n`])),
      ...moves,
    });
    for (const path of [...names, "gone.txt"]) {
      assert.equal(await dataOf(diffOf(pull, { path })), gitDiff(pull, path));
    }
    assert.equal(
      await dataOf(diffOf(pull, { path: "new.txt" })),
      gitDiff(pull, "old.txt", "new.txt"),
    );
    assert.equal(joined(await pagesOf(big, { path: "long.txt" })), gitDiff(big, "long.txt"));
    assert.match(await errorOf(diffOf(pull, { path: "y" })), /has no file y.*get_files/);
  });

  await t.test("refuses a cursor that leads nowhere", async () => {
    assert.match(await errorOf(diffOf(big, { after: "Y3Vyc29y" })), /not a diff cursor/);
    assert.match(await errorOf(diffOf(big, { after: "999999:1" })), /ends before that cursor/);
  });

  await t.test("get_files cuts a huge patch at a hunk, and points to get_diff", async () => {
    const pull = propose({ "long.txt": manyHunks, "z.txt": "z\n" });
    const { data, notes } = await on("pull_request_read")(pull, { method: "get_files" });
    assert.ok(gitDiff(pull).includes(`${data[0].patch}@@ `));
    assert.equal(data[1].patch, "@@ -0,0 +1 @@\n+z");
    assert.match(notes[0], /shown for "long.txt"\. .*get_diff with path/);
  });

  await t.test("one that GitHub finds too large is put together from its files", async () => {
    const huge = numbered(21_000, "a rather long line of filler");
    const pull = propose({ "huge.txt": huge, "long.txt": manyHunks, "z\u00e9.txt": "z", ...moves });
    const pages = await pagesOf(pull);
    assert.ok(pages.every(({ notes }) => /too large/.test(notes[0])));
    assert.match(pages[0].notes[0], /left out the patch of "huge.txt",/);
    assert.doesNotMatch(pages.at(-1).notes.join(), /left out/);

    const rest = gitDiff(pull, ":!huge.txt").replace(
      /^(index|\w+ file mode|similarity) .*\n/gm,
      "",
    );
    assert.equal(joined(pages).replace("diff --git a/huge.txt b/huge.txt\n", ""), rest);
    assert.match(await dataOf(diffOf(pull, { path: "gone.txt" })), /^diff .*\n-gone\n$/s);
    assert.match(await errorOf(diffOf(pull, { path: "y" })), /has no file y/);
  });

  await t.test("100 MB pass through in bounded memory", async () => {
    const last = "diff --git a/last b/last\n@@ -0,0 +1 @@\n+found\n";
    async function* body() {
      const lines = Buffer.from(`+${"x".repeat(9998)}\n`.repeat(100));
      yield Buffer.from("diff --git a/first b/first\n@@ -0,0 +1,10000 @@\n");
      for (let megabytes = 0; megabytes < 100; megabytes++) yield lines;
      for (const piece of last.match(/.{1,5}/gs)) yield Buffer.from(piece);
    }
    const status = `/proc/${session.program.child.pid}/status`;
    const peakKb = () => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(status, "utf8"))[1]);
    const before = peakKb();
    github.inject("pulls/get", () => ({ status: 200, headers: {}, body: body() }), { times: 2 });
    assert.equal(await dataOf(diffOf(big, { path: "last" })), last);
    assert.equal(await dataOf(diffOf(big, { after: "10003:1" })), last);
    assert.ok(peakKb() - before < 50_000, `it grew by ${peakKb() - before} kB`);
  });
});
