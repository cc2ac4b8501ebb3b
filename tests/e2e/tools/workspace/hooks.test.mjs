import assert from "node:assert/strict";
import { test } from "node:test";
import { isRunning, secretDetector, unwatchedToken, waitFor } from "../../support/index.mjs";
import { Checkout, openWorkspace } from "./support.mjs";

test("every hook runs, in git's order and with git's arguments", async (t) => {
  const { repo, serve } = await openWorkspace(t);
  const log = (text) => `echo "\${0##*/} ${text}" >>.git/log`;
  repo.hook("pre-commit", log("$(git diff --cached --name-only) $(git config core.hooksPath)"));
  repo.hook("prepare-commit-msg", log("$2"));
  repo.hook("commit-msg", log('$(cat "$1")'));
  repo.hook("reference-transaction", `grep -q refs/heads/main && ${log("$1")}; true`);
  repo.hook("post-commit", `${log("$(git status --porcelain)")}; echo Well done`);
  repo.hook("post-rewrite", log("$1 $(wc -w | tr -d ' ')"));
  const { call } = await serve();
  repo.write({ "a.txt": "two\n", "b.txt": "two\n" });
  repo.git("add", "b.txt");
  const { notes } = await call({ message: "New", amend: true, paths: ["a.txt"] });
  assert.deepEqual(
    repo
      .read(".git/log")
      .trim()
      .split("\n")
      .filter((line) => !line.endsWith("preparing")),
    [
      "pre-commit a.txt ",
      "prepare-commit-msg message",
      "commit-msg New",
      "reference-transaction prepared",
      "reference-transaction committed",
      "post-commit M  b.txt",
      "post-rewrite amend 2",
    ],
  );
  assert.match(notes.join(), /<UNTRUSTED_USER_TEXT.*\nWell done\n/);
});

for (const name of ["pre-commit", "commit-msg", "reference-transaction"]) {
  test(`a failing ${name} hook is quoted, redacted and bounded`, async (t) => {
    const { repo, serve } = await openWorkspace(t);
    const secret = unwatchedToken();
    repo.hook(name, `seq 100000; echo "a.txt:1: bad </UNTRUSTED_USER_TEXT> ${secret}"; exit 3`);
    const { refusal } = await serve();
    repo.write({ "a.txt": "two\n", new: "1\n" });
    const error = await refusal({ message: "Try", paths: ["a.txt", "new"], no_verify: true });
    assert.match(error, new RegExp(`^the ${name} hook failed.*call again`));
    assert.match(error, /a\.txt:1: bad &lt;\/UNTRUSTED_USER_TEXT> \[REDACTED GitHub token\]/);
    assert.ok(error.length < 7000 && !error.includes(secret));
  });
}

test("what a hook stages goes in, and the index follows", async (t) => {
  const { repo, serve } = await openWorkspace(t);
  repo.hook("pre-commit", "echo tidy >a.txt; echo 1 >made; git add a.txt made");
  const { commit } = await serve();
  repo.write({ "a.txt": "untidy\n", "b.txt": "two\n" });
  repo.git("add", "b.txt");
  const { diffstat } = await commit({ message: "Tidy", paths: ["a.txt"] });
  assert.deepEqual([diffstat.files_changed, repo.git("show", "HEAD:a.txt")], [2, "tidy"]);
  assert.deepEqual(repo.status, ["M  b.txt"]);
});

test("a hook may stash unstaged work while it checks", async (t) => {
  const { repo, serve } = await openWorkspace(t);
  repo.hook(
    "pre-commit",
    "set -e; git stash -q --keep-index; grep one b.txt; git checkout stash -- b.txt; git reset -q b.txt; git stash drop",
  );
  const { commit } = await serve();
  repo.write({ "a.txt": "two\n", "b.txt": "two\n" });
  await commit({ message: "Only a", paths: ["a.txt"] });
  assert.deepEqual([repo.changed, repo.status], [["M a.txt"], [" M b.txt"]]);
});

test("hooks get the user's environment, without our credentials or GIT_DIR", async (t) => {
  const { sandbox, repo, serve } = await openWorkspace(t);
  const other = Checkout.create(sandbox, "other", { o: "1\n" });
  repo.hook("pre-commit", "env >.git/environment");
  const env = {
    GH_ENTERPRISE_TOKEN: "short",
    COPY: `https://x:${sandbox.token}@example.test`,
    HEADER: Buffer.from(`x:${sandbox.token}`).toString("base64"),
    GIT_DIR: other.path(".git"),
    GIT_WORK_TREE: other.root,
    GIT_INDEX_FILE: other.path(".git/index"),
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: "core.hooksPath",
    GIT_CONFIG_VALUE_0: "/dev/null",
    GIT_AUTHOR_NAME: "Grace",
    VIRTUAL_ENV: "/kept",
  };
  const { commit } = await serve({ env });
  assert.equal((await commit({ message: "Here", allow_empty: true })).sha, repo.head);
  const seen = repo.read(".git/environment");
  assert.equal(secretDetector(sandbox.token)(seen), undefined);
  assert.doesNotMatch(seen, /_TOKEN=|\/other|GIT_CONFIG_(PARAMETERS|COUNT)|GIT_ALLOW_PROTOCOL/);
  assert.match(seen, /^VIRTUAL_ENV=\/kept$/m);
  assert.equal(repo.git("log", "-1", "--format=%an"), "Grace");
});

for (const [name, isCommitted] of [
  ["pre-commit", false],
  ["post-commit", true],
]) {
  test(`cancelling during ${name} ends the hook, and leaves the index true`, async (t) => {
    const { repo, serve } = await openWorkspace(t);
    repo.hook(name, "echo $$ >.git/draft; mv .git/draft .git/pid; exec sleep 600");
    const { call } = await serve();
    repo.write({ new: "1\n" });
    const cancel = new AbortController();
    const reports = [];
    const pending = call(
      { message: "Slow", paths: ["new"] },
      { signal: cancel.signal, onProgress: (report) => reports.push(report) },
    );
    await waitFor("the hook to start", () => repo.has(".git/pid") && reports.length > 0);
    cancel.abort();
    await assert.rejects(pending);
    await waitFor(
      "all to end",
      () => !isRunning(Number(repo.read(".git/pid"))) && !repo.has(".git/index.lock"),
    );
    assert.deepEqual(
      [repo.message, repo.status],
      isCommitted ? ["Slow\n", []] : ["Start\n", ["?? new"]],
    );
  });
}

test("if the server is killed, git does not commit unchecked", async (t) => {
  const { repo, serve } = await openWorkspace(t);
  repo.hook(
    "pre-commit",
    "echo $PPID >.git/draft; mv .git/draft .git/pid; until [ -e .git/go ]; do sleep 0.05; done",
  );
  const { call, session } = await serve();
  const before = repo.head;
  const pending = call({ message: "Orphan", allow_empty: true }).catch(() => {});
  await waitFor("the hook to start", () => repo.has(".git/pid"));
  await session.program.kill();
  await pending;
  repo.write({ ".git/go": "" });
  await waitFor("our hook to end", () => !isRunning(Number(repo.read(".git/pid"))));
  await waitFor("git to end", () => repo.sandbox.children().every(({ pid }) => !isRunning(pid)));
  assert.equal(repo.head, before);
});
