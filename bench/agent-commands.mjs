// How often each tier interrupts real agents. HUBWARD_TRANSCRIPTS names a clone of entireio/cli,
// whose branch `entire/checkpoints/v1` has the transcripts. No command is ever run.
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { hubwardBinary, scratchEnvironment } from "../tests/e2e/support/environment.mjs";

export const title = "interruptions in the commands of real agents";

const BRANCH = "entire/checkpoints/v1";

function* shellCallsIn(value) {
  if (value?.type === "tool_use" && value.name === "Bash" && value.input?.command) yield value;
  else if (value && typeof value === "object")
    for (const child of Object.values(value)) yield* shellCallsIn(child);
}

/** A later checkpoint repeats its session's transcript, so each call counts once, by its id. */
async function readCommands(clone) {
  const listing = execFileSync("git", ["-C", clone, "ls-tree", "-r", BRANCH], { encoding: "utf8" });
  const blobs = new Set(listing.match(/\w+(?=\t.*\/full\.jsonl$)/gm));
  const reader = spawn("git", ["-C", clone, "cat-file", "--batch"]);
  reader.stdin.end([...blobs].join("\n"));
  const commands = new Map();
  for await (const line of createInterface({ input: reader.stdout })) {
    if (!line.startsWith("{") || !line.includes('"name":"Bash"')) continue;
    try {
      for (const { id, input } of shellCallsIn(JSON.parse(line))) commands.set(id, input.command);
    } catch (error) {
      // A transcript's last line may be cut short.
      if (!(error instanceof SyntaxError)) throw error;
    }
  }
  return [...commands.values()];
}

function makeCheckout(scratch, env) {
  const cwd = join(scratch, "cli");
  mkdirSync(cwd);
  const git = (...args) => execFileSync("git", args, { cwd, env });
  git("init", "-qb", "main");
  git("config", "user.name", "maintainer");
  git("config", "user.email", "maintainer@example.com");
  git("commit", "-q", "--allow-empty", "-m", "Start");
  git("remote", "add", "origin", "https://github.com/entireio/cli.git");
  git("update-ref", "refs/remotes/origin/main", "HEAD");
  git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/main");
  git("switch", "-qc", "topic");
  return cwd;
}

export async function run(scratch) {
  const header = ["Tier", "Commands", "Stops", "Share"];
  const clone = process.env.HUBWARD_TRANSCRIPTS;
  if (!clone)
    return { header, rows: [], note: "Set HUBWARD_TRANSCRIPTS to a clone of entireio/cli." };
  const commands = await readCommands(clone);
  const env = { ...scratchEnvironment(scratch), PATH: process.env.PATH };
  const cwd = makeCheckout(scratch, env);
  const input = commands.map((command) => JSON.stringify({ command })).join("\n");
  const stopsIn = (tier) =>
    execFileSync(hubwardBinary(), ["check", "--batch", "--tier", tier], {
      cwd,
      env,
      input,
      encoding: "utf8",
      maxBuffer: Infinity,
    })
      .trimEnd()
      .split("\n")
      .map((line, index) => ({ ...JSON.parse(line), command: commands[index] }))
      .filter(({ decision }) => decision === "ask" || decision === "deny");
  const stops = { everyday: stopsIn("everyday"), baseline: stopsIn("baseline") };
  const share = (count) => `${((100 * count) / commands.length).toFixed(2)}%`;
  return {
    header,
    rows: Object.entries(stops).map(([tier, { length }]) => [
      tier,
      `${commands.length}`,
      `${length}`,
      share(length),
    ]),
    note: [
      "The stops in `everyday`:",
      ...stops.everyday.map(
        ({ rule, command }) => `${rule}: ${JSON.stringify(command).slice(0, 200)}`,
      ),
    ].join("\n"),
  };
}
