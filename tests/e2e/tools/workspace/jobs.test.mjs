import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { test } from "node:test";
import { dataOf, errorOf, heldOf } from "../../support/index.mjs";
import { addSubmodule, Checkout, openWorkspace } from "./support.mjs";

/** Leaves `main` and `side` in conflict over a.txt. `side` also adds a file. */
function diverge(repo) {
  repo.git("switch", "--quiet", "--create", "side");
  repo.write({ "a.txt": "theirs\n", "side.txt": "1\n" });
  repo.git("add", "--all");
  repo.git("commit", "--quiet", "--message=#7 Theirs", "--author=Grace <g@example.test>");
  repo.git("switch", "--quiet", "main");
  repo.save({ "a.txt": "ours\n" }, "Ours");
}

test("the first commit, also an empty one, in a fresh git init", async (t) => {
  const { sandbox, repo, serve } = await openWorkspace(t, null);
  const { commit, call } = await serve();
  repo.write({ a: "1\n", b: "1\n" });
  repo.git("add", "b");
  assert.match(await errorOf(call({ amend: true })), /no commit to amend/);
  const { branch, diffstat } = await commit({ message: "First", paths: ["a"] });
  assert.deepEqual([branch, diffstat.files_changed, repo.status], ["main", 1, ["A  b"]]);

  const fresh = Checkout.create(sandbox, "fresh");
  const { sha } = await commit({ message: "Root", allow_empty: true, directory: fresh.root });
  assert.deepEqual([sha, fresh.status], [fresh.head, []]);
});

test("amend changes the files, the message, or nothing at all", async (t) => {
  const { repo, serve } = await openWorkspace(t);
  const parent = repo.head;
  repo.save({ "a.txt": "two\n" }, "Second");
  const { commit } = await serve({ env: { GIT_COMMITTER_DATE: "1700000000 +0000" } });
  repo.write({ "b.txt": "two\n", staged: "1\n" });
  repo.git("add", "staged");
  const { diffstat } = await commit({ amend: true, paths: ["b.txt"] });
  assert.deepEqual(
    [repo.message, diffstat.files_changed, repo.status],
    ["Second\n", 2, ["A  staged"]],
  );
  const { sha } = await commit({ amend: true, message: "Better" });
  assert.deepEqual(
    [repo.message, repo.git("rev-parse", "HEAD^"), repo.status],
    ["Better\n", parent, []],
  );
  assert.equal((await commit({ amend: true })).sha, sha);
});

test("a fixup is one that autosquash takes", async (t) => {
  const { repo, serve } = await openWorkspace(t);
  const { commit } = await serve();
  repo.save({ "a.txt": "two\n" }, "Change a");
  repo.save({ "b.txt": "two\n" }, "Change b");
  repo.write({ "a.txt": "three\n" });
  await commit({ fixup: ":/Change a", paths: ["a.txt"] });
  repo.git("rebase", "--quiet", "--interactive", "--autosquash", "HEAD~3");
  assert.equal(repo.git("log", "--format=%s"), "Change b\nChange a\nStart");
  assert.equal(repo.git("show", "HEAD^:a.txt"), "three");
});

test("a detached HEAD", async (t) => {
  const { repo, serve } = await openWorkspace(t);
  const { call } = await serve();
  repo.git("switch", "--quiet", "--detach");
  const { data, notes } = await call({ message: "Loose", allow_empty: true });
  assert.deepEqual([data.sha, data.branch], [repo.head, null]);
  assert.match(notes.join(), /detached/);
});

test("concluding a merge, and getting stashed work back", async (t) => {
  const { repo, serve } = await openWorkspace(t);
  const { call, refusal } = await serve();
  diverge(repo);
  repo.write({ stashed: "1\n" });
  repo.git("add", "stashed");
  assert.equal(repo.attempt("git", "merge", "--autostash", "side").status, 1);
  assert.match(await refusal({}), /conflicts remain in 1 file: a\.txt/);
  assert.match(await refusal({ amend: true }), /merge is under way/);

  repo.write({ "a.txt": "both\n" });
  const { data, notes } = await call({ paths: ["a.txt"] });
  assert.deepEqual(
    data.diffstat.files.map(({ path }) => path),
    ["a.txt", "side.txt"],
  );
  assert.match(notes.join(), /concluded a merge/);
  assert.equal(repo.git("rev-parse", "HEAD^2"), repo.git("rev-parse", "side"));
  assert.equal(repo.message, "Merge branch 'side'\n");
  assert.deepEqual([repo.has(".git/MERGE_HEAD"), repo.status], [false, ["A  stashed"]]);
});

