// An agent's host, which goes by the name of its file. Each line of input is a program to run as
// its child, and each line of output what became of one.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

for await (const line of createInterface({ input: process.stdin })) {
  const { argv, stdin = "" } = JSON.parse(line);
  const child = spawn(argv[0], argv.slice(1));
  const output = { stdout: "", stderr: "" };
  for (const name of Object.keys(output)) child[name].on("data", (text) => (output[name] += text));
  child.stdin.on("error", () => {});
  child.stdin.write(stdin);
  // A server gives up on its calls once its input ends.
  if (stdin.includes("jsonrpc")) child.stdout.once("data", () => child.stdin.end());
  else child.stdin.end();
  const [code] = await once(child, "close");
  console.log(JSON.stringify({ code, ...output }));
}
