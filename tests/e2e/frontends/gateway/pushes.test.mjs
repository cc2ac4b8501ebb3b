import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { lfsObjectsOf } from "../../../fake_github/lfs.mjs";
import { faults, unwatchedToken, waitFor } from "../../support/index.mjs";
import { USE_LFS } from "./scripts.mjs";
import { openGateway } from "./served.mjs";
import { openWorld, remoteOf } from "./world.mjs";

const NO_ID = "0".repeat(40);
const LONG_TEXT = Array.from({ length: 200 }, (_, n) => `Line ${n}\n`).join("");
const RECEIVE_PACK = /POST .*git-receive-pack/;
const put = (path, text) =>
  `mkdir -p "$(dirname ${path})"; echo '${text}' >> ${path}; git add ${path}; git commit -qm 'Change ${path}'`;
const idIn = (output) => /hubward approve ([0-9a-f]{8})/.exec(output)[1];

/** The current folder is a clone, made without the gateway. `local` runs a script there. */
async function withClone(world) {
  const { sandbox, repo, github } = world;
  const local = async (script) => {
    const { code, stdout, stderr } = await sandbox.run(["-ec", script], { binary: "bash" });
    assert.equal(code, 0, stderr);
    return stdout.trim();
  };
  await local(`git clone -q ${repo.git.path} .; git remote set-url origin ${remoteOf(repo)}`);
  const sentPushes = () => github.requests.filter(({ path }) => path.endsWith("/git-receive-pack"));
  return { ...world, local, sentPushes };
}

const openClone = async (t, options) =>
  withClone(
    await openWorld(t, { files: { ".gitattributes": "* text\n", "a.txt": LONG_TEXT }, ...options }),
  );

test("ordinary pushes pass, and leave no scratch file", async (t) => {
  const { succeeds, local, repo, sandbox, outcomesOf } = await openClone(t);
  await succeeds(`git switch -qc topic; ${put("a.txt", "one")}; git push -u origin topic
    ${put("a.txt", "two")}; git push --atomic
    head -c 3000000 /dev/urandom | gzip -1 > large.gz; git add large.gz; git commit -qm Large; git push
    git clone -q --depth 1 -b topic ${remoteOf(repo)} ../shallow; cd ../shallow; ${put("b.txt", "three")}; git push`);
  assert.equal(repo.git.head("topic"), await local("git -C ../shallow rev-parse HEAD"));
  assert.deepEqual(await outcomesOf("push"), ["done", "done", "done", "done"]);
  assert.deepEqual(readdirSync(sandbox.path("cache/hubward/gateway/requests")), []);
});

test("a push is refused whole if one ref fails", async (t) => {
  const { fails, repo, sentPushes, sandbox } = await openClone(t);
  repo.git.commit({ "b.txt": "text" }, { branch: "kept" });
  const output = await fails("git push -q origin main:fine :kept");
  assert.match(output, /remote: .*deny-git-push-refspec-delete/);
  assert.match(output, /\[remote rejected\] main -> fine \(refused by hubward\)/);
  assert.match(output, /\[remote rejected\] kept \(refused by hubward\)/);
  assert.deepEqual(sentPushes(), []);
  assert.deepEqual(readdirSync(sandbox.path("cache/hubward/gateway/requests")), []);
});

test("a held push shows progress, and passes when it is approved during the wait", async (t) => {
  const { startInside, answer, local, repo } = await openClone(t, { wait: "1m" });
  const push = startInside(`${put("a.txt", "A new line")}; git push -q`);
  await waitFor("progress", () => /remote: Waiting up to .*hubward approve/.test(push.stderr));
  const { prompt } = await answer();
  assert.match(prompt, /Adds:.*maintainer: Change a\.txt.*\+A new line/s);
  assert.equal((await push.exited()).code, 0, push.stderr);
  assert.equal(repo.git.head(), await local("git rev-parse HEAD"));
});

test("a push that is rejected during the wait is refused", async (t) => {
  const { inside, answer, sentPushes } = await openClone(t, { wait: "1m" });
  const [{ stderr }] = await Promise.all([
    inside(`${put("a.txt", "one")}; git push`),
    answer("reject"),
  ]);
  assert.match(stderr, /remote: .*rejected.*\[remote rejected\]/s);
  assert.deepEqual(sentPushes(), []);
});

