// Times the hook on one command, in turns with other programs, in a checkout of its own.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hubwardBinary, scratchEnvironment } from "../tests/e2e/support/environment.mjs";
import { GitRepository } from "../tests/fake_github/git-repository.mjs";
import { median } from "./report.mjs";

export const TRUE = existsSync("/bin/true") ? "/bin/true" : "/usr/bin/true";
export const WARM_UP_ROUNDS = 3;

export const milliseconds = (value) => `${value.toFixed(value < 10 ? 3 : 1)} ms`;

export const NO_CAPS = { HUBWARD_WRITES_PER_MINUTE: "1000000", HUBWARD_WRITES_PER_HOUR: "1000000" };

export class Bench {
  #jobs = 0;

  constructor(scratch) {
    this.scratch = scratch;
    const project = new GitRepository(join(scratch, "project"), { bare: false });
    this.project = project;
    project.run(["remote", "add", "origin", "https://github.com/o/r.git"]);
    this.options = {
      cwd: project.path,
      env: { ...scratchEnvironment(scratch), ...NO_CAPS },
      encoding: "utf8",
    };
  }

  /** Runs the job once, to see that what will be timed gives the answer that it should. */
  job(argv, command, { denies = false, prints = /^$/, settings } = {}) {
    const folder = join(this.scratch, `job-${this.#jobs++}`);
    mkdirSync(join(folder, "hubward"), { recursive: true });
    if (settings) writeFileSync(join(folder, "hubward/config.toml"), settings);
    const input = JSON.stringify({
      session_id: "bench",
      cwd: this.options.cwd,
      hook_event_name: "PreToolUse",
      tool_name: "Bash",
      tool_input: { command, description: "A step" },
    });
    writeFileSync(join(folder, "input.json"), input);

    const env = { ...this.options.env, XDG_CONFIG_HOME: folder };
    const output = execFileSync(argv[0], argv.slice(1), {
      ...this.options,
      stdio: [openSync(join(folder, "input.json")), "pipe", "inherit"],
      env,
    });
    assert.match(output, denies ? /"permissionDecision":"deny"/ : prints);
    return [join(folder, "input.json"), `XDG_CONFIG_HOME=${folder}`, ...argv];
  }

  /** Each job's median, in milliseconds. */
  time(rounds, jobs) {
    const words = [
      String(WARM_UP_ROUNDS + rounds),
      ...jobs.flatMap((job) => ["--", ...job]).slice(1),
    ];
    const env = { ...this.options.env, XDG_CONFIG_HOME: undefined };
    const output = execFileSync(hubwardBinary("stopwatch"), words, { ...this.options, env });
    const lines = output.trim().split("\n").slice(WARM_UP_ROUNDS);
    const samples = lines.map((line) => line.trim().split(" ").map(Number));
    assert.ok(
      samples.flat().every((time) => time > 0),
      "a timed program failed",
    );
    return jobs.map((_, column) => median(samples.map((sample) => sample[column])) / 1e6);
  }

  loggedLines() {
    const log = join(this.options.env.XDG_STATE_HOME, "hubward/audit.jsonl");
    return existsSync(log) ? readFileSync(log, "utf8").split("\n").length - 1 : 0;
  }
}
