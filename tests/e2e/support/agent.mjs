// A scripted agent in its host: an official MCP client, and a shell behind the real hook.
import assert from "node:assert/strict";
import { delimiter, dirname } from "node:path";
import { TLS_NAME } from "../../fake_github/tls.mjs";
import { hookInput, readHook } from "../enforce/approvals/support.mjs";
import { hookBinary, hubwardBinary } from "./environment.mjs";
import { openSandbox } from "./sandbox.mjs";

const GIT_SETTINGS = `[user]
name = Ada
email = ada@example.test
[credential]
helper = "!f() { echo username=x-access-token; echo password=$GITHUB_TOKEN; }; f"
`;

class Agent {
  #sandbox;
  #github;
  #client;
  #session;

  constructor(sandbox, github, client) {
    this.#sandbox = sandbox;
    this.#github = github;
    this.#client = client;
    this.cwd = sandbox.cwd;
  }

  /** Makes a clone of `repo` the project, in which the server starts and commands run. */
  workIn(repo) {
    this.cwd = this.#sandbox.path(repo.name);
    repo.git.run(["clone", "--quiet", "--template=", ".", this.cwd]);
    repo.git.run(["-C", this.cwd, "remote", "set-url", "origin", this.#github.cloneUrl(repo)]);
  }

  /** Starts the server, in place of any that runs. */
  async start(options) {
    await this.#session?.close();
    this.#session = await this.#sandbox.connect({ ...this.#client, cwd: this.cwd, ...options });
  }

  /** `repo`, if there is one, gives the arguments `owner` and `repo`. */
  call(tool, repo, args) {
    return this.#session.call(tool, { owner: repo?.owner, repo: repo?.name, ...args });
  }

  resource(uri) {
    return this.#session.client.readResource({ uri });
  }

  /** The hook's `{decision, reason}`. If it allows, the command has to succeed, and adds `stdout`. */
  async shell(command) {
    const { cwd } = this;
    const stdin = hookInput("codex", command, cwd);
    const answer = readHook(
      await this.#sandbox.run(["--host", "codex"], { binary: hookBinary(), stdin, cwd }),
    );
    if (answer.decision !== "allow") return answer;
    const ran = await this.#sandbox.run(["-ec", command], { binary: "bash", cwd });
    assert.equal(ran.code, 0, `${command}\n${ran.stderr}`);
    return { ...answer, stdout: ran.stdout };
  }
}

/** `client` has `era` and `onElicit`. The proxy lets git and gh reach the stand-in alone. */
export async function openAgent(t, client) {
  const sandbox = await openSandbox(t);
  const github = await sandbox.startGitHub({ proxy: true });
  sandbox.write("home/.gitconfig", GIT_SETTINGS);
  Object.assign(sandbox.env, {
    PATH: dirname(hubwardBinary()) + delimiter + sandbox.env.PATH,
    GIT_CONFIG_NOSYSTEM: "1",
    GH_HOST: TLS_NAME,
    GH_ENTERPRISE_TOKEN: sandbox.token,
    GH_NO_UPDATE_NOTIFIER: "1",
  });
  return { sandbox, github, agent: new Agent(sandbox, github, client) };
}
