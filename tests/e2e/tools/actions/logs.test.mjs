import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { addRun, SIGNATURE } from "../../../fake_github/routes/runs.mjs";
import {
  allItems,
  connectOfficial,
  dataOf,
  errorOf,
  faults,
  waitFor,
} from "../../support/index.mjs";

const at = (second) => `2026-01-01T00:00:${String(second).padStart(2, "0")}`;
const stamped = (second, lines) =>
  lines.map((line) => `${at(second)}.1234567Z ${line}\r\n`).join("");
const numbered = (word, count) => Array.from({ length: count }, (_, i) => `${word} ${i + 1}`);
const linesOf = ({ logs_content }) => logs_content.split("\n").slice(1, -1);
const FAILED = [
  { name: "Test", conclusion: "failure", started_at: `${at(10)}Z`, completed_at: `${at(20)}Z` },
];
const FAILURE = ["##[group]Run make test", "1 test failed", "##[error]Exit code 2."];

async function open(t, ...args) {
  const world = await connectOfficial(t, { args: ["--toolsets", "actions", ...args] });
  const jobWith = (log, steps = []) => ({
    job_id: addRun(world.repo, { jobs: [{ log, steps }] }).jobs[0].id,
    return_content: true,
  });
  const read = (job, more) => dataOf(world.call("get_job_logs", { ...job, ...more }));
  return { ...world, jobWith, read };
}

test("a job's log", async (t) => {
  const { call, jobWith, read, repo } = await open(t);
  const log =
    "\ufeff" +
    stamped(1, ["##[group]Run lint", "##[error]This step may fail."]) +
    stamped(15, FAILURE).replace("failed", "\x1b[31;1mfailed\x1b[0m") +
    stamped(30, [
      "##[group]Run upload",
      "##[error]Nothing to upload.",
      ...numbered("cleanup", 20_000),
    ]);
  const job = jobWith(log, FAILED);

  await t.test("has by default only the failure, and a few lines before it", async () => {
    const [start, ...end] = FAILURE;
    const passes = numbered("✓ it fails safely", 300);
    const long = stamped(15, [start, ...passes, ...end]) + stamped(30, ["Post job cleanup."]);
    assert.deepEqual(linesOf(await read(jobWith(long, FAILED))), [...passes.slice(-5), ...end]);
  });

  await t.test("leads with the failed step, without times or colours", async () => {
    const data = await read(job, { tail_lines: 5 });
    assert.deepEqual(linesOf(data), [
      ...FAILURE,
      "[… lines left out]",
      "cleanup 19999",
      "cleanup 20000",
    ]);
    assert.match(data.logs_content, /^<UNTRUSTED_USER_TEXT author="maintainer">/);
    assert.deepEqual(
      [data.failed_step, data.original_length, data.lines_shown],
      [
        { number: 1, name: "Test" },
        20_007,
        [
          [3, 5],
          [20_006, 20_007],
        ],
      ],
    );
    assert.deepEqual(linesOf(await read(job, { tail_lines: 2 })), FAILURE.slice(1));
  });

  await t.test("is its end if no step has failed", async () => {
    assert.deepEqual(linesOf(await read(jobWith(log))), numbered("cleanup", 20_000).slice(-500));
    assert.deepEqual(linesOf(await read(jobWith("one\n\nno end"))), ["one", "", "no end"]);
    assert.equal((await read(jobWith(""))).logs_content, "");
  });

  await t.test("can be read whole, page by page", async () => {
    const lines = await allItems(
      call,
      "get_job_logs",
      { ...job, start_line: 8, tail_lines: 9000 },
      ({ data }) => linesOf(data),
    );
    assert.deepEqual(lines, numbered("cleanup", 20_000));
    assert.match(
      await errorOf(call("get_job_logs", { ...job, start_line: 20_008 })),
      /only 20007 lines/,
    );
  });

  await t.test("comes for each failed job of a run, even if one has expired", async () => {
    const passed = Array(100).fill({ conclusion: "success" });
    const run = addRun(repo, {
      jobs: [...passed, { log: null }, ...Array(21).fill({ log, steps: FAILED })],
    });
    const { data, notes } = await call("get_job_logs", {
      run_id: run.id,
      failed_only: true,
      return_content: true,
    });
    assert.deepEqual([data.total_jobs, data.failed_jobs, data.logs.length], [122, 22, 20]);
    assert.match(data.logs[0].error, /410/);
    for (const entry of data.logs.slice(1)) assert.deepEqual(linesOf(entry).slice(0, 3), FAILURE);
    assert.match(notes.join(), /first 20 failed jobs/);
    const none = await read({ run_id: addRun(repo).id, failed_only: true });
    assert.deepEqual([none.failed_jobs, none.logs], [0, []]);
  });

  await t.test("needs a job or a run", async () => {
    assert.match(await errorOf(call("get_job_logs", { run_id: 1 })), /job_id is required/);
    assert.match(await errorOf(call("get_job_logs", { job_id: 999_999 })), /404/);
  });
});

