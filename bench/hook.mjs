// What an agent waits before each command, beside a program that does nothing and npm's guard.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT, hookBinary } from "../tests/e2e/support/environment.mjs";
import { pushTable } from "./hook-push.mjs";
import { Bench, milliseconds, TRUE, WARM_UP_ROUNDS } from "./hook-runs.mjs";
import { formatTable } from "./report.mjs";

export const title = "the whole process, from spawn to exit";

const PEER = "cc-safety-net";
const ROUNDS = 1001;
const SLOW_ROUNDS = 21;
const SIZES_IN_KIB = [8, 32, 128, 512];

const HARMLESS = "git status --short && git diff --stat 2>&1 | tail -n 20";
const FORBIDDEN = "git push --force origin main";
const SETTINGS = '[core]\ntier = "strict"\n\n[packs]\nagent-gh = { enabled = false }\n';

const CASES = [
  { label: "allow", command: HARMLESS },
  { label: "allow, with a config.toml", command: HARMLESS, settings: SETTINGS },
  // These need the caller's labels, or what is known of the repository.
  { label: "gh write", command: "gh issue create --title A --body B", logs: true },
  { label: "gh read", command: "gh pr list" },
  { label: "push", command: "git push origin topic", logs: true, target: "< 50 ms" },
  { label: "logged deny", command: FORBIDDEN, denies: true },
  {
    label: "logged deny, with a config.toml",
    command: FORBIDDEN,
    denies: true,
    settings: SETTINGS,
  },
];

const row = (label, ours, other, ratio, target) => [
  label,
  milliseconds(ours),
  milliseconds(other),
  ratio.toFixed(ratio < 10 ? 2 : 0),
  target,
];

/** How the kernel caches a file that was just written can flatter it, so this copy is not cached. */
function asAfterReboot(bench, [program, ...args]) {
  const copy = join(bench.scratch, "hubward-hook");
  execFileSync("dd", [`if=${program}`, `of=${copy}`, "conv=fsync", "status=none"]);
  execFileSync("dd", [`if=${copy}`, "iflag=nocache", "count=0", "status=none"]);
  chmodSync(copy, 0o755);
  return [copy, ...args];
}

function besideTrue(bench, hook) {
  const cases = [...CASES];
  if (process.platform === "linux") {
    cases.push({
      label: "allow, as after a reboot",
      command: HARMLESS,
      argv: asAfterReboot(bench, hook),
    });
  }
  const nothing = bench.job([TRUE], HARMLESS);
  return cases.map(({ label, command, argv = hook, denies, logs = denies, settings, target }) => {
    const job = bench.job(argv, command, { denies, settings });
    const logged = bench.loggedLines();
    // Two at a time, so that both programs are equally warm in the processor's caches.
    const [ours, other] = bench.time(ROUNDS, [job, nothing]);
    assert.equal(bench.loggedLines() - logged, logs ? WARM_UP_ROUNDS + ROUNDS : 0);
    return row(`${label} / ${TRUE}`, ours, other, ours / other, target ?? (logs ? "≤ 4" : "≤ 2"));
  });
}

function besidePeer(bench, hook) {
  // Started without npx, which would add its own time.
  const script = join(CHECKOUT, "node_modules", PEER, `dist/bin/${PEER}.js`);
  const peer = [process.execPath, script, "hook", "--coding-cli"];
  return [HARMLESS, FORBIDDEN].map((command) => {
    const denies = command === FORBIDDEN;
    const jobs = [hook, peer].map((argv) => bench.job(argv, command, { denies }));
    const [ours, other] = bench.time(SLOW_ROUNDS, jobs);
    return row(`${PEER} / ${denies ? "logged deny" : "allow"}`, ours, other, other / ours, "≥ 50");
  });
}

function bySize(bench, hook) {
  const line = (n) => `git -C "pkg/${n}" log --oneline -n ${n} | grep -v "^wip" >"out/${n}.txt"\n`;
  const jobs = SIZES_IN_KIB.map((size) => {
    let command = "";
    for (let n = 0; command.length + line(n).length <= size * 1024; n++) command += line(n);
    return bench.job(hook, command);
  });
  const times = bench.time(SLOW_ROUNDS, jobs);
  return formatTable(
    ["allowed script of", ...SIZES_IN_KIB.map((size) => `${size} KiB`)],
    [
      ["time", ...times.map(milliseconds)],
      ["for each KiB", ...times.map((time, i) => milliseconds(time / SIZES_IN_KIB[i]))],
    ],
  );
}

export function run(scratch) {
  const bench = new Bench(scratch);
  const hook = [hookBinary(), "--host", "claude"];
  return {
    header: ["", "hubward-hook", "the other", "ratio", "target"],
    rows: [...besideTrue(bench, hook), ...besidePeer(bench, hook)],
    note:
      `${pushTable(scratch, hook)}\n\n` +
      `${bySize(bench, hook)}\n\nMedians, taken in turns by a small C++ spawner: of ${ROUNDS} runs ` +
      `beside ${TRUE}, and of ${SLOW_ROUNDS} otherwise.`,
  };
}
