// What a host pays each time that it starts the server, beside npm's GitHub server.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import {
  hubwardBinary,
  scratchEnvironment,
  startDeadEnd,
} from "../tests/e2e/support/environment.mjs";
import { RawStdio } from "../tests/e2e/support/raw-stdio.mjs";
import { median } from "./report.mjs";

export const title = "from spawn to the first tools/list answer";

const PEER = "@modelcontextprotocol/server-github";
const WARM_UP_ROUNDS = 2;
const ROUNDS = 21;

function residentMiB(pid) {
  // Starting ps takes longer than hubward does, so /proc is nearer to the moment of the answer.
  const kibibytes = existsSync("/proc/self")
    ? /^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]
    : execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" });
  return Number(kibibytes) / 1024;
}

async function measure({ command, args, env, toolCount }, scratch) {
  const home = mkdtempSync(join(scratch, "run-"));
  const options = { cwd: home, env: { ...scratchEnvironment(home), ...env } };

  const start = performance.now();
  const server = new RawStdio(spawn(command, args, options));
  let sample;
  try {
    await server.initialize();
    const { result } = await server.request("tools/list");
    sample = { milliseconds: performance.now() - start, mebibytes: residentMiB(server.pid) };
    assert.equal(result?.tools.length, toolCount, "the number of tools");
  } finally {
    await server.stop();
  }
  assert.deepEqual(await server.exited(), { code: 0, signal: null }, server.stderr);
  return sample;
}

function contenders(host) {
  const hubward = {
    command: hubwardBinary(),
    args: ["stdio"],
    env: { GITHUB_HOST: host },
    toolCount: 44,
  };
  // Started without npx, which would add its own time. It is never asked to call a tool.
  const peer = {
    command: process.execPath,
    args: [createRequire(import.meta.url).resolve(`${PEER}/dist/index.js`)],
    toolCount: 26,
  };
  return [hubward, peer];
}

export async function run(scratch) {
  const deadEnd = await startDeadEnd();
  const rounds = [];
  try {
    const [hubward, peer] = contenders(deadEnd.origin);
    // Taking turns spreads any change in the machine's load over both.
    while (rounds.length < WARM_UP_ROUNDS + ROUNDS) {
      rounds.push({ ours: await measure(hubward, scratch), theirs: await measure(peer, scratch) });
    }
  } finally {
    await deadEnd.close();
  }

  const row = (label, figure, unit) => {
    const [ours, theirs] = ["ours", "theirs"].map((side) =>
      median(rounds.slice(WARM_UP_ROUNDS).map((round) => round[side][figure])),
    );
    const cell = (value) => `${value.toFixed(1)} ${unit}`;
    return [label, cell(ours), cell(theirs), `${(theirs / ours).toFixed(1)}x`];
  };
  return {
    header: ["", "hubward", PEER, "ratio"],
    rows: [row("time", "milliseconds", "ms"), row("resident memory", "mebibytes", "MiB")],
    note: `Medians of ${ROUNDS} runs each, in turns. hubward lists its 44 default tools, and the other its 26.`,
  };
}
