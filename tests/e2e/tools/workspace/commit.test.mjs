import assert from "node:assert/strict";
import { readdirSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { test } from "node:test";
import { ERAS, errorOf, unwrap } from "../../support/index.mjs";
import { Checkout, openWorkspace } from "./support.mjs";

for (const era of ERAS) {
  test(`commits what is staged, with no token or GITHUB_REPO (${era})`, async (t) => {
    const { sandbox, repo, serve } = await openWorkspace(t);
    const { commit } = await serve({ era, env: { GITHUB_TOKEN: undefined } });
    repo.write({ "a.txt": "two\nthree\n", "b.txt": "unstaged\n", "c.bin": "\0\x01" });
    repo.git("add", "a.txt", "c.bin");

    const { subject, ...rest } = await commit({ message: "Count on" });
    assert.equal(unwrap(subject).text, "Count on");
    assert.deepEqual(rest, {
      sha: repo.head,
      branch: "main",
      repository: repo.root,
      diffstat: {
        files_changed: 2,
        insertions: 2,
        deletions: 1,
        files: [
          { path: "a.txt", insertions: 2, deletions: 1 },
          { path: "c.bin", binary: true },
        ],
      },
    });
    assert.equal(repo.git("log", "-1", "--format=%an %ce"), "Ada ada@example.test");
    assert.deepEqual(repo.status, [" M b.txt"]);
    assert.deepEqual(
      readdirSync(sandbox.path("state/hubward")).filter((name) => /draft/.test(name)),
      [],
    );
    repo.git("fsck", "--strict");
  });
}

test("the toolset is offered by name or by all, and never read-only", async (t) => {
  const { sandbox } = await openWorkspace(t);
  const offers = async (...args) =>
    (await sandbox.run(["tools", ...args])).stdout.includes("git_commit");
  assert.equal(await offers(), false);
  assert.equal(await offers("--toolsets", "all"), true);
  assert.equal(await offers("--toolsets", "workspace", "--read-only"), false);
  assert.match((await sandbox.run(["call", "git_commit"])).stderr, /workspace, is not selected/);
});

test("named paths go in, and other staged work stays staged", async (t) => {
  const names = ["changed", "deleted", "moved", "removed", "staged", "unstaged", "dropped"];
  const { repo, serve } = await openWorkspace(
    t,
    Object.fromEntries(names.map((n) => [n, `${n}\n`])),
  );
  const { commit } = await serve();
  repo.write({ staged: "2\n", changed: "2\n", extra: "1\n", intended: "1\n" });
  repo.git("add", "staged", "changed", "extra");
  repo.git("add", "--intent-to-add", "intended");
  repo.write({ changed: "3\n", staged: "3\n", unstaged: "2\n", "new/deep/file": "1\n" });
  rmSync(repo.path("deleted"));
  repo.git("mv", "moved", "renamed");
  repo.git("rm", "--quiet", "removed", "dropped");

  const paths = ["changed", "deleted", "moved", "renamed", "removed", "new/"];
  const { diffstat } = await commit({ message: "Some", paths });
  assert.deepEqual(repo.changed, [
    "M changed",
    "D deleted",
    "D moved",
    "A new/deep/file",
    "D removed",
    "A renamed",
  ]);
  assert.equal(repo.git("show", "HEAD:changed"), "3");
  assert.equal(diffstat.files.at(-1).renamed_from, "moved");
  assert.deepEqual(repo.status, [
    "D  dropped",
    "A  extra",
    " A intended",
    "MM staged",
    " M unstaged",
  ]);
});

test("paths are literal", async (t) => {
  const { repo, serve } = await openWorkspace(t);
  const { commit, refusal } = await serve();
  const odd = ["--amend", "*.txt", ":(top)x", ":!a.txt", "line\nbreak", "sp ace é", "[ab].txt"];
  repo.write({ "a.txt": "two\n" });
  assert.match(await refusal({ message: "No", paths: ["*.txt"] }), /no file \*\.txt.*literal/);
  repo.write(Object.fromEntries(odd.map((name) => [name, name])));
  symlinkSync("/nowhere", repo.path("link"));
  await commit({ message: "Odd", paths: [...odd, "link"] });
  assert.deepEqual(
    repo.changed,
    [...odd, "link"].sort().map((name) => `A ${name}`),
  );
  assert.deepEqual(repo.status, [" M a.txt"]);
});

test("a file and a folder can take each other's place", async (t) => {
  const { repo, serve } = await openWorkspace(t, { x: "file\n", "y/z": "deep\n" });
  const { commit } = await serve();
  for (const name of ["x", "y"]) rmSync(repo.path(name), { recursive: true });
  repo.write({ "x/inner": "1\n", y: "2\n" });
  await commit({ message: "One", paths: ["x/inner"] });
  assert.deepEqual(repo.changed, ["D x", "A x/inner"]);
  await commit({ message: "Two", paths: ["y"] });
  assert.deepEqual(repo.changed, ["A y", "D y/z"]);
  assert.deepEqual(repo.status, []);
});

test("ignored files stay out, unless git tracks them", async (t) => {
  const { repo, serve } = await openWorkspace(t, { "out/kept": "1\n", ".env": "1\n" });
  const { commit, refusal } = await serve();
  repo.write({ ".gitignore": "out\n.env\n", "out/kept": "2\n", "out/junk": "1\n" });
  assert.match(await refusal({ message: "No", paths: ["out/junk"] }), /ignores.*git add --force/);
  repo.git("rm", "--quiet", "--cached", ".env");
  await commit({ message: "Ignore", paths: [".gitignore", ".env", "out/kept"] });
  assert.deepEqual(repo.changed, ["D .env", "A .gitignore", "M out/kept"]);
  assert.ok(repo.has(".env"));
});

test("all takes tracked changes, even one that only the index's age gives away", async (t) => {
  const { repo, serve } = await openWorkspace(t);
  const { commit } = await serve();
  repo.git("config", "core.trustCtime", "false");
  const backdate = (name) => utimesSync(repo.path(name), 1e9, 1e9);
  backdate("a.txt");
  repo.git("add", "a.txt");
  repo.write({ "a.txt": "two\n", untracked: "1\n" });
  ["a.txt", ".git/index"].forEach(backdate);
  rmSync(repo.path("b.txt"));
  await commit({ message: "All", all: true });
  assert.deepEqual(repo.changed, ["M a.txt", "D b.txt"]);
  assert.deepEqual(repo.status, ["?? untracked"]);
});

test("the message stays as typed, and is in no argv", async (t) => {
  const { sandbox, repo, serve } = await openWorkspace(t);
  repo.git("config", "commit.cleanup", "strip");
  const { commit } = await serve({ env: { GIT_EDITOR: "false", EDITOR: "false" } });
  const message = "#12 zebra\n\n# Heading\n\n\n  $(indented) `é`  \n--amend\n";
  await commit({ message, allow_empty: true });
  assert.equal(repo.message, message);
  await commit({ amend: true, allow_empty: true });
  assert.equal(repo.message, message);
  await commit({ fixup: "HEAD", message: "More zebra", allow_empty: true });
  assert.equal(repo.message, "fixup! #12 zebra\n\nMore zebra\n");
  assert.doesNotMatch(JSON.stringify(sandbox.children()), /zebra/);
});

test("sign-off, another author, and taking authorship back", async (t) => {
  const { repo, serve } = await openWorkspace(t);
  const { commit } = await serve();
  repo.write({ "a.txt": "two\n" });
  await commit({ message: "Hers", all: true, sign_off: true, author: "Grace <g@example.test>" });
  assert.equal(repo.message, "Hers\n\nSigned-off-by: Ada <ada@example.test>\n");
  assert.equal(repo.git("log", "-1", "--format=%an/%cn"), "Grace/Ada");
  await commit({ amend: true, reset_author: true });
  assert.equal(repo.git("log", "-1", "--format=%an/%cn"), "Ada/Ada");
});

test("a wrong request says what to do, and changes nothing", async (t) => {
  const { sandbox, repo, serve } = await openWorkspace(t);
  const { refusal } = await serve();
  repo.write({ "a.txt": "two\n" });
  const message = "Try";
  for (const [given, expected] of [
    [{ message }, /nothing is staged.*paths/],
    [{ message, paths: ["b.txt"] }, /have not changed/],
    [{ message: " \n", all: true }, /message is required/],
    [{ message, paths: ["a.txt", "missing"] }, /no file missing/],
    [{ message, paths: ["../elsewhere"] }, /outside the repository/],
    [{ message, paths: [".git/config"] }, /ignores/],
    [{ message, paths: [""] }, /nothing is staged/],
    [{ message, paths: ["a.txt"], all: true }, /exclude each other/],
    [{ amend: true, fixup: "HEAD" }, /exclude each other/],
    [{ fixup: "--all", all: true }, /names no commit/],
    [{ fixup: "HEAD:a.txt", all: true }, /names no commit/],
    [{ message, all: true, author: "--no-verify" }, /Name <address>/],
    [{ message, all: true, reset_author: true }, /needs amend/],
    [{ message, directory: "missing" }, /no folder/],
    [{ message, directory: sandbox.cwd }, /no work tree.*Set directory/],
  ]) {
    assert.match(await refusal(given), expected);
  }
});

test("git's own complaint comes back", async (t) => {
  const { sandbox, repo, serve } = await openWorkspace(t);
  sandbox.write("home/.gitconfig", "[user]\nuseConfigOnly = true\n");
  const { refusal, call } = await serve();
  repo.write({ new: "1\n" });
  assert.match(
    await refusal({ message: "Who", paths: ["new"] }),
    /git commit failed.*identity unknown/s,
  );
  repo.write({ ".git/index.lock": "" });
  assert.match(await errorOf(call({ message: "Busy", paths: ["new"] })), /index\.lock exists/);
  assert.ok(repo.has(".git/index.lock"));
});

test("a long diffstat is cut, with true totals", async (t) => {
  const { repo, serve } = await openWorkspace(t);
  const { call } = await serve({ env: { HUBWARD_RESULT_BYTES: "4000" } });
  const names = Array.from({ length: 300 }, (_, n) => `${"long".repeat(30)}${n}`);
  repo.write(Object.fromEntries(names.map((name) => [name, `${name}\n`])));
  const { data, notes } = await call({ message: "Many", paths: ["."] });
  assert.deepEqual(
    [data.sha, data.diffstat.files_changed, data.diffstat.insertions],
    [repo.head, 300, 300],
  );
  assert.ok(JSON.stringify(data).length <= 4000);
  assert.match(notes.join(), new RegExp(`the first ${data.diffstat.files.length} files`));
});

test("calls at the same time each make their own commit", async (t) => {
  const { repo, serve } = await openWorkspace(t);
  const { commit } = await serve();
  const names = ["p", "q", "r", "s"];
  repo.write(Object.fromEntries(names.map((name) => [name, name])));
  const results = await Promise.all(names.map((name) => commit({ message: name, paths: [name] })));
  assert.deepEqual(
    results.map(({ sha }) => repo.git("show", "--format=", "--name-only", sha)),
    names,
  );
  assert.deepEqual(repo.status, []);
});

test("a split index, a sparse checkout and SHA-256 all work", async (t) => {
  const { sandbox, serve } = await openWorkspace(t);
  const { commit } = await serve();
  for (const [name, init, setUp] of [
    ["split", [], ["update-index", "--split-index"]],
    ["sparse", [], ["sparse-checkout", "set", "--sparse-index", "in"]],
    ["it's: sha256", ["--object-format=sha256"], ["status"]],
  ]) {
    const repo = Checkout.create(sandbox, name, { "in/a": "1\n", "out/b": "1\n" }, init);
    repo.git(...setUp);
    repo.write({ "in/a": "2\n", "in/staged": "1\n" });
    repo.git("add", "in/staged");
    const { sha } = await commit({ message: name, paths: ["in/a"], directory: repo.root });
    assert.deepEqual([sha, repo.changed, repo.status], [repo.head, ["M in/a"], ["A  in/staged"]]);
  }
});
