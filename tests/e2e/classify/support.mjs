import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

export const readData = (name) =>
  readFileSync(new URL(`../../data/${name}`, import.meta.url), "utf8");

export const passes = ({ decision }) => decision === "allow" || decision === "nudge";

/**
 * The guard's answers to `commands` in a clone of o/r on a side branch. `hubward check` has no
 * network, so the configured host can be the one that the commands name.
 */
export async function judgeInClone(sandbox, commands) {
  const clone = sandbox.localRepo({ "a.txt": "one\n" });
  clone.run(["remote", "add", "origin", "https://github.com/o/r.git"]);
  clone.run(["update-ref", "refs/remotes/origin/main", "HEAD"]);
  clone.run(["remote", "set-head", "origin", "main"]);
  clone.run(["switch", "-q", "-c", "side"]);
  const stdin = commands.map((command) => JSON.stringify({ command, cwd: clone.path })).join("\n");
  const { code, stdout, stderr } = await sandbox.run(["check", "--batch", "--gh-host=github.com"], {
    stdin,
  });
  assert.deepEqual([code, stderr], [0, ""]);
  return stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}