test("--content-window-size caps tail_lines", async (t) => {
  const { jobWith, read } = await open(t, "--content-window-size", "2");
  assert.deepEqual(linesOf(await read(jobWith("a\nb\nc\n"), { tail_lines: 100 })), ["b", "c"]);
});

test("a log of 100 MB, and a line of 100 MB, take little memory", async (t) => {
  const { session, jobWith, read } = await open(t);
  const around = (filler) =>
    async function* () {
      yield Buffer.from(stamped(15, FAILURE) + stamped(30, ["Post job cleanup."]));
      for (let sent = 0; sent < 100e6; sent += filler.length) yield filler;
      yield Buffer.from("\nthe end\n");
    };
  const status = `/proc/${session.program.child.pid}/status`;
  const peakKb = () => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(status, "utf8"))[1]);
  await read(jobWith("warm\n"));
  const before = peakKb();
  for (const filler of [stamped(30, Array(200).fill("x".repeat(300))), "y".repeat(65_536)]) {
    const lines = linesOf(
      await read(jobWith(around(Buffer.from(filler)), FAILED), { tail_lines: 500 }),
    );
    assert.deepEqual([...lines.slice(0, 3), lines.at(-1)], [...FAILURE, "the end"]);
    if (filler[0] === "y") assert.equal(lines.at(-2), `${"y".repeat(2000)} [… line cut]`);
  }
  assert.ok(peakKb() - before < 50_000, `it grew by ${peakKb() - before} kB`);
});

test("cancelling the call ends the download", async (t) => {
  const { session, github, repo, jobWith } = await open(t);
  github.inject("download", faults.stallMidBody());
  const controller = new AbortController();
  const args = { owner: repo.owner, repo: repo.name, ...jobWith("line\n".repeat(1e6)) };
  const pending = session.call("get_job_logs", args, { signal: controller.signal });
  const request = await waitFor("the download", () =>
    github.requestsTo("download").find(({ status }) => status),
  );
  controller.abort();
  await assert.rejects(pending);
  await waitFor("hubward to hang up", () => request.hungUp);
});

test("no cut splits a secret", async (t) => {
  const { jobWith, read } = await open(t);
  const token = `ghp_${"Q7".repeat(18)}`;
  const [begin, end] = ["BEGIN", "END"].map((word) => `-----${word} PRIVATE KEY-----`);
  const body = [...Array(25).fill("Q7".repeat(32)), "Q7Q7==", end];
  const key = stamped(1, [begin, ...body]);
  const filler = stamped(1, numbered("filler", 20_000));
  const cases = {
    "the shown part of a line": [`${"x".repeat(1980)} ${token}\n`],
    "the kept part of a line, after redaction has shortened it": [
      `ghp_${"a1".repeat(8180)} ${token} ${"x".repeat(50_000)}\n`,
    ],
    "a key that starts at the end of a long line": [
      stamped(1, [`${"x".repeat(90_000)} ${begin}`, ...body]),
    ],
    "the tail": [filler + key, { tail_lines: 5 }],
    "a page": [filler + key + filler, { start_line: 20_020, tail_lines: 8 }],
    "what is kept of the end": [key.repeat(200), { tail_lines: 5000 }],
  };
  for (const [where, [log, args]] of Object.entries(cases)) {
    assert.doesNotMatch((await read(jobWith(log), args)).logs_content, /Q7/, where);
  }
});

test("a download gets no token, and its address stays out of the audit log", async (t) => {
  const { sandbox, github, repo, call, jobWith, read } = await open(t);
  const job = jobWith("text\n");
  for (const origin of [github.origin, await github.addOrigin()]) {
    repo.storageOrigin = origin;
    const { logs_url } = await read(job, { return_content: false });
    assert.equal(logs_url, `${origin}/storage/${repo.id}/${job.job_id}?sig=${SIGNATURE}`);
    assert.deepEqual(linesOf(await read(job)), ["text"]);
    for (const fault of [faults.reply(403), faults.reset()]) {
      github.inject("download", fault, { times: 1 });
      assert.doesNotMatch(JSON.stringify(await call("get_job_logs", job)), /sig=/);
    }
  }
  const downloads = github.requestsTo("download");
  assert.equal(new Set(downloads.map(({ origin }) => origin)).size, 2);
  assert.ok(downloads.every(({ headers }) => !headers.authorization));
  const audit = readFileSync(sandbox.path("state/hubward/audit.jsonl"), "utf8");
  assert.match(audit, /answered 403/);
  assert.doesNotMatch(audit, /sig=|storage/);
});
