import assert from "node:assert/strict";
import { test } from "node:test";
import { hookBinary, openSandbox } from "../../support/index.mjs";

/** The page as man shows it, which has to be without a warning. */
async function shown(sandbox, name) {
  const file = sandbox.write(name, (await sandbox.run(["reference", name])).stdout);
  const args = ["--warnings=w", "--local-file", file];
  const { code, stdout, stderr } = await sandbox.run(args, { binary: "man" });
  assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
  return stdout;
}

const flagsIn = (help) => help.match(/(?<=^ +(-\w, ?)?)--[a-z-]+/gm);

test("hubward.1 has each command, flag and variable of the help", async (t) => {
  const sandbox = await openSandbox(t);
  const page = await shown(sandbox, "hubward.1");
  const help = async (...words) => (await sandbox.run(["help", ...words])).stdout;
  const overview = await help();
  const settings = page.split(/^SETTINGS$/m)[1];
  const sections = page.split(/^ {3}hubward /m);
  for (const command of overview.match(/(?<=^ {2})[a-z-]+/gm)) {
    const section = sections.find((text) => text.split(/\s/)[0] === command);
    assert.ok(section, command);
    const text = await help(command);
    assert.match(text, RegExp(`^Example:\\n  .*hubward ${command}`, "m"));
    const variables = text.match(/(?<=\[)[A-Z]+_[A-Z_]+(?=\])/g) ?? [];
    for (const name of [...(flagsIn(text) ?? []), ...variables]) {
      assert.ok((section + settings).includes(name), `${command} ${name}`);
    }
  }
  assert.match(page, /hubward call TOOL \[ARGUMENT\.\.\.\]\n/);
});

test("hubward-hook.1 has each flag and host of the help", async (t) => {
  const sandbox = await openSandbox(t);
  const page = await shown(sandbox, "hubward-hook.1");
  const { stdout: help } = await sandbox.run(["--help"], { binary: hookBinary() });
  const hosts = /--host (\S+)/.exec(help)[1].split("|");
  for (const name of [...flagsIn(help), ...hosts]) assert.ok(page.includes(name), name);
});