test("after the wait, an approval serves the same push and no other", async (t) => {
  const { fails, succeeds, answer, local, repo } = await openClone(t, { wait: "1s" });
  const output = await fails(`${put("a.txt", "one")}; git push`);
  assert.match(output, /\[remote rejected\]/);
  assert.equal((await answer()).id, idIn(output));
  const env = { HUBWARD_APPROVAL_WAIT: "0s" };
  assert.notEqual(idIn(await fails(`${put("a.txt", "two")}; git push`, { env })), idIn(output));
  await succeeds("git push origin HEAD~:main");
  assert.equal(repo.git.head(), await local("git rev-parse HEAD~"));
});

test("--always allows later pushes to the default branch, but no rewrite", async (t) => {
  const { fails, succeeds, answer } = await openClone(t);
  await fails(`${put("a.txt", "one")}; git push`);
  await answer("approve", "--always");
  await succeeds(`git push; ${put("a.txt", "two")}; git push`);
  assert.match(await fails("git push -f origin HEAD~:main"), /ask-leased-default-push/);
});

test("a rewrite waits only if it drops somebody else's commit, and strict denies both", async (t) => {
  const { fails, succeeds, local, waiting, repo } = await openClone(t);
  await local(`git switch -qc own; ${put("a.txt", "one")}; git switch -qc shared
    export GIT_AUTHOR_NAME=contributor GIT_AUTHOR_EMAIL=contributor@example.test; ${put("b.txt", "two")}
    git push -q ${repo.git.path} own shared`);
  for (const branch of ["own", "shared"]) {
    assert.match(
      await fails(`git push -f origin main:${branch}`, { env: { HUBWARD_TIER: "strict" } }),
      /deny-git-push-force-with-lease-strict/,
    );
  }
  await succeeds("git push -f origin main:own");
  // A replacement makes the checkout take the rewrite for a fast-forward.
  const output = await fails(
    `git switch -q --detach own; ${put("c.txt", "three")}; git replace --graft HEAD shared; git push -f origin HEAD:shared`,
  );
  assert.match(output, /ask-drop-commits/);
  assert.match((await waiting())[0].prompt, /Drops:.*contributor: Change b\.txt/s);
  assert.equal(repo.git.head("shared"), await local("git rev-parse shared"));
});

test("a change to a workflow waits, even if a later commit takes it back", async (t) => {
  const { fails, waiting } = await openClone(t);
  const output = await fails(
    `${put(".github/workflows/ci.yml", "on: push")}; git revert --no-edit HEAD; git push origin HEAD:topic`,
  );
  assert.match(output, /ask-write-workflow/);
  assert.match((await waiting())[0].prompt, /One commit changes \.github\/workflows\/ci\.yml/);
});

test("a secret stops a push, unless the remote has it already", async (t) => {
  const [old, fresh] = [unwatchedToken("ghp_"), unwatchedToken("ghp_")];
  const { fails, succeeds, sandbox } = await openClone(t, { files: { "old.txt": `${old}\n` } });
  await succeeds(
    `${put("old.txt", "more")}; git mv old.txt moved.txt; ${put("moved.txt", "and more")}; git push origin HEAD:topic`,
  );
  sandbox.write("cwd/new.txt", `First\n${fresh}\n`);
  const output = await fails(
    "git add new.txt; git commit -qm Add; git rm -q new.txt; git commit -qm Remove; git push origin HEAD:topic",
  );
  assert.match(output, /deny-send-secret/);
  assert.match(output, /new\.txt:2/);
  assert.ok(!output.includes(fresh));
});

test("git-lfs gives up on a held upload at once, which passes after an approval", async (t) => {
  const { fails, succeeds, answer, auditLines, sandbox, repo } = await openClone(t);
  sandbox.write("cwd/data.bin", `password = "${unwatchedToken("")}"\n`);
  const push = "git push origin HEAD:topic";
  const output = await fails(`${USE_LFS}; git add .; git commit -qm Data; ${push}`);
  assert.equal(auditLines().filter(({ outcome }) => outcome === "held").length, 1);
  assert.equal((await answer()).id, idIn(output));
  await succeeds(push);
  assert.equal(lfsObjectsOf(repo).size, 1);
});