test("a merge that changes nothing, and a squashed one", async (t) => {
  const { repo, serve } = await openWorkspace(t);
  const { commit } = await serve();
  diverge(repo);
  repo.git("merge", "--squash", "--strategy-option=ours", "side");
  await commit({});
  assert.match(repo.message, /^Squashed commit.*#7 Theirs/s);
  repo.git("merge", "--no-commit", "--strategy=ours", "side");
  assert.equal((await commit({ message: "Keep ours" })).diffstat.files_changed, 0);
  assert.equal(repo.git("rev-parse", "HEAD^2"), repo.git("rev-parse", "side"));
});

test("concluding a cherry-pick keeps its author and message; and a revert", async (t) => {
  const { repo, serve } = await openWorkspace(t);
  const { commit } = await serve();
  diverge(repo);
  assert.equal(repo.attempt("git", "cherry-pick", "side").status, 1);
  repo.write({ "a.txt": "both\n" });
  await commit({ paths: ["a.txt"] });
  assert.deepEqual([repo.message, repo.git("log", "-1", "--format=%an")], ["#7 Theirs\n", "Grace"]);
  assert.deepEqual(
    [repo.has(".git/CHERRY_PICK_HEAD"), repo.changed],
    [false, ["M a.txt", "A side.txt"]],
  );

  assert.equal(repo.attempt("git", "revert", "HEAD^").status, 1);
  repo.write({ "a.txt": "one\n" });
  await commit({ all: true });
  assert.match(repo.message, /^Revert "Ours"\n\nThis reverts commit \w+\.\n$/);
  assert.deepEqual([repo.has(".git/REVERT_HEAD"), repo.status], [false, []]);
});

test("an edit stop in a rebase", async (t) => {
  const { repo, serve } = await openWorkspace(t);
  const { call, commit } = await serve();
  repo.save({ "a.txt": "two\n" }, "Change a");
  repo.save({ "b.txt": "two\n" }, "Change b");
  repo.run("env", "GIT_SEQUENCE_EDITOR=sed -i.old 1s/pick/edit/", "git", "rebase", "-i", "HEAD~2");
  repo.write({ "a.txt": "three\n", c: "1\n" });
  assert.match((await call({ amend: true, paths: ["a.txt"] })).notes.join(), /rebase --continue/);
  await commit({ message: "Add c", paths: ["c"] });
  repo.git("rebase", "--continue");
  assert.equal(repo.git("log", "--format=%s", "main"), "Change b\nAdd c\nChange a\nStart");
  assert.equal(repo.git("show", "main~2:a.txt"), "three");
});

test("a new linked worktree, with the hooks that the project tracks", async (t) => {
  const { sandbox, repo, serve } = await openWorkspace(t);
  repo.script(".githooks/commit-msg", 'echo Checked >>"$1"');
  repo.git("config", "core.hooksPath", ".githooks");
  const main = repo.save({}, "Add hooks");
  const { commit, call } = await serve();
  const linked = new Checkout(sandbox, sandbox.path("linked"));
  repo.git("worktree", "add", "--quiet", "-b", "feature", linked.root);
  linked.write({ "a.txt": "two\n" });
  const { branch } = await commit({ message: "There", all: true, directory: linked.root });
  assert.deepEqual([branch, linked.message, linked.status], ["feature", "There\nChecked\n", []]);
  assert.equal(repo.head, main);

  linked.script(".githooks/commit-msg", "true");
  assert.match(
    (await heldOf(call({ amend: true, directory: linked.root }))).error,
    /are: \.githooks\/commit-msg/,
  );
});

test("inside a submodule, and then its pointer", async (t) => {
  const { repo, serve } = await openWorkspace(t);
  const { commit, refusal } = await serve();
  const lib = addSubmodule(repo);
  lib.write({ "lib.txt": "two\n" });
  assert.match(
    await refusal({ message: "No", paths: ["lib/lib.txt"] }),
    /repository in lib.*directory/,
  );
  const { sha } = await commit({ message: "Inner", paths: ["lib.txt"], directory: "lib" });
  await commit({ message: "Outer", paths: ["lib"] });
  assert.deepEqual([repo.git("rev-parse", "HEAD:lib"), repo.status], [sha, []]);
});

test("a subdirectory, a symlinked folder and a sibling checkout", async (t) => {
  const { sandbox, repo, serve } = await openWorkspace(t, { "src/a": "1\n", a: "1\n", b: "1\n" });
  const sibling = Checkout.create(sandbox, "work/sibling", { s: "1\n" });
  symlinkSync(repo.root, sandbox.path("link"));
  const { commit } = await serve({ cwd: repo.path("src") });
  repo.write({ "src/a": "2\n", a: "2\n", b: "2\n" });
  await commit({ message: "Here", paths: ["a", "../b"] });
  assert.deepEqual(repo.changed, ["M b", "M src/a"]);
  await commit({
    message: "Linked",
    paths: [sandbox.path("link/a")],
    directory: sandbox.path("link"),
  });
  assert.deepEqual(repo.changed, ["M a"]);
  sibling.write({ s: "2\n" });
  assert.equal(
    (await commit({ message: "Beside", all: true, directory: "../../sibling" })).sha,
    sibling.head,
  );
});

test("hubward's own clone is refused, wherever it lies", async (t) => {
  const { sandbox, repo, serve } = await openWorkspace(t);
  for (const GITHUB_CLONE_PATH of [undefined, sandbox.path("chosen")]) {
    const env = { GITHUB_REPO: repo.root, GITHUB_CLONE_PATH };
    const { session, call } = await serve({ args: ["--toolsets", "all"], env });
    await dataOf(session.call("github_pull_latest"));
    const directory =
      GITHUB_CLONE_PATH ?? repo.run("sh", "-c", 'echo "$XDG_CACHE_HOME"/hubward/clones/*');
    assert.match(
      await errorOf(call({ message: "No", allow_empty: true, directory })),
      /hubward's own clone/,
    );
  }
});

test("signs with the user's ssh key, and fails cleanly if it is locked", async (t) => {
  const { sandbox, repo, serve } = await openWorkspace(t);
  const key = sandbox.path("key");
  repo.run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key);
  const signers = sandbox.write("signers", `ada@example.test ${repo.run("cat", `${key}.pub`)}\n`);
  const settings = {
    "commit.gpgSign": "true",
    "gpg.format": "ssh",
    "user.signingKey": key,
    "gpg.ssh.allowedSignersFile": signers,
  };
  for (const setting of Object.entries(settings)) repo.git("config", ...setting);
  const SSH_ASKPASS = repo.script(".git/askpass", "touch asked; echo sesame");
  const { commit, refusal } = await serve({ env: { SSH_ASKPASS, SSH_ASKPASS_REQUIRE: "force" } });
  await commit({ message: "Signed", allow_empty: true });
  repo.git("verify-commit", "HEAD");

  repo.run("ssh-keygen", "-q", "-p", "-P", "", "-N", "sesame", "-f", key);
  assert.match(await refusal({ message: "Locked", allow_empty: true }), /signing key.*passphrase/s);
});

test("signs with the user's gpg key", async (t) => {
  const { sandbox, repo, serve } = await openWorkspace(t);
  // A short path, since gpg's agent keeps its socket there.
  sandbox.env.GNUPGHOME = repo.run("mktemp", "-d", "/tmp/gpg-XXXXXX");
  t.after(() => repo.run("sh", "-c", 'gpgconf --kill gpg-agent; rm -rf "$GNUPGHOME"'));
  repo.run(
    "gpg",
    "--batch",
    "--passphrase",
    "",
    "--quick-generate-key",
    "Ada <ada@example.test>",
    "ed25519",
  );
  repo.git("config", "commit.gpgSign", "true");
  const { commit } = await serve();
  await commit({ message: "Signed", allow_empty: true });
  repo.git("verify-commit", "HEAD");
});
