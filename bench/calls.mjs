// What hubward adds to a request, and the memory that the largest replies cost it.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { fileURLToPath } from "node:url";
import { hubwardBinary, scratchEnvironment } from "../tests/e2e/support/environment.mjs";
import { unwatchedToken } from "../tests/e2e/support/suite.mjs";
import { call, peakMemory, sendHttp, withChild } from "./piped.mjs";
import { median } from "./report.mjs";

export const title = "a tool call, against the same request sent directly";

const WARM_UP_ROUNDS = 50;
const ROUNDS = 301;
const REPO = { owner: "o", repo: "r" };
const HUGE = { owner: "o", repo: "huge" };

const TIMED = [
  ["get_me", {}, "/user"],
  ["list_branches", REPO, "/repos/o/r/branches"],
  ["list_commits", REPO, "/repos/o/r/commits"],
  ["list_commits", { ...REPO, repo: "private" }, "/repos/o/private/commits"],
  ["list_pull_requests", REPO, "/repos/o/r/pulls"],
];

// The diff and the file are asked for their ends, so that all of each has to pass through.
const WEIGHED = [
  [
    "100 MB diff",
    "pull_request_read",
    { ...HUGE, method: "get_diff", pullNumber: 1, path: "last" },
    /\+end/,
  ],
  ["100 MB file", "get_file_contents", { ...HUGE, path: "file", start_line: 1_000_001 }, /\+end/],
  ["100 MB of JSON (refused)", "list_commits", HUGE, /more than 16 MiB/],
  ["15 MB of JSON (parsed)", "list_commits", { ...REPO, repo: "large" }, /For the rest/],
];

async function time(hubward, port, [tool, args, path]) {
  const socket = connect({ host: "127.0.0.1", port, noDelay: true });
  const request = `GET /api/v3${path} HTTP/1.1\r\nHost: localhost\r\n\r\n`;
  const rounds = [];
  let bytes;
  try {
    while (rounds.length < WARM_UP_ROUNDS + ROUNDS) {
      const direct = await sendHttp(socket, request);
      const through = await call(hubward, tool, args);
      const { result } = JSON.parse(through.reply);
      assert.ok(result && !result.isError, `${tool}: ${through.reply}`);
      rounds.push([direct.milliseconds, through.milliseconds]);
      bytes = direct.reply.length;
    }
  } finally {
    socket.destroy();
  }
  const [direct, through] = [0, 1].map((side) =>
    median(rounds.slice(WARM_UP_ROUNDS).map((round) => round[side])),
  );
  const times = [direct, through, through - direct].map((value) => `${value.toFixed(2)} ms`);
  return [
    `${tool}${args.repo === "private" ? ", private" : ""}, ${(bytes / 1000).toFixed(1)} kB`,
    ...times,
    peakMemory(hubward),
  ];
}

async function weigh(hubward, [label, tool, args, expected]) {
  const { milliseconds, reply } = await call(hubward, tool, args);
  assert.match(reply.toString(), expected, `${label}: ${reply.toString().slice(0, 500)}`);
  return [label, "", `${milliseconds.toFixed(0)} ms`, "", peakMemory(hubward)];
}

export async function run(scratch) {
  const env = scratchEnvironment(scratch);
  const script = fileURLToPath(new URL("light-github.mjs", import.meta.url));
  const rows = await withChild(process.execPath, [script], env, async ({ stdout }) => {
    const port = Number(await once(stdout, "data"));
    const access = {
      GITHUB_HOST: `http://127.0.0.1:${port}`,
      GITHUB_TOKEN: unwatchedToken("gho_"),
    };
    const fresh = (work) => withChild(hubwardBinary(), ["stdio"], { ...env, ...access }, work);
    const measured = [];
    for (const each of TIMED) measured.push(await fresh((hubward) => time(hubward, port, each)));
    for (const each of WEIGHED) measured.push(await fresh((hubward) => weigh(hubward, each)));
    return measured;
  });
  return {
    header: ["GitHub's reply", "direct", "hubward", "own time", "peak memory"],
    rows,
    note:
      `Medians of ${ROUNDS} rounds, in turns, on kept-alive loopback connections; the target for the own time is 1 ms.\n` +
      "Lists have 30 items. The direct request is not parsed. Each row has a new process; the large replies run once.",
  };
}
