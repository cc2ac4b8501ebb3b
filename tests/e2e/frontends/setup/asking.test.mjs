// When setup and uninstall show, ask or just act.
import assert from "node:assert/strict";
import { test } from "node:test";
import { waitFor } from "../../support/index.mjs";
import { FILES, openHome } from "./support.mjs";

const options = { skip: process.platform !== "linux" && "it needs util-linux's script" };

/** Runs a command on a terminal, and types each of `lines` at the next question. */
async function atKeyboard(home, words, ...lines) {
  const program = home.sandbox.start(["-qec", `exec '${home.program}' ${words}`, "/dev/null"], {
    binary: "script",
    env: { NO_COLOR: "1" },
  });
  for (const [index, line] of lines.entries()) {
    await waitFor("a question", () => program.stdout.split("[y/N]").length > index + 1);
    program.child.stdin.write(line);
  }
  const { code } = await program.exited();
  return { code, screen: program.stdout.replaceAll("\r", "") };
}

test("on a terminal the change is shown, and made only after a yes", options, async (t) => {
  const official = { command: "github-mcp-server", args: ["stdio"] };
  const home = await openHome(t, { [FILES.cursor.servers]: { mcpServers: { github: official } } });
  const before = home.snapshot();
  for (const refusal of ["\n", "\u0004", "\u0003"]) {
    const { code, screen } = await atKeyboard(home, "setup", "n\n", refusal);
    assert.match(screen, /take over the official.*\+ .*hubward-hook --host cursor.*Make these/s);
    assert.notEqual(code, 0);
    assert.deepEqual(home.snapshot(), before);
  }
  assert.equal((await atKeyboard(home, "setup", "y\n", "yes\n")).code, 0);
  assert.equal(home.server("cursor", "github").command, home.program);
  assert.match((await atKeyboard(home, "setup")).screen, /nothing to change/);

  assert.equal((await atKeyboard(home, "setup --host gemini")).code, 0);
  assert.notEqual((await atKeyboard(home, "uninstall", "n\n")).code, 0);
  assert.equal(home.server("gemini").command, home.program);
  assert.equal((await atKeyboard(home, "uninstall", "y\n")).code, 0);
  assert.deepEqual(home.snapshot(), before);
});

test("--dry-run, a missing terminal and an unknown host change nothing", async (t) => {
  const home = await openHome(t, { [FILES.codex.servers]: "" });
  const before = home.snapshot();
  const { stdout } = await home.setup("--host", "codex", "--dry-run");
  assert.match(stdout, /change .*config\.toml\n.*\+ \[mcp_servers\.hubward\]/s);

  const unasked = await home.sandbox.run(["setup"]);
  assert.deepEqual([unasked.code, unasked.stdout], [2, stdout]);
  assert.match(unasked.stderr, /--host NAME.*--yes/);
  const unknown = await home.sandbox.run(["setup", "--host", "codex", "--host", "claud"]);
  assert.equal(unknown.code, 2);
  assert.match(unknown.stderr, /"claud".*claude/s);
  assert.deepEqual(home.snapshot(), before);
});

test("--json names each file, and a dry run foretells the real one", async (t) => {
  const home = await openHome(t);
  const report = async (...args) => JSON.parse((await home.setup("--json", ...args)).stdout);
  const planned = await report("--host", "codex", "--dry-run");
  assert.equal(planned.applied, false);
  assert.deepEqual(await report("--host", "codex"), { ...planned, applied: true });

  const paths = ({ parts }) =>
    parts.flatMap(({ changes }) => changes.map(({ path }) => path)).sort();
  const made = Object.entries(home.snapshot())
    .filter(([name, content]) => !content.startsWith("4") && !name.endsWith("setup.json"))
    .map(([name]) => home.path(name));
  assert.deepEqual(paths(planned), made.sort());
  assert.deepEqual(paths(JSON.parse((await home.uninstall("--yes", "--json")).stdout)), made);
});
