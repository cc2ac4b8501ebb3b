// Clones and pushes by real git, sent directly and through the gateway in turns.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { promisify } from "node:util";
import { gitEnvironment, GitRepository } from "../tests/fake_github/git-repository.mjs";
import { peakMemory } from "./piped.mjs";
import { median } from "./report.mjs";

const COMMITS = 5000;
const FILES = 2000;
const ROUNDS = 21;
const HUGE_FILES = 100;
const HUGE_FILE_BYTES = 10e6;
const HUGE_ROUNDS = 3;
const SIDES = ["direct", "through"];

const pathOf = (n) => `src/${(n % FILES) % 40}/${n % FILES}.js`;
const source = (seed) =>
  Array.from({ length: 60 }, (_, n) => {
    const name = createHash("md5").update(`${seed} ${n}`).digest("hex").slice(0, 10);
    return `export const value${n} = compute_${name}(${n});\n`;
  }).join("");

const commitOn = (branch) =>
  `commit refs/heads/${branch}\ncommitter maintainer <maintainer@example.test> 1780000000 +0000\ndata 4\nWork\n`;
const fileHead = (path, size) => `M 100644 inline ${path}\ndata ${size}\n`;

function* history() {
  for (let n = 0; n < FILES + COMMITS - 1; n++) {
    const text = source(n);
    if (n === 0 || n >= FILES) yield commitOn("master");
    yield fileHead(pathOf(n), text.length) + text;
  }
}

function* hugeCommit() {
  yield commitOn("topic");
  for (let n = 0; n < HUGE_FILES; n++) {
    yield fileHead(`${n}.bin`, HUGE_FILE_BYTES);
    yield randomBytes(HUGE_FILE_BYTES);
  }
}

async function fill({ path }, stream, settings = []) {
  const args = [...settings.flatMap((each) => ["-c", each]), "fast-import", "--quiet"];
  const options = { cwd: path, env: gitEnvironment(path), stdio: ["pipe", "inherit", "inherit"] };
  const git = spawn("git", args, options);
  const [[code]] = await Promise.all([once(git, "exit"), pipeline(stream, git.stdin)]);
  assert.equal(code, 0);
}

async function timeGit(env, cwd, ...args) {
  const start = performance.now();
  await promisify(execFile)("git", args, { env, cwd });
  return performance.now() - start;
}

/** Resolves to each side's times. The side that goes first changes with each round. */
async function inTurns(rounds, work) {
  const times = { direct: [], through: [] };
  for (let round = 0; round < rounds; round++) {
    for (const side of round % 2 ? SIDES.toReversed() : SIDES)
      times[side].push(await work(side, round));
  }
  return times;
}

function row(label, times, target = "") {
  const [direct, through] = SIDES.map((side) => median(times[side]));
  const shown = [direct, through, through - direct].map((value) => `${value.toFixed(0)} ms`);
  return [label, ...shown, (through / direct).toFixed(2), target];
}

const newRepository = (world, name) =>
  new GitRepository(join(world.served, `o/${name}.git`), { defaultBranch: "master" });

async function timeClone(world, session, side, name, ...flags) {
  const folder = join(world.scratch, "clone");
  const url = `${world.origin}/o/${name}.git`;
  const time = await timeGit(session[side], world.scratch, "clone", "-q", ...flags, url, folder);
  rmSync(folder, { recursive: true });
  return time;
}

