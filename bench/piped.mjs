// Talking to a child over its pipes, with as little of Node's own time as may be.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";

/** Sends `text`, and stops the clock at the reply's last byte. Neither side's reply is parsed by then. */
export function exchange(output, input, text, isComplete) {
  return new Promise((resolve, reject) => {
    const chunks = [];
    const ended = () => reject(new Error("the other side ended before its reply"));
    const take = (chunk) => {
      chunks.push(chunk);
      if (!isComplete(chunks)) return;
      const milliseconds = performance.now() - start;
      input.off("data", take).off("end", ended);
      resolve({ milliseconds, reply: Buffer.concat(chunks) });
    };
    input.on("data", take).on("end", ended);
    const start = performance.now();
    output.write(text);
  });
}

/** A chunked reply must not hold the text of its last chunk, and JSON does not. */
export function sendHttp(socket, request) {
  return exchange(socket, socket, request, (chunks) => {
    const head = chunks[0].toString("latin1", 0, chunks[0].indexOf("\r\n\r\n") + 4);
    if (/transfer-encoding: chunked/i.test(head)) {
      const end = chunks.slice(-2).map((chunk) => chunk.subarray(-7).toString("latin1"));
      return end.join("").endsWith("\r\n0\r\n\r\n");
    }
    const size = head.length + Number(/content-length: (\d+)/i.exec(head)[1]);
    return chunks.reduce((sum, chunk) => sum + chunk.length, 0) >= size;
  });
}

export function call({ stdin, stdout }, name, args) {
  const request = {
    jsonrpc: "2.0",
    id: 1,
    method: "tools/call",
    params: { name, arguments: args },
  };
  return exchange(
    stdin,
    stdout,
    `${JSON.stringify(request)}\n`,
    (chunks) => chunks.at(-1).at(-1) === 10,
  );
}

/** Runs `work` on a child that lives until its stdin ends. */
export async function withChild(command, args, env, work, cwd) {
  const child = spawn(command, args, { env, cwd, stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(child, "exit");
  try {
    return await Promise.race([work(child), exited.then(() => assert.fail(`${command} ended`))]);
  } finally {
    child.stdin.end();
    await exited;
  }
}

export function peakMemory({ pid }) {
  if (!existsSync("/proc/self")) return "unknown";
  const kibibytes = /^VmHWM:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1];
  return `${(kibibytes / 1024).toFixed(1)} MiB`;
}
