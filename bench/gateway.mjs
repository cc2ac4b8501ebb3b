// What the gateway adds to a request, a clone and a push, and what it costs to start.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import net from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import tls from "node:tls";
import { fileURLToPath } from "node:url";
import { CHECKOUT, hubwardBinary, scratchEnvironment } from "../tests/e2e/support/environment.mjs";
import { unwatchedToken } from "../tests/e2e/support/suite.mjs";
import { description } from "../tests/fake_github/schemas.mjs";
import { gitTables } from "./gateway-git.mjs";
import { NO_CAPS, TRUE } from "./hook-runs.mjs";
import { sendHttp, withChild } from "./piped.mjs";
import { median } from "./report.mjs";

export const title = "work through `hubward run --no-sandbox`, against the same work sent directly";

const WARM_UP_ROUNDS = 50;
const ROUNDS = 301;
const STARTS = 51;
const SCANS = 9;
const SCAN_BYTES = 64e6;

const QUERY = '{ repository(owner: "o", name: "r") { issue(number: 1) { title body } } }';
const REQUESTS = [
  ["The user", "GET /api/v3/user"],
  ["30 branches", "GET /api/v3/repos/o/r/branches"],
  ["30 commits", "GET /api/v3/repos/o/r/commits"],
  ["30 pull requests", "GET /api/v3/repos/o/r/pulls"],
  ["A GraphQL query", "POST /api/graphql", { query: QUERY }],
  ["A new comment", "POST /api/v3/repos/o/r/issues/1/comments", { body: "Seen." }],
  // After this read, the comment would be held as a leak.
  ["30 private commits", "GET /api/v3/repos/o/private/commits"],
];

/**
 * `work` gets the variables for a client that goes `direct` or `through` the gateway. The session's
 * program only prints its variables and waits.
 */
function withSession(env, work) {
  const script = "console.log(JSON.stringify(process.env)); process.stdin.resume()";
  const args = ["run", "--no-sandbox", "--", process.execPath, "-e", script];
  const start = async (hubward) => {
    const [line] = await once(createInterface(hubward.stdout), "line");
    return work({ hubward, direct: env, through: JSON.parse(line) });
  };
  // The checkout in which a session starts would count as a read.
  return withChild(hubwardBinary(), args, env, start, env.HOME);
}

async function connect(origin, { HTTPS_PROXY: proxy, SSL_CERT_FILE: roots }) {
  const { host, hostname } = new URL(origin);
  const { port, username, password } = new URL(proxy ?? origin);
  const socket = net.connect({ host: hostname, port, noDelay: true });
  if (proxy) {
    const login = `Proxy-Authorization: Basic ${btoa(`${username}:${password}`)}`;
    socket.write(`CONNECT ${host} HTTP/1.1\r\nHost: ${host}\r\n${login}\r\n\r\n`);
    assert.match(String(await once(socket, "data")), /^HTTP\/1.1 200/);
  }
  const secured = tls.connect({ socket, host: hostname, ca: readFileSync(roots) });
  await once(secured, "secureConnect");
  return secured;
}

async function timeRequest(origin, sockets, [label, start, json]) {
  const body = json ? JSON.stringify(json) : "";
  const length = json ? `Content-Length: ${body.length}\r\n` : "";
  const request = `${start} HTTP/1.1\r\nHost: ${new URL(origin).host}\r\n${length}\r\n${body}`;
  const times = sockets.map(() => []);
  let bytes;
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    for (const [side, socket] of sockets.entries()) {
      const { milliseconds, reply } = await sendHttp(socket, request);
      const beginning = reply.toString("latin1", 0, 1000);
      assert.match(beginning, /^HTTP\/1.1 200/);
      assert.doesNotMatch(beginning, /"errors"/);
      if (round >= 0) times[side].push(milliseconds);
      bytes ??= reply.length;
    }
  }
  const [direct, through] = times.map(median);
  const shown = [direct, through, through - direct].map((value) => `${value.toFixed(2)} ms`);
  return [`${label}, ${(bytes / 1000).toFixed(1)} kB`, ...shown, (through / direct).toFixed(1)];
}