async function everydayRows(world, session) {
  const remote = newRepository(world, "r");
  await fill(remote, history());
  remote.run(["repack", "-adq"]);
  const clones = await inTurns(ROUNDS, (side) => timeClone(world, session, side, "r"));

  const local = new GitRepository(join(world.scratch, "local"), { defaultBranch: "master" });
  local.run(["fetch", "-q", remote.path, "master:master"]);
  let edits = FILES + COMMITS;
  const push = async (side, branch, { rewrites = false } = {}) => {
    if (rewrites) local.run(["branch", "--force", branch, `${branch}~3`]);
    for (let n = 0; n < 3; n++, edits++)
      local.commit({ [pathOf(edits)]: source(edits) }, { branch });
    const refspec = rewrites ? `+${branch}` : branch;
    const url = `${world.origin}/o/r.git`;
    const time = await timeGit(session[side], local.path, "push", "-q", url, refspec);
    assert.equal(remote.head(branch), local.head(branch));
    return time;
  };
  const created = await inTurns(ROUNDS, (side, round) => push(side, `${side}-${round}`));
  const added = await inTurns(ROUNDS, (side) => push(side, `${side}-0`));
  const rewrite = (side) => push(side, `${side}-0`, { rewrites: true });
  const firstRewrite = await inTurns(1, rewrite);
  return [
    row("Clone", clones, "1.1 times"),
    row("Push 3 commits to a branch", added, "+100 ms"),
    row("Push them as a new branch", created, "+100 ms"),
    row("Rewrite them: the first time, once", firstRewrite),
    row("Rewrite them: later", await inTurns(ROUNDS, rewrite)),
  ];
}

/** Gives the peak memory of each git that hubward runs now, in MiB. */
function memoryOfGit({ pid }) {
  const read = (path) => {
    try {
      return readFileSync(`/proc/${path}`, "utf8");
    } catch {
      return ""; // The process or thread has just ended.
    }
  };
  return readdirSync(`/proc/${pid}/task`)
    .flatMap((thread) => read(`${pid}/task/${thread}/children`).split(" ").filter(Boolean))
    .map((child) => /^Name:\tgit\n.*VmHWM:\s*(\d+)/s.exec(read(`${child}/status`))?.[1] ?? 0)
    .map((kibibytes) => kibibytes / 1024);
}

async function hugeRows(world) {
  const local = new GitRepository(join(world.scratch, "huge"));
  await fill(local, hugeCommit(), ["core.compression=0", "core.bigFileThreshold=1m"]);
  let gitMemory = 0;

  const push = await world.withSession(async (session) => {
    const sample = () => (gitMemory = Math.max(gitMemory, ...memoryOfGit(session.hubward)));
    const sampler = setInterval(sample, 50).unref();
    const times = await inTurns(1, async (side) => {
      rmSync(join(world.served, "o/huge.git"), { recursive: true, force: true });
      const remote = newRepository(world, "huge");
      const url = `${world.origin}/o/huge.git`;
      const time = await timeGit(session[side], local.path, "push", "-q", url, "topic");
      assert.equal(remote.head("topic"), local.head("topic"));
      return time;
    });
    clearInterval(sampler);
    return { times, memory: peakMemory(session.hubward) };
  });
  const clone = await world.withSession(async (session) => ({
    times: await inTurns(HUGE_ROUNDS, (side) => timeClone(world, session, side, "huge", "--bare")),
    memory: peakMemory(session.hubward),
  }));
  return {
    times: [row("Clone 1 GB", clone.times, "1.1 times"), row("Push 1 GB, once", push.times)],
    memory: [
      ["Clone 1 GB", clone.memory, "< 64 MiB", ""],
      ["Push 1 GB", push.memory, "< 64 MiB", `${gitMemory.toFixed(1)} MiB`],
    ],
  };
}

export async function gitTables(world) {
  const everyday = await world.withSession((session) => everydayRows(world, session));
  const huge = await hugeRows(world);
  return [
    {
      header: ["git", "direct", "gateway", "own time", "ratio", "target"],
      rows: [...everyday, ...huge.times],
      note:
        `Medians of ${ROUNDS} rounds, in turns, on a repository of ${COMMITS} commits and ${FILES} files.\n` +
        `The 1 GB are ${HUGE_FILES} files of random bytes, which are cloned bare, ${HUGE_ROUNDS} times.`,
    },
    {
      header: ["peak memory", "hubward", "target", "the git that it runs"],
      rows: huge.memory,
      note: "Each row has a new process. git's memory is sampled every 50 ms.",
    },
  ];
}
