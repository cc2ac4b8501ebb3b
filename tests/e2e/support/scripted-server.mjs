#!/usr/bin/env node
// Takes hubward's place in the harness's own tests, which need a program that leaks and crashes
// when told to.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const serverInfo = { name: "scripted", version: "1" };
const capabilities = { tools: {} };
const cancelled = [];

const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const text = (content) => ({ type: "text", text: content });
const answer = (data, ...notes) => ({ content: [JSON.stringify(data), ...notes].map(text) });

const tools = {
  describe: (_, meta) => answer({ env: process.env, meta, cancelled }, "a note"),
  fail: () => ({ ...answer({ error: "failed" }), isError: true }),
  hang(_, { progressToken }) {
    send({ method: "notifications/progress", params: { progressToken, progress: 1 } });
  },
  run({ command, args }) {
    const { PATH, HOME } = process.env;
    return answer({ pid: spawnSync(command, args, { env: { PATH, HOME } }).pid });
  },
  print({ stream, line }) {
    process[stream].write(`${line}\n`);
    return answer({});
  },
};

const methods = {
  initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities, serverInfo }),
  "server/discover": () => ({
    supportedVersions: ["2026-07-28"],
    capabilities,
    ttlMs: 0,
    cacheScope: "private",
  }),
  "tools/call": (params) => tools[params.name](params.arguments, params._meta),
  "notifications/cancelled": ({ requestId }) => void cancelled.push(requestId),
};

function serve(line) {
  if (!line.startsWith("{")) return send({ error: { code: -32700, message: "Parse error" } });
  const { id, method, params } = JSON.parse(line);
  const result = methods[method]?.(params);
  if (result) send({ id, result: { resultType: "complete", ...result } });
}

if (process.argv[2] === "stdio") {
  createInterface({ input: process.stdin }).on("line", serve);
} else {
  process.stdout.write(readFileSync(0));
  process.stderr.write(process.argv.slice(2).join());
  process.exitCode = 2;
}