async function apiTable(origin, { direct, through }) {
  const sockets = [await connect(origin, direct), await connect(origin, through)];
  const rows = [];
  try {
    for (const request of REQUESTS) rows.push(await timeRequest(origin, sockets, request));
  } finally {
    for (const socket of sockets) socket.destroy();
  }
  return {
    header: ["GitHub's reply", "direct", "gateway", "own time", "ratio"],
    rows,
    note: `Medians of ${ROUNDS} rounds, in turns, on kept-alive TLS connections; the target for the own time is 1 ms.`,
  };
}

function startTable(env) {
  const job = (...argv) => ["/dev/null", "LANG=C.UTF-8", ...argv];
  const jobs = [...job(TRUE), "--", ...job(hubwardBinary(), "run", "--no-sandbox", TRUE)];
  const output = execFileSync(hubwardBinary("stopwatch"), [`${STARTS}`, ...jobs], {
    env,
    cwd: env.HOME,
  });
  const samples = output.toString().trim().split(/\s+/).map(Number);
  assert.ok(Math.min(...samples) > 0, "a timed program failed");
  const [alone, inside] = [0, 1].map((side) => median(samples.filter((_, n) => n % 2 === side)));
  const shown = [alone, inside].map((value) => `${(value / 1e6).toFixed(1)} ms`);
  return {
    header: ["from spawn to exit", "alone", "in hubward run", "ratio", "target"],
    rows: [["true", ...shown, (inside / alone).toFixed(0), "< 50 ms"]],
    note: `Medians of ${STARTS} runs, in turns, with the system's trusted roots.`,
  };
}

function filesBelow(folder, pattern) {
  const names = readdirSync(join(CHECKOUT, folder), { recursive: true });
  const matches = names.filter((name) => pattern.test(name)).sort();
  return Buffer.concat(matches.map((name) => readFileSync(join(CHECKOUT, folder, name))));
}

function scanTable(scratch) {
  const inputs = [
    ["hubward's C++", filesBelow("src", /\.[ch]pp$/)],
    ["Its tests' JavaScript", filesBelow("tests/e2e", /\.mjs$/)],
    ["GitHub's OpenAPI description, as compact JSON", JSON.stringify(description())],
    ["Random base64", randomBytes(SCAN_BYTES / 4).toString("base64")],
    ["Random bytes", randomBytes(SCAN_BYTES)],
  ];
  const rows = inputs.map(([label, content]) => {
    const [file, token] = [join(scratch, "scanned"), unwatchedToken()];
    writeFileSync(
      file,
      Buffer.concat([Buffer.alloc(SCAN_BYTES, content), Buffer.from(` ${token}`)]),
    );
    const output = execFileSync(hubwardBinary("scan-speed"), [`${SCANS}`, file, token]);
    const lines = output.toString().trim().split("\n");
    for (const line of lines) assert.match(line, /\t(GitHub token|credential)$/);
    const nanoseconds = median(lines.map((line) => Number.parseInt(line)));
    return [label, `${((SCAN_BYTES / nanoseconds) * 1000).toFixed(0)} MB/s`];
  });
  return {
    header: ["the search for secrets", "on one core"],
    rows,
    note: `Medians of ${SCANS} scans of ${SCAN_BYTES / 1e6} MB that end in a token, by CPU time; the target is 500 MB/s.`,
  };
}

export async function run(scratch) {
  const served = join(scratch, "served");
  mkdirSync(served);
  const base = { ...scratchEnvironment(scratch), ...NO_CAPS, GIT_CONFIG_NOSYSTEM: "1" };
  writeFileSync(join(base.HOME, ".gitconfig"), "[user]\nemail = maintainer@example.test\n");
  const script = fileURLToPath(new URL("light-github.mjs", import.meta.url));
  return withChild(process.execPath, [script, "0", served], base, async ({ stdout }) => {
    const origin = `https://127.0.0.1:${Number(await once(stdout, "data"))}`;
    const access = { ...base, GITHUB_HOST: origin, GITHUB_TOKEN: unwatchedToken("gho_") };
    const roots = join(served, "certificate.pem");
    const env = { ...access, SSL_CERT_FILE: roots, GIT_SSL_CAINFO: roots };
    const world = { scratch, served, origin, withSession: (work) => withSession(env, work) };
    return [
      await world.withSession((session) => apiTable(origin, session)),
      ...(await gitTables(world)),
      startTable(access),
      scanTable(scratch),
    ];
  });
}
