// Writes the linker script that keeps the hook's usual code together. It follows the benchmark's
// commands under valgrind, and looks each instruction up in the linker's map.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CHECKOUT, hookBinary } from "../tests/e2e/support/environment.mjs";
import { Bench } from "./hook-runs.mjs";
import { CASES } from "./hook.mjs";

function addressesRun(bench, { command, ...options }) {
  const [input, variable, ...argv] = bench.job(
    [hookBinary(), "--host", "claude"],
    command,
    options,
  );
  const profile = join(bench.scratch, "profile");
  const tool = [
    "--tool=callgrind",
    "--dump-instr=yes",
    "--compress-pos=no",
    `--callgrind-out-file=${profile}`,
  ];
  execFileSync("env", [variable, "valgrind", "-q", ...tool, ...argv], {
    ...bench.options,
    input: readFileSync(input),
  });
  return readFileSync(profile, "utf8")
    .match(/^0x[0-9a-f]+/gm)
    .map(Number);
}

/** Each piece of code, with the pattern that picks it. The C library has one for each file. */
function sectionsInMap() {
  const map = readFileSync(join(CHECKOUT, "build/hubward-hook.map"), "utf8");
  const pieces = map.matchAll(
    /^ (\.text\S*)\s+(0x[0-9a-f]+)\s+(0x[0-9a-f]+) \S*?([^/(\s]+)(?:\((\S+)\))?$/gm,
  );
  return Array.from(pieces, ([, name, start, size, file, member]) => ({
    start: Number(start),
    end: Number(start) + Number(size),
    pattern: name.startsWith(".text._Z") || !member ? `*(${name})` : `*${file}:${member}(${name})`,
  })).filter(({ start, pattern }) => start > 0 && pattern !== "*(.text)");
}

const scratch = mkdtempSync(join(tmpdir(), "hubward-bench-"));
try {
  const bench = new Bench(scratch);
  const sections = sectionsInMap();
  // In the order of the cases, so that the commonest needs the least.
  const patterns = new Set(
    CASES.flatMap((each) => {
      const addresses = [...new Set(addressesRun(bench, each))];
      const isRun = ({ start, end }) =>
        addresses.some((address) => address >= start && address < end);
      return sections
        .filter(isRun)
        .map(({ pattern }) => pattern)
        .sort();
    }),
  );
  writeFileSync(
    join(CHECKOUT, "cmake/hubward-hook-order.ld"),
    "/* Written by `make hook-order`. A line that is out of date costs only a little speed. */\n" +
      `SECTIONS { .text.usual : {\n${[...patterns].join("\n")}\n} } INSERT BEFORE .text;\n`,
  );
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
