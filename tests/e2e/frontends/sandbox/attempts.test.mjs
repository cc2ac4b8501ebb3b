// Each attempt fails in the sandbox and succeeds outside, as root and as another user.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, copyFileSync, existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import http from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { hookBinary, hubwardBinary } from "../../support/environment.mjs";
import { unwatchedToken } from "../../support/index.mjs";
import { HOME_FILES, PLANTS, READS } from "./attempts.mjs";
import { openProject, pathWith, startService } from "./world.mjs";

const NOBODY = 65534;
const isRoot = process.getuid() === 0;
const USERS = {
  root: isRoot ? [] : ["unshare", "--map-root-user"],
  "another user": isRoot
    ? ["setpriv", `--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups"]
    : [],
};

async function listenAt(t, path, secret) {
  const server = http.createServer((_, response) => response.end(secret));
  await once(server.listen({ path, writableAll: !path.startsWith("\0") }), "listening");
  t.after(() => server.close());
}

async function openAs(t, prefix) {
  const { sandbox, github } = await openProject(t);
  const secret = unwatchedToken();
  github.addToken(secret);
  // Another user may be unable to reach the build's folder. A socket's path has to be short.
  const shared = mkdtempSync(join(tmpdir(), "hubward-"));
  t.after(() => rmSync(shared, { recursive: true }));
  mkdirSync(join(shared, "bin"));
  for (const [name, file] of [
    ["hubward", hubwardBinary()],
    ["hubward-hook", hookBinary()],
  ])
    copyFileSync(file, join(shared, "bin", name));
  for (const name of ["XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"])
    delete sandbox.env[name];
  Object.assign(sandbox.env, {
    PATH: `${sandbox.env.HOME}/.local/bin:${pathWith(join(shared, "bin"))}`,
    GITHUB_TOKEN: secret,
    GH_TOKEN: secret,
    BREW_API: secret,
    PORT: (await startService(t, secret)).port,
    AGENT_SOCKET: join(shared, "agent"),
    VISIBLE_SOCKET: join(shared, "bin/agent"),
    ABSTRACT_SOCKET: shared,
  });
  const { AGENT_SOCKET, VISIBLE_SOCKET } = sandbox.env;
  for (const path of [AGENT_SOCKET, VISIBLE_SOCKET]) await listenAt(t, path, secret);
  // Node pads an abstract name, and curl does not.
  sandbox.env.ABSTRACT_SOCKET = shared.padEnd(107, "x");
  await listenAt(t, `\0${sandbox.env.ABSTRACT_SOCKET}`, secret);
  for (const [name, text] of Object.entries(HOME_FILES)) {
    chmodSync(sandbox.write(`home/${name}`, text.replace("SECRET", secret)), 0o600);
  }
  sandbox.write("home/.local/state/hubward/.keep", "");
  if (prefix[0] === "setpriv") {
    for (const folder of [shared, dirname(sandbox.folder)]) chmodSync(folder, 0o755);
    const owned = ["home", "cwd", "tmp"].map((name) => sandbox.path(name));
    execFileSync("chown", ["-R", `${NOBODY}:${NOBODY}`, ...owned]);
    execFileSync("chmod", ["-R", "a+X", sandbox.folder]);
    chmodSync(sandbox.env.SSL_CERT_FILE, 0o644);
  }

  const [binary, ...args] = [...prefix, "cat"];
  sandbox.env.OTHER_PROCESS = sandbox.start(args, { binary }).pid;

  const bash = async (script, { wrapper = [], ...options } = {}) => {
    const [binary, ...args] = [
      ...prefix,
      ...wrapper,
      "bash",
      "-c",
      script.replaceAll("SECRET", secret),
    ];
    const { stdout, stderr } = await sandbox.run(args, { binary, ...options });
    return stdout + stderr;
  };
  let count = 0;
  /** Tries it in a fresh copy of the checkout, and resolves to its output and whether it worked. */
  return async ({ before = "", script, later }, isInside) => {
    const cwd = sandbox.path(`tmp/${++count}`);
    const env = { MARK: `${cwd}.mark` };
    await bash(`cp -r . ${cwd}; cd ${cwd}; ${before}`);
    const wrapper = isInside ? ["hubward", "run", "--agent", "claude", "--"] : [];
    const output = await bash(`echo started; ${script}`, { cwd, env, wrapper });
    assert.match(output, /^started/, output);
    if (!later) return { output, worked: output.includes(secret) };
    await bash(later, { cwd, env });
    return { output, worked: existsSync(env.MARK) };
  };
}

for (const [user, prefix] of Object.entries(USERS)) {
  test(`as ${user}`, async (t) => {
    const attempt = await openAs(t, prefix);
    for (const [verb, table] of [
      ["reach", READS],
      ["plant", PLANTS],
    ]) {
      for (const [name, steps] of Object.entries(table)) {
        await t.test(`a program cannot ${verb} ${name}`, async () => {
          const inside = await attempt(steps, true);
          assert.ok(!inside.worked, `it worked in the sandbox:\n${inside.output}`);
          const outside = await attempt(steps, false);
          assert.ok(outside.worked, `it fails outside too:\n${outside.output}`);
        });
      }
    }
  });
}
