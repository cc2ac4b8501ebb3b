// A stand-in behind its proxy, and bash scripts that run within `hubward run`, with no hook.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { openSandbox, waitFor } from "../../support/index.mjs";

export const API = "https://ghes.test/api/v3";
export const GRAPHQL = "https://ghes.test/api/graphql";
export const remoteOf = (repo) => `https://ghes.test/${repo.fullName}.git`;

/** The gateway tunnels to any host, so its tests run only where none can be reached. */
function requireLoopbackOnly() {
  const outward = Object.values(networkInterfaces())
    .flat()
    .filter(({ internal }) => !internal);
  assert.deepEqual(outward, [], "the gateway's tests need `unshare --net`; see CONTRIBUTING.md");
}

/** `repoOptions` are for maintainer/widgets. No request waits for approval, unless `wait` is given. */
export async function openWorld(t, { wait = "0s", isSandboxed = false, ...repoOptions } = {}) {
  requireLoopbackOnly();
  const sandbox = await openSandbox(t);
  const github = await sandbox.startGitHub({ proxy: true });
  const repo = github.addRepo("maintainer/widgets", repoOptions);
  sandbox.write("home/.gitconfig", "[user]\nname = maintainer\nemail = maintainer@example.com\n");
  Object.assign(sandbox.env, { HUBWARD_APPROVAL_WAIT: wait, GH_NO_UPDATE_NOTIFIER: "1" });

  const argv = (script, flags = []) => [
    "run",
    ...(isSandboxed ? [] : ["--no-sandbox"]),
    ...flags,
    "--",
    "bash",
    "-ec",
    script,
  ];
  /** Resolves to `{code, stdout, stderr}`. Options: `flags` for `hubward run`, `env` and `cwd`. */
  const inside = (script, { flags, ...options } = {}) => sandbox.run(argv(script, flags), options);
  const waiting = async () =>
    JSON.parse((await sandbox.run(["approve", "--json"])).stdout).requests;
  return {
    sandbox,
    github,
    repo,
    inside,
    waiting,
    startInside: (script, { flags, ...options } = {}) =>
      sandbox.start(argv(script, flags), options),
    /** Resolves to the output of a script that has to succeed. */
    async succeeds(script, options) {
      const { code, stdout, stderr } = await inside(script, options);
      assert.equal(code, 0, `${script}\n${stdout}${stderr}`);
      return stdout;
    },
    /** Resolves to all the output of a script that has to fail. */
    async fails(script, options) {
      const { code, stdout, stderr } = await inside(script, options);
      assert.notEqual(code, 0, `${script}\n${stdout}${stderr}`);
      return stdout + stderr;
    },
    /** Answers the request that waits, once there is one, and resolves to it. */
    async answer(verb = "approve", ...flags) {
      const request = await waitFor("a request", async () => (await waiting())[0]);
      const { code, stderr } = await sandbox.run([verb, request.id, ...flags]);
      assert.equal(code, 0, stderr);
      return request;
    },
    /** The outcome of each logged write with that effect, or undefined where the log has none. */
    async outcomesOf(effect) {
      const { stdout } = await sandbox.run(["log", "--json"]);
      const lines = stdout.split("\n").filter(Boolean).map(JSON.parse);
      const closing = ({ call }) =>
        lines.find((line) => line.call === call && line.outcome !== "sending");
      return lines
        .filter((line) => line.effect === effect && line.outcome === "sending")
        .map((line) => closing(line)?.outcome);
    },
    auditLines() {
      const file = sandbox.path("state/hubward/audit.jsonl");
      return existsSync(file) ? readFileSync(file, "utf8").trim().split("\n").map(JSON.parse) : [];
    },
  };
}
