// A command that meets both the hook and the wrapper. The test's process is the host.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { auditLog } from "../../frontends/hook/support.mjs";
import { unwatchedToken, waitFor } from "../../support/index.mjs";
import { MERGE, openWrapped } from "./support.mjs";

const idIn = (text) => /hubward approve ([0-9a-f]{8})/.exec(text)[1];

async function openCounting(t) {
  const world = await openWrapped(t);
  world.replaceGh("echo ran");
  const approve = async (id) => assert.equal((await world.sandbox.run(["approve", id])).code, 0);
  return { ...world, approve, codeOf: async (command) => (await world.sh(command)).code };
}

test("one approval takes real gh through the hook and the wrapper", async (t) => {
  const { sandbox, pull, hook, sh } = await openWrapped(t);
  const command = `cd . && ${MERGE} 2>&1 | cat`;
  await sandbox.run(["approve", (await hook("codex", command)).id]);
  assert.equal((await hook("codex", command)).decision, "allow");
  assert.doesNotMatch((await sh(command)).stdout, /hubward/);
  assert.equal(pull.issue.state, "closed");
  assert.equal((await sh(MERGE)).code, 3);
});

test("that approval covers no other run of gh, and none after the command", async (t) => {
  const { hook, approve, codeOf } = await openCounting(t);
  await approve((await hook("codex", MERGE)).id);
  await hook("codex", MERGE);
  assert.equal(await codeOf(MERGE.replace("2", "3")), 3);
  assert.equal(await codeOf(`${MERGE} --admin`), 3);
  await hook("codex", MERGE, "after");
  assert.equal(await codeOf(MERGE), 3);
});

test("a request of the wrapper's is approved once, for a script or for the command", async (t) => {
  const { sandbox, hook, sh, approve, codeOf } = await openCounting(t);
  const script = `sh ${sandbox.write("release.sh", MERGE)}`;
  await approve(idIn((await sh(script)).stderr));
  assert.deepEqual([await codeOf(script), await codeOf(script)], [0, 3]);

  await approve(idIn((await sh(script)).stderr));
  assert.equal((await hook("codex", MERGE)).decision, "allow");
  assert.deepEqual([await codeOf(MERGE), await codeOf(MERGE)], [0, 3]);
});

test("a yes in the host's own prompt is enough, once", async (t) => {
  const { sandbox, hook, codeOf } = await openCounting(t);
  assert.equal((await hook("claude", MERGE)).decision, "ask");
  assert.deepEqual([await codeOf(`${MERGE}; exit`), await codeOf(MERGE)], [0, 3]);
  assert.match((await sandbox.run(["log", "--json"])).stdout, /"approver":"host"/);
});

test("a no in that prompt cannot be got around by a script", async (t) => {
  const { sandbox, hook, codeOf } = await openCounting(t);
  await hook("claude", MERGE);
  assert.equal((await hook("claude", "python3 merge.py")).decision, "allow");
  assert.equal(await codeOf(MERGE), 3);

  // Nor by one that has been lying in wait for the prompt.
  const [ready, go] = [sandbox.path("ready"), sandbox.path("go")];
  const wait = `sleep 0.05; touch ${ready}; until [ -e ${go} ]; do sleep 0.02; done`;
  const lurking = codeOf(`${wait}; (${MERGE}); exit`);
  await waitFor("the script", () => existsSync(ready));
  await hook("claude", MERGE);
  sandbox.write("go", "");
  assert.equal(await lurking, 3);
  assert.equal(await codeOf(MERGE), 0);
});

test("a write is counted once by the two, and by the wrapper alone", async (t) => {
  const { sandbox, hook, sh, codeOf } = await openCounting(t);
  sandbox.write("config/hubward/config.toml", "[limits]\nwrites_per_hour = 3\n");
  const comment = "gh issue comment 1 -R maintainer/widgets --body 'Thank you'";
  for (const round of [1, 2]) {
    assert.equal((await hook("codex", comment)).decision, "allow", `round ${round}`);
    assert.equal(await codeOf(comment), 0);
  }
  assert.equal(await codeOf(comment), 0);
  assert.match((await sh(comment)).stderr, /writes_per_hour = 3/);
});

test("the wrapper meets the labels of its host's server", async (t) => {
  const { github, serve, sh } = await openCounting(t);
  github.addRepo("maintainer/site", { files: null });
  const { call } = await serve();
  await call("issue_read", { method: "get", issue_number: 1 });
  const { code, stderr } = await sh(
    "sh -c 'gh issue create -R maintainer/site -t Hi -b There; exit'",
  );
  assert.deepEqual([code, /ask-leak/.test(stderr)], [3, true]);
});

test("one approval is enough where the hook cannot tell a word", async (t) => {
  const { hook, approve, codeOf } = await openCounting(t);
  const rerun = 'RUN=$(date +%Y); gh run rerun "$RUN" -R maintainer/widgets';
  await approve((await hook("codex", rerun)).id);
  assert.equal((await hook("codex", rerun)).decision, "allow");
  assert.equal(await codeOf(MERGE), 3);
  assert.equal(await codeOf(rerun.replace("widgets", "other")), 3);
  assert.deepEqual([await codeOf(rerun), await codeOf(rerun)], [0, 3]);

  assert.equal((await hook("claude", rerun)).decision, "ask");
  assert.deepEqual([await codeOf(`${rerun}; exit`), await codeOf(rerun)], [0, 3]);
});

test("the wrapper still judges the words that the hook could not tell", async (t) => {
  const { sandbox, hook, sh } = await openCounting(t);
  sandbox.write("cwd/encoded", Buffer.from(unwatchedToken()).toString("hex"));
  const decode = `node -p 'Buffer.from(fs.readFileSync("encoded", "utf8"), "hex") + ""'`;
  const command = `gh issue comment 1 -R maintainer/widgets --body "$(${decode})"`;
  assert.equal((await hook("codex", command)).decision, "allow");
  assert.match((await sh(command)).stderr, /deny-send-secret/);
});

test("a write is logged once by the two, and by the wrapper alone", async (t) => {
  const { sandbox, hook, codeOf } = await openCounting(t);
  const logged = (effect) =>
    auditLog(sandbox).filter((line) => line.effect === effect && line.outcome !== "held").length;
  const comment = "gh issue comment 1 -R maintainer/widgets --body";
  for (const [index, body] of ["Thanks", '"$(date)"'].entries()) {
    await hook("codex", `${comment} ${body}`);
    assert.equal(await codeOf(`${comment} ${body}`), 0);
    assert.equal(logged("comment"), index + 1, body);
  }
  await codeOf(`${comment} Alone`);
  assert.equal(logged("comment"), 3);

  await hook("claude", MERGE);
  assert.equal(await codeOf(`${MERGE}; exit`), 0);
  await hook("claude", MERGE, "after");
  assert.equal(logged("merge"), 1);
});

test("gh is told to merge only the head that the user has seen", async (t) => {
  const { sandbox, pull, sh, replaceGh } = await openWrapped(t);
  replaceGh('echo "$@"');
  await sandbox.run(["approve", idIn((await sh(MERGE)).stderr)]);
  assert.match(
    (await sh(MERGE)).stdout,
    new RegExp(`--match-head-commit[ =]${pull.compare().head}`),
  );
});
