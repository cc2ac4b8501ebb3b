// The real hook writes, and `hubward log` reads.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { FORCE_PUSH, openHook } from "../../frontends/hook/support.mjs";
import { openSandbox } from "../../support/index.mjs";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");

async function openLog(t) {
  const hook = await openHook(t, "claude");
  const reader = await openSandbox(t);
  reader.env.XDG_STATE_HOME = hook.sandbox.env.XDG_STATE_HOME;
  const file = hook.sandbox.path("state/hubward/audit.jsonl");
  const input = (mark) => hook.host.before(`${FORCE_PUSH} # ${mark}`);
  const verify = () => reader.run(["log", "--verify"]);
  return {
    hook,
    reader,
    file,
    input,
    verify,
    deny: (mark = "") => hook.denies(input(mark)),
    lines: () => readFileSync(file, "utf8").trim().split("\n"),
    async verified() {
      const { code, stdout, stderr } = await verify();
      assert.deepEqual({ code, stderr }, { code: 0, stderr: "" }, stdout);
      return stdout;
    },
  };
}

/** Adds linked lines, without moving the anchor, until the file has `bytes`. */
function fill({ file, lines }, bytes) {
  let prev = sha256(lines().at(-1));
  const time = new Date().toISOString();
  for (let room = bytes - readFileSync(file).length; room > 0;) {
    const command = "x".repeat(Math.min(room, 100_000));
    const line = JSON.stringify({ version: 1, time, command, verdict: "deny", prev });
    appendFileSync(file, `${line}\n`);
    prev = sha256(line);
    room -= line.length + 1;
  }
}

test("many hooks, some killed, leave one chain with every answered call", async (t) => {
  const log = await openLog(t);
  await log.deny();
  fill(log, 16 * 2 ** 20 - 20_000);
  let seed = 20_250_301;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const answered = [];
  const call = async (mark, isKilled, moment) => {
    const { sandbox } = log.hook;
    const hook = sandbox.start(["--host", "claude"]);
    await sleep(5);
    hook.child.stdin.end(JSON.stringify({ cwd: sandbox.cwd, ...log.input(mark) }));
    if (isKilled) {
      // Timers are too coarse for a program that is done within a millisecond.
      for (const end = performance.now() + moment; performance.now() < end;);
      hook.child.kill("SIGKILL");
    }
    await hook.exited();
    if (hook.stdout !== "") answered.push(mark);
  };
  for (let round = 0; round < 10; round++) {
    const marks = Array.from({ length: 24 }, (_, index) => `call-${round}-${index}`);
    const calls = marks.map((mark, index) => call(mark, index % 2 === 0, random() * 1.5));
    await Promise.all([...calls, log.verified()]);
  }

  assert.match(await log.verified(), RegExp(`in 2 files.*head ${sha256(log.lines().at(-1))}\n$`));
  assert.ok(existsSync(log.file.replace("audit.jsonl", "audit.000001.jsonl")));
  const { stdout } = await log.reader.run(["log", "--caller", "claude"]);
  const logged = stdout.match(/call-\d+-\d+/g);
  assert.equal(new Set(logged).size, logged.length);
  assert.ok(answered.length >= 120);
  for (const mark of answered) assert.ok(logged.includes(mark), mark);
});

for (const [what, change, pattern] of [
  ["an edit", ([a, b, c]) => [a, b.replace("deny", "ask"), c], /audit.jsonl:3: /],
  ["an edit of the last line", ([a, b, c]) => [a, b, c.replace("deny", "deni")], /jsonl:3: /],
  ["a removal at the start", ([, b, c]) => [b, c], /audit.jsonl:1: /],
  ["a removal at the end", ([a, b]) => [a, b], /audit.jsonl:2: /],
  ["a deleted log", () => undefined, /audit.jsonl: the file is missing/],
]) {
  test(`--verify finds ${what}, also after the next call`, async (t) => {
    const log = await openLog(t);
    for (const mark of "abc") await log.deny(mark);
    assert.match(await log.verified(), /^OK: 3 lines in 1 file; head /);
    const changed = change(log.lines());
    if (changed) writeFileSync(log.file, `${changed.join("\n")}\n`);
    else rmSync(log.file);

    const { code, stdout, stderr } = await log.verify();
    assert.equal(code, 1);
    assert.match(stdout, pattern);
    assert.match(stderr, /has 1 break.*start afresh/s);
    await log.deny();
    assert.equal((await log.verify()).code, 1);

    for (const name of ["jsonl", "anchor"]) rmSync(log.file.replace(/jsonl$/, name));
    await log.deny();
    assert.match(await log.verified(), /^OK: 1 line /);
  });
}
