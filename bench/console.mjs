// The console on a long log, against a short one and against `hubward log`.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { enter, madeUpLog } from "../tests/e2e/frontends/console/support.mjs";
import { openPage } from "../tests/e2e/support/browser.mjs";
import { hubwardBinary, scratchEnvironment } from "../tests/e2e/support/environment.mjs";
import { median } from "./report.mjs";

export const title = "the console with 100,000 lines in the log, and with 100";

const RUNS = 11;
const NEW_LINE = madeUpLog(2);

async function timeOf(work, runs = RUNS) {
  const times = [];
  for (let run = 0; run < runs; ++run) {
    const start = performance.now();
    await work(run);
    times.push(performance.now() - start);
  }
  return median(times);
}

async function inBrowser(env, origin, key) {
  let close;
  const page = await openPage({ after: (ending) => (close = ending) }, { env });
  try {
    await page.addInitScript(`sessionStorage.setItem("hubward-key", "${key}")`);
    const load = await timeOf(async () => {
      await page.goto(origin);
      await page.waitForFunction("document.querySelector('#rows > li')");
    });
    return { load, elements: await page.locator("*").count() };
  } finally {
    await close();
  }
}

async function measure(folder, lines) {
  mkdirSync(folder);
  const env = scratchEnvironment(folder);
  const log = join(env.XDG_STATE_HOME, "hubward/audit.jsonl");
  mkdirSync(join(log, ".."), { recursive: true });
  writeFileSync(log, madeUpLog(lines));
  const terminal = await timeOf(
    () => execFileSync(hubwardBinary(), ["log", "--tool", "no_such_tool"], { env }),
    3,
  );

  const started = performance.now();
  const child = spawn(hubwardBinary(), ["console"], { env, stdio: ["ignore", "pipe", "ignore"] });
  try {
    const link = String((await once(child.stdout, "data"))[0]).trim();
    const { ask, post, headers } = await enter(link);
    const view = (query) => ask("timeline", { query: { step: 120, bars: 30, ...query } });
    await ask("queue");
    const queue = performance.now() - started;
    await view();
    const start = performance.now() - started;
    // Each query differs, so that none is answered from the one before.
    const filter = await timeOf((run) => view({ text: `comment number=${run}0;` }));
    const live = await timeOf(async () => {
      appendFileSync(log, NEW_LINE);
      assert.equal((await view()).rows.length, 50);
    });
    const bytes = (await post("timeline", { query: { step: 120, bars: 30 } })).body.length;
    const status = process.platform === "linux" ? readFileSync(`/proc/${child.pid}/status`) : "";
    const memory = /VmHWM:\s*(\d+)/.exec(status)?.[1] / 1024;
    const browser = await inBrowser(env, new URL(link).origin, headers.authorization.split(" ")[1]);
    return { terminal, queue, start, filter, live, bytes: bytes / 1000, memory, ...browser };
  } finally {
    child.kill();
    await once(child, "exit");
  }
}

export async function run(scratch) {
  const short = await measure(join(scratch, "short"), 100);
  const long = await measure(join(scratch, "long"), 100_000);
  const row = (label, name, unit) => [
    label,
    ...[short, long].map(({ [name]: value }) => `${value.toFixed(value < 10 ? 1 : 0)}${unit}`),
    (long[name] / short[name]).toFixed(1),
  ];
  return {
    header: ["", "100 lines", "100,000 lines", "ratio"],
    rows: [
      row("from the start to the waiting requests", "queue", " ms"),
      row("from the start to the timeline", "start", " ms"),
      row("loading the page in Chromium", "load", " ms"),
      row("a search of the whole log", "filter", " ms"),
      row("the view after a new line", "live", " ms"),
      row("one view's size", "bytes", " kB"),
      row("elements in the page", "elements", ""),
      row("the server's peak memory", "memory", " MiB"),
      row("a search with `hubward log`", "terminal", " ms"),
    ],
    note: `On the long log, a search is ${(long.terminal / long.filter).toFixed(0)} times as fast as \`hubward log\`.`,
  };
}
