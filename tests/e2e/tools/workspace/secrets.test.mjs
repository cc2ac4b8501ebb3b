import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";
import { rmSync, symlinkSync } from "node:fs";
import { test } from "node:test";
import { unwatchedToken } from "../../support/index.mjs";
import { openWorkspace } from "./support.mjs";

const secret = unwatchedToken();
const filler = Array.from({ length: 30 }, (_, n) => `line ${n}\n`).join("");

test("a secret is refused by file and line, and reaches no object", async (t) => {
  const { repo, serve } = await openWorkspace(t);
  const own = unwatchedToken("plain");
  const { refusal } = await serve({ env: { GITHUB_TOKEN: own } });
  const key = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" });
  const objects = repo.git("count-objects");
  for (const [content, place] of [
    [`one\ntoken = "${secret}"\n`, "2 (GitHub token)"],
    [`\n\n${own}`, "3 (credential)"],
    [Buffer.from(`user:${own}`).toString("base64"), "1 (credential)"],
    [`one\n${key}`, "2 (private key)"],
    [`\0\x01${secret}\0`, "1 (GitHub token)"],
    [Buffer.from(`\uFEFFone\n${secret}`, "utf16le"), "2 (GitHub token)"],
    [`${"x\n".repeat(1e6)}${secret}`, "1000001 (GitHub token)"],
  ]) {
    repo.write({ "a.txt": content });
    const error = await refusal({ message: "Leak", paths: ["a.txt"] });
    assert.ok(error.includes(`: a.txt:${place}.`), error);
    assert.ok(!error.includes(secret) && !error.includes(own));
  }
  assert.equal(repo.git("count-objects"), objects);
});

test("in a name, a symlink, the message, or only in the index", async (t) => {
  const { repo, serve } = await openWorkspace(t);
  const { refusal, commit } = await serve();
  repo.write({ [`keys/${secret}.txt`]: "" });
  assert.match(
    await refusal({ message: "Name", paths: ["keys"] }),
    /the name of keys\/\[REDACTED GitHub token\]\.txt/,
  );
  symlinkSync(secret, repo.path("link"));
  assert.match(await refusal({ message: "Link", paths: ["link"] }), /link:1/);
  assert.match(await refusal({ message: secret, allow_empty: true }), /message holds a secret/);

  repo.write({ "a.txt": `${secret}\n`.repeat(5) });
  repo.git("add", "a.txt");
  repo.write({ "a.txt": "clean\n", "b.txt": "two\n" });
  assert.match(await refusal({ message: "Staged" }), /a\.txt:3 \(GitHub token\), and 2 more/);
  await commit({ message: "Another file", paths: ["b.txt"] });
  await commit({ message: "As it is now", paths: ["a.txt"] });
});

test("no attribute, diff driver or replacement hides one", async (t) => {
  const attributes = "a.txt -diff\nb.txt diff=blank\nc.txt filter=reveal\n";
  const { repo, serve } = await openWorkspace(t, { ".gitattributes": attributes });
  repo.git("config", "diff.blank.textconv", "true");
  repo.git("config", "filter.reveal.clean", "sed s/XXX/ghp/");
  const { refusal } = await serve();
  repo.write({ "a.txt": secret, "b.txt": secret, "c.txt": secret.replace("ghp", "XXX") });
  repo.git(
    "replace",
    repo.git("hash-object", "-w", "a.txt"),
    repo.git("rev-parse", ":.gitattributes"),
  );
  assert.match(await refusal({ message: "Hidden", paths: ["."] }), /a\.txt:1.*b\.txt:1.*c\.txt:1/);
});

