import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { test } from "node:test";
import { openSandbox } from "../../support/index.mjs";

test("a file that others can write is refused until the given command is run", async (t) => {
  const sandbox = await openSandbox(t);
  sandbox.env.XDG_CONFIG_HOME = sandbox.path("the user's files");
  const cases = [
    ["config.toml", "", "stdio"],
    ["github-mcp-server-config.json", "{}", "stdio"],
    ["rules.d/mine.yaml", "rules: []", "validate"],
  ];
  for (const [name, text, command] of cases) {
    const file = sandbox.write(`the user's files/hubward/${name}`, text);
    chmodSync(file, 0o664);
    const { code, stderr } = await sandbox.run([command]);
    assert.notEqual(code, 0);
    assert.ok(stderr.includes(`${file} is refused: it can be written by its group`), stderr);
    execSync(/`(chmod go-w .*)`/.exec(stderr)[1]);
    assert.equal((await sandbox.run([command])).code, 0);
  }
});

test("the guard goes on without a refused file", async (t) => {
  const sandbox = await openSandbox(t);
  const file = sandbox.write("config/hubward/config.toml", 'rules.deny-git-commit = "off"');
  assert.equal((await sandbox.run(["check", "git commit"])).code, 0);
  chmodSync(file, 0o666);
  const { code, stderr } = await sandbox.run(["check", "git commit"]);
  assert.equal(code, 1);
  assert.match(stderr, /config\.toml is refused/);
  assert.equal((await sandbox.run(["check", "ls"])).code, 0);
});

test("a slip in a flag or variable stops the server", async (t) => {
  const sandbox = await openSandbox(t);
  const cases = [
    [["--allow-repos", ""], {}, /--allow-repos is empty/],
    [["--allow-repos=,"], {}, /--allow-repos is empty/],
    [[], { HUBWARD_ALLOW_REPOS: "" }, /HUBWARD_ALLOW_REPOS is empty/],
    [["--deny-repos", "a/b c/d"], {}, /--deny-repos: "a\/b c\/d" names no repository/],
    [[], { HUBWARD_DENY_REPO: "a/b" }, /Did you mean HUBWARD_DENY_REPOS\?/],
  ];
  for (const [args, env, message] of cases) {
    const { code, stdout, stderr } = await sandbox.run(["stdio", ...args], { env });
    assert.deepEqual([code, stdout], [2, ""]);
    assert.match(stderr, message);
  }
});

test("a near miss of ifc_labels gets a warning", async (t) => {
  const sandbox = await openSandbox(t);
  const warning = async (name) => (await sandbox.run(["tools", "--features", name])).stderr;
  assert.equal(await warning("ifc_labels"), "");
  for (const name of ["ifc-labels", "IFC_LABELS", "ifc_label"]) {
    assert.match(await warning(name), /Did you mean ifc_labels\?/);
  }
});
