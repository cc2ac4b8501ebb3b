// One test's private world: folders, environment, a GitHub, and the hubward processes run in it.
// Its files outlive the test, since the leak check reads them after the whole suite.
import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { GitRepository, Standin } from "../../fake_github/index.mjs";
import { connectClient } from "./client.mjs";
import {
  hubwardBinary,
  requireLocalHost,
  scratchEnvironment,
  startDeadEnd,
} from "./environment.mjs";
import { Program } from "./program.mjs";
import { RawStdio } from "./raw-stdio.mjs";
import { installShims, readChildren } from "./shims.mjs";
import { currentSuite } from "./suite.mjs";

const CRASH_SIGNALS = ["SIGABRT", "SIGBUS", "SIGFPE", "SIGILL", "SIGSEGV"];
const SANITIZER_REPORT = /(ERROR|WARNING): \w+Sanitizer|: runtime error: /;

class Sandbox {
  #suite;
  #binary;
  #programs = [];
  #servers;

  constructor(name, suite, binary, deadEnd) {
    this.#suite = suite;
    this.#binary = binary;
    this.#servers = [deadEnd];
    this.folder = mkdtempSync(join(suite.root, `${name.replace(/\W+/g, "-").slice(0, 40)}-`));
    this.logs = this.path("logs");
    this.cwd = this.path("cwd");
    for (const folder of [this.logs, this.cwd]) mkdirSync(folder);
    installShims(this.path("shims"), this.logs);

    this.token = suite.watchedToken();
    /** What every later process gets. A test may change it. */
    this.env = {
      ...scratchEnvironment(this.folder),
      PATH: this.path("shims") + delimiter + process.env.PATH,
      GITHUB_HOST: deadEnd.origin,
      GITHUB_TOKEN: this.token,
    };
  }

  path(...parts) {
    return join(this.folder, ...parts);
  }

  /** Writes a file, with the folders above it, and gives its full path. */
  write(relativePath, content) {
    const path = this.path(relativePath);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  /** Writes settings by which these rules allow what they would hold or deny. */
  allow(...rules) {
    const lines = rules.map((rule) => `${rule} = "allow"\n`).join("");
    this.write("config/hubward/config.toml", `[rules]\n${lines}`);
  }

  /** A further made-up token that the leak check looks for. */
  watchedToken(prefix) {
    return this.#suite.watchedToken(prefix);
  }

  /** Starts a stand-in that accepts this sandbox's token, and points GITHUB_HOST at it. */
  async startGitHub(options) {
    const github = await Standin.start(mkdtempSync(this.path("github-")), options);
    this.#servers.push(github);
    github.addToken(this.token);
    Object.assign(this.env, github.env);
    return github;
  }

  /** A repository with a working tree, whose `path` can be GITHUB_REPO. */
  localRepo(files, { defaultBranch } = {}) {
    const repo = new GitRepository(mkdtempSync(this.path("repo-")), { defaultBranch, bare: false });
    repo.commit(files, { message: "Start the project" });
    return repo;
  }

  /** Every `git` and `rg` that hubward has started, as `{pid, name, args}`. */
  children() {
    return readChildren(this.logs);
  }

  // Each way to start hubward takes `env`, which adds to `this.env`; undefined unsets a variable.

  /** The official client of the era, connected to a new `hubward stdio`. */
  connect({ era = "legacy", args = [], onElicit, ...options } = {}) {
    return connectClient({
      era,
      onElicit,
      command: this.#binary,
      args: ["stdio", ...args],
      ...this.#surroundings(options),
      adopt: (child) => this.#adopt(Program, child),
    });
  }

  /** A new `hubward stdio` with nothing said to it yet. */
  raw({ args = [], ...options } = {}) {
    const child = spawn(this.#binary, ["stdio", ...args], this.#surroundings(options));
    return this.#adopt(RawStdio, child);
  }

  /** Starts any command of hubward, or of another `binary`, and leaves it running. */
  start(args, { binary = this.#binary, ...options } = {}) {
    return this.#adopt(Program, spawn(binary, args, this.#surroundings(options)));
  }

  /** Runs a hubward command to its end. Resolves to `{code, signal, stdout, stderr}`. */
  async run(args, { stdin = "", ...options } = {}) {
    const program = this.start(args, options);
    program.child.stdin.write(stdin);
    return { ...(await program.closeStdin()), stdout: program.stdout, stderr: program.stderr };
  }

  /** Ends all that was started. Throws after a hang, a crash or a stand-in's violation. */
  async close() {
    const stop = async (program) => {
      const { signal } = await program.stop();
      if (SANITIZER_REPORT.test(program.stderr)) throw new Error(program.stderr);
      if (CRASH_SIGNALS.includes(signal)) throw new Error(`died of ${signal}\n${program.stderr}`);
    };
    // A call that a test left stalled may keep its server alive, so both sides end together.
    const outcomes = await Promise.allSettled([
      ...this.#programs.splice(0).map(stop),
      ...this.#servers.splice(0).map((server) => server.close()),
    ]);
    const failures = outcomes.flatMap(({ reason }) => reason?.message ?? []);
    if (failures.length > 0) throw new Error(failures.join("\n"));
  }

  #surroundings({ env: changes, cwd = this.cwd }) {
    const entries = Object.entries({ ...this.env, ...changes });
    const env = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    requireLocalHost(env.GITHUB_HOST);
    return { env, cwd };
  }

  #adopt(Kind, child) {
    const program = new Kind(child, join(this.logs, `hubward-${child.pid}`));
    this.#programs.push(program);
    return program;
  }
}

/** A sandbox that closes when the test `t` ends. */
export async function openSandbox(t, { suite = currentSuite(), binary = hubwardBinary() } = {}) {
  const sandbox = new Sandbox(t.name, suite, binary, await startDeadEnd());
  t.after(() => sandbox.close());
  return sandbox;
}

/** The usual start: a sandbox whose GITHUB_REPO is a repository on a stand-in. */
export async function openWithRepo(t, { tls, proxy, ...repoOptions } = {}) {
  const sandbox = await openSandbox(t);
  const github = await sandbox.startGitHub({ tls, proxy });
  const repo = github.addRepo("maintainer/widgets", repoOptions);
  sandbox.env.GITHUB_REPO = repo.fullName;
  return { sandbox, github, repo };
}