test("an old secret may stay, move with its file, be merged in, and go", async (t) => {
  const { repo, serve } = await openWorkspace(t, { old: `${filler}${secret}\n`, [secret]: "1\n" });
  const { commit, refusal } = await serve();
  repo.write({ old: `first\n${filler}${secret}\n`, [secret]: "2\n" });
  await commit({ message: "Around it", all: true });
  repo.git("mv", "old", "moved");
  repo.write({ moved: `second\n${filler}${secret}\n` });
  await commit({ message: "Move it", all: true });

  repo.write({ moved: `${filler}${secret}\n${secret}\n` });
  assert.match(await refusal({ message: "Again", all: true }), /: moved:32 \(GitHub token\)\./);
  repo.write({ moved: `${filler}${unwatchedToken()}\n` });
  assert.match(await refusal({ message: "Another", all: true }), /moved:31/);
  repo.write({ moved: filler });
  rmSync(repo.path(secret));
  await commit({ message: "Remove it", all: true });

  repo.git("switch", "--quiet", "--create", "side");
  repo.save({ theirs: `${secret}\n` }, "Theirs");
  repo.git("switch", "--quiet", "main");
  repo.git("merge", "--no-commit", "--no-ff", "side");
  repo.write({ theirs: `${secret}\n${unwatchedToken()}\n` });
  assert.match(await refusal({ all: true }), /: theirs:2 /);
  repo.write({ theirs: `${secret}\nharmless\n` });
  await commit({ all: true });
  assert.equal(repo.git("rev-parse", "HEAD^2"), repo.git("rev-parse", "side"));
});

test("a secret that a hook brings in stops the commit before the branch moves", async (t) => {
  const { sandbox, repo, serve } = await openWorkspace(t);
  repo.git("switch", "--quiet", "--create", "side");
  repo.save({ side: "1\n" }, "Side");
  repo.git("switch", "--quiet", "main");
  repo.git("merge", "--no-commit", "--no-ff", "side");
  repo.write({ ".env": `KEY=${secret}\n` });
  repo.hook("pre-commit", "git add --all");
  repo.hook("commit-msg", `cat '${sandbox.write("trailer", "")}' >>"$1"`);
  repo.hook("post-commit", "touch published");
  const { refusal } = await serve();
  assert.match(await refusal({}), /^after the hooks ran.*\.env:1/);

  rmSync(repo.path(".env"));
  sandbox.write("trailer", `Key: ${secret}\n`);
  assert.match(await refusal({ message: "Merge" }), /message or author holds a secret/);
  assert.ok(repo.has(".git/MERGE_HEAD"));
});

test("git-lfs may be set up at any time, and what it stores is screened", async (t) => {
  const { repo, serve } = await openWorkspace(t);
  const { commit, refusal } = await serve();
  repo.git("lfs", "install", "--local");
  repo.git("lfs", "track", "*.bin");
  assert.ok(repo.has(".git/hooks/post-commit"));
  repo.write({ "big.bin": `\0${secret}` });
  assert.match(await refusal({ message: "Large", paths: ["."] }), /big\.bin:1/);
  repo.write({ "big.bin": "\0harmless" });
  await commit({ message: "Large", paths: ["."] });
  assert.match(repo.git("show", "HEAD:big.bin"), /^version .*git-lfs/);
  repo.git("lfs", "fsck");

  const hook = repo.read(".git/hooks/post-commit");
  repo.write({ ".git/hooks/post-commit": hook.replace("This", "$(true)") });
  assert.match(await refusal({ amend: true }), /are: \.git\/hooks\/post-commit/);
});

const LIKELY = "DATABASE_URL=postgres://admin:q7Zr2LmX9vTb4Kd@db.internal/app\n";

test("a likely secret waits for approval, and is then committed", async (t) => {
  const { sandbox, repo, serve } = await openWorkspace(t);
  const { refusal, commit } = await serve();
  repo.write({ ".env": LIKELY });
  const call = { message: "Configure", paths: [".env"] };
  const error = await refusal(call);
  assert.match(error, /ask-send-likely-secret.*\.env:1/s);
  const { stdout } = await sandbox.run(["approve", /approve (\w{8})/.exec(error)[1]]);
  assert.doesNotMatch(error + stdout, /q7Zr2LmX9vTb4Kd/);
  await commit(call);

  repo.write({ ".env": `${LIKELY}DEBUG=1\n` });
  await commit(call);
});

test("so does one that a hook adds", async (t) => {
  const { sandbox, repo, serve } = await openWorkspace(t);
  repo.hook("pre-commit", `echo '${LIKELY.trim()}' >.env; git add .env`);
  const { call, commit } = await serve();
  const head = repo.head;
  const given = { message: "Nothing", allow_empty: true };
  const { data } = await call(given);
  assert.match(data.error, /after the hooks ran: \.env:1/);
  assert.equal(repo.head, head);
  await sandbox.run(["approve", data.request_id]);
  await commit(given);
});
