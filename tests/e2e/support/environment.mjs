// The surroundings that hubward runs in for tests, benchmarks and the demo. They are built from
// nothing, so no real token, proxy or setting can reach it.
import { accessSync, constants, mkdirSync } from "node:fs";
import net from "node:net";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { listenOnLoopback } from "../../fake_github/listener.mjs";

// hubward refuses settings that others can write.
process.umask(0o022);

export const CHECKOUT = resolve(fileURLToPath(new URL("../../..", import.meta.url)));

export function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** `hubward`, or the program of that name beside it. */
export function hubwardBinary(name) {
  const hubward = resolve(process.env.HUBWARD_BIN || join(CHECKOUT, "build/bin/hubward"));
  const path = name ? join(dirname(hubward), name) : hubward;
  if (!isExecutable(path)) throw new Error(`${path} is missing: run make, or set HUBWARD_BIN`);
  return path;
}

export const hookBinary = () => hubwardBinary("hubward-hook");

/** Makes a home and its XDG folders under `folder`, and gives the variables that name them. */
export function scratchEnvironment(folder) {
  const places = {
    HOME: join(folder, "home"),
    XDG_CONFIG_HOME: join(folder, "config"),
    XDG_STATE_HOME: join(folder, "state"),
    XDG_CACHE_HOME: join(folder, "cache"),
    TMPDIR: join(folder, "tmp"),
  };
  for (const path of Object.values(places)) mkdirSync(path, { recursive: true });
  return { ...places, PATH: process.env.PATH, LANG: "C.UTF-8" };
}

/**
 * A GITHUB_HOST for runs that need no GitHub: a loopback port that drops every connection. Unlike
 * a closed port, it cannot turn out to belong to another program.
 */
export async function startDeadEnd() {
  const { port, close } = await listenOnLoopback(net.createServer((socket) => socket.destroy()));
  return { origin: `http://127.0.0.1:${port}`, close };
}

/** Throws unless `host` is loopback, or a reserved name that resolves nowhere. */
export function requireLocalHost(host = "") {
  if (!/^(\w+:\/\/)?(127\.0\.0\.1|localhost|\[::1\]|[\w.-]+\.test)(:\d+)?(\/|$)/.test(host)) {
    throw new Error(`a test's GITHUB_HOST must be loopback or end in .test, not "${host}"`);
  }
}