test("a pack that cannot be read, or is past a limit, is not sent on", async (t) => {
  const { gateway, local, repo, sentPushes } = await withClone(await openGateway(t));
  await local(
    `seq 500 > a.txt; ${put("a.txt", "one")}; git push -q ${repo.git.path} main; ${put("a.txt", "two")}`,
  );
  const packOf = async (flags) =>
    Buffer.from(
      await local(`printf 'HEAD\\n^HEAD~\\n' | git pack-objects --revs --stdout ${flags} | base64`),
      "base64",
    );
  const [pack, tip] = [await packOf(""), await local("git rev-parse HEAD")];
  const packet = (line) => (line.length + 4).toString(16).padStart(4, "0") + line;
  const command = (ref, rest = "") => packet(`${NO_ID} ${tip} ${ref}${rest}`);
  const first = command("refs/heads/topic", "\0report-status side-band-64k");
  const bodyOf = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
  const post = async (body, headers) =>
    (
      await gateway.send({
        method: "POST",
        path: "/maintainer/widgets.git/git-receive-pack",
        body,
        headers,
      })
    ).text;
  const gzip = { "content-encoding": "gzip" };
  const whole = bodyOf(first, "0000", pack);

  for (const [body, reason, headers] of [
    [bodyOf(first, "0000", await packOf("--thin")), /cannot read the pack.*unresolved delta/],
    [bodyOf(first, "0000", Buffer.from(pack).fill(0, 40, 50)), /cannot read the pack/],
    [whole.subarray(0, -10), /cannot read the pack/],
    [bodyOf(whole, pack), /cannot read the pack.*junk/],
    [bodyOf(first, "0000", "filler", pack), /not followed by a pack/],
    [bodyOf(first, "0000", Buffer.from(pack).fill(0x7f, 8, 12)), /at most 2000000 objects/],
    [
      bodyOf(first, ...Array.from({ length: 1000 }, (_, n) => command(`refs/heads/${n}`)), "0000"),
      /at most 1000 refs/,
    ],
    [bodyOf(first, command("refs/heads/topic"), "0000", pack), /names a ref twice/],
    [bodyOf(first, command("refs/heads/a/../main"), "0000", pack), /name of a ref/],
    [bodyOf("0000", whole), /data but no commands/],
    [gzipSync(whole).subarray(0, -4), /not valid gzip/, gzip],
    [whole, /unknown encoding/, { "content-encoding": "br" }],
  ]) {
    assert.match(await post(body, headers), reason);
  }
  assert.deepEqual(sentPushes(), []);
  assert.match(await post(gzipSync(whole), gzip), /ok refs\/heads\/topic/);
  assert.equal(repo.git.head("topic"), tip);
});

test("GitHub's own refusal reaches git, and the log", async (t) => {
  const { fails, repo, outcomesOf } = await openClone(t);
  repo.git.run(["config", "receive.hideRefs", "refs/heads/topic"]);
  assert.match(await fails("git push origin main:topic"), /deny updating a hidden ref/);
  assert.deepEqual(await outcomesOf("push"), ["failed"]);
});

test("a push with no report is neither repeated nor called rejected", async (t) => {
  const { fails, github, sentPushes, outcomesOf } = await openClone(t);
  github.inject(RECEIVE_PACK, faults.reset({ applied: true }));
  const output = await fails("git push origin main:topic");
  assert.match(output, /may or may not have happened/);
  assert.doesNotMatch(output, /rejected/);
  assert.deepEqual([sentPushes().length, await outcomesOf("push")], [1, ["uncertain"]]);
});

for (const applied of [false, true]) {
  test(`a kill ${applied ? "after" : "before"} GitHub takes a push leaves an unknown outcome`, async (t) => {
    const { gateway, github, repo, local, sandbox } = await withClone(await openGateway(t));
    const before = repo.git.commit({}, { branch: "topic" });
    const after = await local(
      `git pull -q ${repo.git.path} topic; ${put("a.txt", "one")}; git rev-parse HEAD`,
    );
    const stall = github.inject(RECEIVE_PACK, faults.stall({ applied }));
    const push = gateway.shell("git push origin HEAD:topic");
    await stall.reached();
    if (applied) await waitFor("the ref to move", () => repo.git.head("topic") === after);
    await gateway.program.kill();
    assert.notEqual((await push).code, 0);
    assert.equal(repo.git.head("topic"), applied ? after : before);
    assert.match((await sandbox.run(["log"])).stdout, /allow\/unknown .*widgets@topic/);
  });
}
