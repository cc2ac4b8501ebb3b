// The clone's life while a server runs: the first fetch, later ones, and what stops them.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { faults, isRunning, unwrap, waitFor } from "../support/index.mjs";
import {
  dataOf,
  errorOf,
  interpose,
  matchesOf,
  namesOf,
  notesOf,
  PLACES,
  prepare,
  serve,
  textOf,
} from "./support.mjs";

const ALWAYS = { times: Infinity };
const isFetch = (request) => request.operation === "git" && request.body.includes("command=fetch");
const lastFetch = (sandbox) => sandbox.children().findLast(({ args }) => args[0] === "fetch");

// Side by side, since one of these has to outwait hubward's patience.
describe("the clone", { concurrency: 3 }, () => {
  test("serves an earlier commit, with a note, while start-up's update hangs", async (t) => {
    const { github, pull, connect } = await serve(t);
    dataOf(await pull());
    github.inject("git", faults.stall(), ALWAYS);
    const result = await (await connect()).read("README.md");
    assert.equal(textOf(result), "# Fixture\n");
    assert.match(notesOf(result), /may be out of date/);
  });

  for (const place of PLACES) {
    test(`in ${place} follows new commits, a force-push and a new default branch`, async (t) => {
      const files = { "a.txt": "one\n", "b/c.txt": "gone soon\n" };
      const { repo, pull, read, list } = await serve(t, {
        place,
        files,
        defaultBranch: "release/1",
      });
      const expectPull = async (branch, subject) => {
        const { latest_commit, ...rest } = dataOf(await pull());
        assert.deepEqual(rest, { branch, sha: repo.git.head().slice(0, 7) });
        assert.equal(unwrap(latest_commit).text, subject);
      };
      assert.equal(textOf(await read("a.txt")), "one\n");
      await expectPull("release/1", "Start the project");

      repo.git.commit({ "a.txt": "two\n" }, { message: "Count on\n\nWith a body." });
      assert.equal(textOf(await read("a.txt")), "one\n");
      await expectPull("release/1", "Count on");
      assert.equal(textOf(await read("a.txt")), "two\n");

      repo.git.forcePush({ "a.txt/in.txt": "folder\n", b: "file\n" }, { message: "Start over" });
      await expectPull("release/1", "Start over");
      assert.equal(textOf(await read("a.txt/in.txt")) + textOf(await read("b")), "folder\nfile\n");

      repo.git.forcePush({ "new.txt": "" }, { branch: "trunk", message: "Move" });
      repo.git.defaultBranch = "trunk";
      await expectPull("trunk", "Move");
      assert.deepEqual(namesOf(await list()), ["new.txt"]);
    });

    for (const [what, path] of [
      ["an overlong name", "n".repeat(300)],
      ["a .git folder", "x/.git/config"],
    ]) {
      test(`in ${place} outlives a commit with ${what}`, async (t) => {
        const { repo, pull, read, search } = await serve(t, { place, files: { "a.txt": "one\n" } });
        dataOf(await read("a.txt"));
        repo.git.commit({ "a.txt": "two\n", "added.txt": "two\n", [path]: "two\n" });
        assert.match(errorOf(await pull()), /^reset failed: /);
        const stale = await read("a.txt");
        assert.equal(textOf(stale), "one\n");
        assert.match(notesOf(stale), /may be out of date/);

        repo.git.forcePush({ "a.txt": "three\n" });
        dataOf(await pull());
        assert.deepEqual(matchesOf(await search(".")), ["a.txt:1:three"]);
      });

      test(`in ${place} gets past a first commit with ${what}`, async (t) => {
        const { repo, pull, read, list } = await serve(t, {
          place,
          files: { a: "one\n", [path]: "" },
        });
        assert.match(errorOf(await read("a")), /there is no clone to read/);
        repo.git.forcePush({ b: "two\n" });
        dataOf(await pull());
        assert.deepEqual(namesOf(await list()), ["b"]);
        dataOf(await pull());
      });
    }
  }

  test("serves again, with no pull, once a full disk has room", async (t) => {
    const { sandbox, repo, pull, search } = await serve(t, { files: { a: "one\n" } });
    dataOf(await pull());
    repo.git.commit({ a: "two\n" });
    const full =
      'case "$*" in *read-tree*--reset*) echo "No space left on device" >&2; exit 128;; esac';
    const restore = interpose(sandbox, "git", full);
    assert.match(errorOf(await pull()), /No space left/);
    restore();
    assert.deepEqual(matchesOf(await search("two")), ["a:1:two"]);
  });

  test("holds up neither start-up nor the tracker; a code tool waits, with progress", async (t) => {
    const { github, connect } = await prepare(t);
    const stall = github.inject(isFetch, faults.stall());
    const { client } = await connect();
    await stall.reached();
    assert.equal((await client.client.listTools()).tools.length, 44 + 7);
    dataOf(await client.call("github_list_issues"));

    const reports = [];
    const onProgress = ({ message }) => reports.push(message);
    const reading = client.call("github_read_file", { path: "README.md" }, { onProgress });
    assert.match(await waitFor("progress", () => reports[0]), /^Preparing the clone: /);
    stall.release();
    assert.equal(textOf(await reading), "# Fixture\n");
  });

  for (const [what, matcher, fault] of [
    ["a server error", "git", faults.serverError()],
    ["a reset in mid-transfer", isFetch, faults.resetMidBody()],
  ]) {
    test(`fails on ${what}, leaves the tracker working, and is tried again`, async (t) => {
      const { github, connect } = await prepare(t);
      const outage = github.inject(matcher, fault, ALWAYS);
      const { client, read, pull } = await connect();
      assert.match(
        errorOf(await read("README.md")),
        /no clone to read.*github_pull_latest tries again/,
      );
      assert.match(errorOf(await pull()), /^fetch failed: /);
      dataOf(await client.call("github_list_issues"));
      await waitFor("a warning", () => client.program.stderr.includes("fetch failed"));

      outage.release();
      dataOf(await pull());
      assert.equal(textOf(await read("README.md")), "# Fixture\n");
    });
  }

  test("that cannot be fetched says why", async (t) => {
    const { sandbox, github, connect } = await prepare(t, { private: true });
    github.addRepo("maintainer/blank", { files: null });
    for (const [env, expected] of [
      [{ GITHUB_TOKEN: undefined }, /for a private repository, set GITHUB_TOKEN/],
      [{ GITHUB_TOKEN: sandbox.watchedToken() }, /that the token is valid/],
      [{ GITHUB_REPO: "maintainer/absent" }, /absent\.git does not exist/],
      [{ GITHUB_REPO: "maintainer/blank" }, /has no commit/],
      [{ GITHUB_REPO: sandbox.cwd }, /top folder of a git repository/],
      [{ PATH: sandbox.cwd }, /git is not on PATH/],
    ]) {
      assert.match(errorOf(await (await connect({ env })).pull()), expected);
    }
  });

  test("is served with a note while GitHub is down, and without once it is back", async (t) => {
    const { github, pull, connect } = await serve(t);
    dataOf(await pull());
    const outage = github.inject("git", faults.serverError(), ALWAYS);
    const later = await connect();
    const results = () => Promise.all([later.read("README.md"), later.list(), later.search("Fix")]);
    for (const result of await results()) {
      dataOf(result);
      assert.match(notesOf(result), /may be out of date: fetch failed/);
    }
    outage.release();
    dataOf(await later.pull());
    for (const result of await results()) assert.deepEqual(result.notes, []);
  });

  test("can be read during a fetch, and cancelling the pull ends git", async (t) => {
    const { sandbox, github, repo, client, read, pull } = await serve(t);
    dataOf(await read("README.md"));
    repo.git.commit({ "README.md": "new\n" });
    const stall = github.inject(isFetch, faults.stallMidBody());
    const cancel = new AbortController();
    const pulling = client.call("github_pull_latest", {}, { signal: cancel.signal });
    await stall.reached();
    assert.equal(textOf(await read("README.md")), "# Fixture\n");

    const { pid } = lastFetch(sandbox);
    assert.ok(isRunning(pid));
    cancel.abort();
    await assert.rejects(pulling);
    await waitFor("git to end", () => !isRunning(pid));
    dataOf(await pull());
    assert.equal(textOf(await read("README.md")), "new\n");
  });

  test("leaves no git behind when the server ends in mid-fetch", async (t) => {
    const { sandbox, github, connect } = await prepare(t);
    const stall = github.inject(isFetch, faults.stall());
    const { client } = await connect();
    await stall.reached();
    assert.deepEqual(await client.close(), { code: 0, signal: null });
    assert.equal(isRunning(lastFetch(sandbox).pid), false);
  });

  test("is searched by a ripgrep that ends when the call is cancelled", async (t) => {
    const { sandbox, client, search } = await serve(t);
    const pidFile = sandbox.path("rg.pid");
    const restore = interpose(sandbox, "rg", `echo $$ > '${pidFile}'; exec sleep 600`);
    const cancel = new AbortController();
    const searching = client.call("github_search_code", { query: "x+" }, { signal: cancel.signal });
    const pid = await waitFor("rg", () => existsSync(pidFile) && Number(readFileSync(pidFile)));
    cancel.abort();
    await assert.rejects(searching);
    await waitFor("rg to end", () => !isRunning(pid));
    restore();
    assert.equal(dataOf(await search("Fixture")).match_count, 1);
  });

  test("is shared by two processes, and neither ever sees half a commit", async (t) => {
    const version = (number) =>
      Object.fromEntries(Array.from({ length: 100 }, (_, n) => [`${n}.txt`, `v${number}\n`]));
    const { sandbox, repo, connect } = await prepare(t, { files: version(0) });
    const [writer, reader] = await Promise.all([connect(), connect()]);
    const versionSeen = async ({ search }) => {
      const rows = matchesOf(await search("^v", { max_results: 200 }));
      const versions = new Set(rows.map((row) => row.split(":")[2]));
      assert.deepEqual([rows.length, versions.size], [100, 1]);
      return [...versions][0];
    };
    assert.deepEqual(await Promise.all([writer, reader].map(versionSeen)), ["v0", "v0"]);
    assert.equal(sandbox.children().filter(({ args }) => args[0] === "fetch").length, 1);

    for (let number = 1; number <= 4; number++) {
      repo.git.commit(version(number));
      const watch = () =>
        waitFor("the commit", async () => (await versionSeen(reader)) === `v${number}`);
      await Promise.all([writer.pull().then(dataOf), watch(), watch()]);
    }
  });
});
