// What the sandbox adds to a program's start, to each call of the hook, and to a build.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { hookBinary, hubwardBinary } from "../tests/e2e/support/environment.mjs";
import { Bench, milliseconds, TRUE } from "./hook-runs.mjs";
import { median } from "./report.mjs";

export const title = "`hubward run`, beside the same work outside";

// The machine's speed drifts within a long build, so the sides take many short turns.
const SOURCES = 4;

/**
 * Times the job in one running sandbox and outside by turns, and gives each side's median. A new
 * sandbox for each turn would add the kernel's work on the last one to the job's time.
 */
async function onBothSides(bench, turns, [input, , ...argv]) {
  const visibleInput = join(bench.options.cwd, "input.json");
  copyFileSync(input, visibleInput);
  const timed = [hubwardBinary("stopwatch"), "1", visibleInput, "BENCH=1", ...argv];
  const loop = ["sh", "-c", 'while read -r line; do "$@"; done', "sh", ...timed];
  const sides = [[hubwardBinary(), "run", "--", ...loop], loop].map(([program, ...args]) => {
    const child = spawn(program, args, { ...bench.options, stdio: ["pipe", "pipe", "ignore"] });
    return { child, lines: createInterface(child.stdout)[Symbol.asyncIterator](), times: [] };
  });
  for (let turn = 0; turn < turns; turn++) {
    for (const { child, lines, times } of turn % 2 ? sides : [...sides].reverse()) {
      child.stdin.write("\n");
      times.push(Number((await lines.next()).value));
    }
  }
  await Promise.all(sides.map(({ child }) => (child.stdin.end(), once(child, "exit"))));
  assert.ok(
    sides.every(({ times }) => times.every((time) => time > 0)),
    `${argv[0]} failed`,
  );
  return sides.map(({ times }) => median(times) / 1e6);
}

function writeSources(folder) {
  mkdirSync(folder);
  for (let n = 0; n < SOURCES; n++) {
    writeFileSync(
      join(folder, `${n}.c`),
      `#include <stdio.h>\n#include <stdlib.h>\nint f${n}(int x) { return printf("%d", abs(x)); }\n`,
    );
  }
  writeFileSync(join(folder, "Makefile"), "all: $(patsubst %.c,%.o,$(wildcard *.c))\n");
}

export async function run(scratch) {
  const bench = new Bench(scratch);
  const { env, cwd } = bench.options;
  Object.assign(env, {
    GITHUB_HOST: "https://ghes.test",
    PATH: `${dirname(hubwardBinary())}:${env.PATH}`,
  });
  const [start, nothing] = bench.time(41, [
    bench.job([hubwardBinary(), "run", TRUE], ""),
    bench.job([TRUE], ""),
  ]);
  const hook = [hookBinary(), "--host", "claude"];
  const allow = await onBothSides(bench, 501, bench.job(hook, "git status --short"));
  const deny = await onBothSides(bench, 501, bench.job(hook, "git commit -m x", { denies: true }));
  writeSources(join(cwd, "sources"));
  const build = await onBothSides(
    bench,
    101,
    bench.job(["/usr/bin/make", "-sB", "-C", "sources"], ""),
  );

  const row = (label, [inside, outside], comparison, target) => [
    label,
    milliseconds(inside),
    milliseconds(outside),
    comparison(inside, outside),
    target,
  ];
  const difference = (inside, outside) =>
    `${inside < outside ? "" : "+"}${milliseconds(inside - outside)}`;
  const ratio = (inside, outside) => (inside / outside).toFixed(3);
  return {
    header: ["", "in the sandbox", "outside", "compared", "target"],
    rows: [
      row("start and end of true", [start, nothing], difference, "< 100 ms"),
      row("the hook, allowing", allow, difference, "≤ +1 ms"),
      row("the hook, with a logged verdict", deny, difference, "≤ +1 ms"),
      row(`make, on ${SOURCES} C files`, build, ratio, "≤ 1.02"),
    ],
    note: "Medians, taken by turns. The hook and the build are timed from within a running sandbox.",
  };
}
