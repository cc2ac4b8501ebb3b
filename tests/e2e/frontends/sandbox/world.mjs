// A checkout of a stand-in's repository, and bash scripts that run in a sandbox or outside of it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import http from "node:http";
import { delimiter, dirname, join } from "node:path";
import { listenOnLoopback } from "../../../fake_github/listener.mjs";
import { hubwardBinary } from "../../support/environment.mjs";
import { waitFor } from "../../support/index.mjs";
import { variablesFor } from "../gateway/scripts.mjs";
import { openWorld, remoteOf } from "../gateway/world.mjs";

export const pathWith = (folder) =>
  [folder, dirname(process.execPath), "/usr/local/bin", "/usr/bin", "/bin"].join(delimiter);

export async function openProject(t, options) {
  const world = await openWorld(t, { ...options, isSandboxed: true });
  const { sandbox, repo } = world;
  Object.assign(sandbox.env, variablesFor(repo), { PATH: pathWith(dirname(hubwardBinary())) });
  const git = (...args) =>
    execFileSync("git", args, { cwd: sandbox.cwd, env: sandbox.env, encoding: "utf8" }).trim();
  git("clone", "-q", repo.git.path, ".");
  git("remote", "set-url", "origin", remoteOf(repo));
  return {
    ...world,
    git,
    /** Resolves to the output of a script that runs outside, and has to succeed. */
    async outside(script) {
      const { code, stdout, stderr } = await sandbox.run(["-ec", script], { binary: "bash" });
      assert.equal(code, 0, `${script}\n${stdout}${stderr}`);
      return stdout;
    },
    has: (path) => existsSync(join(sandbox.cwd, path)),
    read: (path) => readFileSync(join(sandbox.cwd, path), "utf8"),
    /** Starts a script in the sandbox. Each `pause` in it waits for `resume`. */
    session(script, sessionOptions) {
      const program = world.startInside(
        `pause() { echo paused; read -r; }\n${script}`,
        sessionOptions,
      );
      let pauses = 0;
      return {
        program,
        paused: () =>
          waitFor(
            "a pause",
            () =>
              program.stdout.split("paused\n").length > pauses + 1 ||
              assert.equal(program.child.exitCode, null, program.stderr),
          ),
        resume: () => (pauses++, program.child.stdin.write("\n")),
        async end() {
          const { code } = await program.closeStdin();
          assert.equal(code, 0, program.stdout + program.stderr);
          return program.stdout.replaceAll("paused\n", "");
        },
      };
    },
  };
}

/** A web server on loopback that answers `text`, and counts its requests. */
export async function startService(t, text = "the service") {
  const service = { requests: 0 };
  const { port, close } = await listenOnLoopback(
    http.createServer((_, response) => (service.requests++, response.end(text))),
  );
  t.after(close);
  return Object.assign(service, { port });
}
