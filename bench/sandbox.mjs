// What the sandbox adds to a program's start, to each call of the hook, and to a build.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { hookBinary, hubwardBinary } from "../tests/e2e/support/environment.mjs";
import { Bench, milliseconds, TRUE } from "./hook-runs.mjs";
import { median } from "./report.mjs";

export const title = "`hubward run`, beside the same work outside";

const TURNS = 7;
const SOURCES = 40;

/** Times `job` within the sandbox and outside by turns, and gives each side's median. */
function onBothSides(bench, rounds, [input, , ...argv]) {
  const visibleInput = join(bench.options.cwd, "input.json");
  copyFileSync(input, visibleInput);
  const timed = [hubwardBinary("stopwatch"), String(rounds), visibleInput, "BENCH=1", ...argv];
  const sides = [[hubwardBinary(), "run", "--", ...timed], timed];
  const samples = sides.map(() => []);
  for (let turn = 0; turn < TURNS; turn++) {
    for (const side of turn % 2 ? [0, 1] : [1, 0]) {
      const [program, ...args] = sides[side];
      const output = execFileSync(program, args, { ...bench.options, stdio: "pipe" });
      const times = output.trim().split("\n").map(Number);
      if (times.some((time) => time < 0)) throw new Error(`${argv[0]} failed`);
      samples[side].push(...times);
    }
  }
  return samples.map((times) => median(times) / 1e6);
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

export function run(scratch) {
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
  const allow = onBothSides(bench, 150, bench.job(hook, "git status --short"));
  const deny = onBothSides(bench, 50, bench.job(hook, "git commit -m x", { denies: true }));
  writeSources(join(cwd, "sources"));
  const build = onBothSides(bench, 3, bench.job(["/usr/bin/make", "-sB", "-C", "sources"], ""));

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
