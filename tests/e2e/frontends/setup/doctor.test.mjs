// What doctor says of each host.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { EVERY_HOST, FILES, openHome } from "./support.mjs";

async function openSetUp(t, hosts = EVERY_HOST) {
  const home = await openHome(t);
  await home.sandbox.startGitHub();
  await home.setup(...hosts);
  /** The findings that are not well, as "subject, health: what → fix". */
  const ailments = async () =>
    JSON.parse((await home.sandbox.run(["doctor", "--json"])).stdout)
      .filter(({ subject, health }) => / (server|hook|helper)$/.test(subject) && health !== "ok")
      .map(({ subject, health, what, fix }) => `${subject}, ${health}: ${what} → ${fix}`);
  return { ...home, ailments };
}

function assertEachMatches(lines, patterns) {
  assert.equal(lines.length, patterns.length, lines.join("\n"));
  patterns.forEach((pattern, index) => assert.match(lines[index], pattern));
}

/** Writes what Codex does when the user trusts the hook. */
function trustCodexHook(home) {
  const [{ matcher, hooks }] = home.json(FILES.codex.hooks).hooks.PreToolUse;
  const handler = Object.fromEntries(Object.entries({ ...hooks[0], async: false }).sort());
  const identity = JSON.stringify({ event_name: "pre_tool_use", hooks: [handler], matcher });
  const hash = createHash("sha256").update(identity).digest("hex");
  const key = `${home.path(FILES.codex.hooks)}:pre_tool_use:0:0`;
  const state = `\n[hooks.state."${key}"]\ntrusted_hash = "sha256:${hash}"\n`;
  home.write(FILES.codex.servers, home.read(FILES.codex.servers) + state);
}

test("after setup each hook denies a mirror push, and Codex's has to be trusted", async (t) => {
  const home = await openSetUp(t);
  const withheld = /^Copilot CLI server, warning: .* keeps GITHUB_TOKEN .* → .*GH_TOKEN/;
  assertEachMatches(await home.ailments(), [/^Codex hook, fault: .*trust.* → .*\/hooks/, withheld]);

  trustCodexHook(home);
  const before = home.snapshot();
  assertEachMatches(await home.ailments(), [withheld]);
  const { code, stdout } = await home.sandbox.run(["doctor"]);
  assert.deepEqual([code, stdout.match(/it denies a mirror push/g).length], [0, 5]);
  assert.deepEqual(home.snapshot(), before);
  assert.doesNotMatch((await home.setup("--yes")).stderr, /trust/);
});

test("the faults for which doctor names setup are mended by it", async (t) => {
  const home = await openSetUp(t, ["--host", "claude", "--host", "cursor"]);
  const gone = home.sandbox.path("gone");
  home.rewrite(
    FILES.claude.servers,
    (file) => (file.mcpServers.hubward.command = `${gone}/hubward`),
  );
  home.rewrite(FILES.claude.hooks, ({ hooks }) => {
    hooks.PreToolUse[0].hooks[0].command = `${gone}/hubward-hook --host claude`;
    delete hooks.PostToolUse;
  });
  home.write(FILES.cursor.servers, "{}");
  home.write(FILES.cursor.hooks, "{}");
  home.write(".gitconfig", `${home.read(".gitconfig")}[credential]\nhelper = cache\n`);
  assertEachMatches(await home.ailments(), [
    /^Claude Code server, fault: there is no program .* → Run `hubward setup --host claude`/,
    /^Claude Code hook, fault: it ends with code 127.* → Run `hubward setup --host claude`/,
    /^Claude Code hook, warning: it has no entry for PostToolUse → Run/,
    /^Cursor server, fault: it is not registered → Run `hubward setup --host cursor`/,
    /^Cursor hook, fault: it is not registered → Run/,
    /^git helper, fault: .* to store: cache → Run `hubward setup`/,
  ]);
  await home.setup("--yes");
  assert.deepEqual(await home.ailments(), []);
});

test("a hook that is there but would not deny is a fault, with its fix", async (t) => {
  const home = await openSetUp(t, ["--host", "claude", "--host", "gemini", "--host", "cursor"]);
  home.rewrite(FILES.claude.hooks, (file) => (file.disableAllHooks = true));
  home.write(FILES.claude.hooks, `// Mine\n${home.read(FILES.claude.hooks)}`);
  home.rewrite(FILES.gemini.hooks, ({ hooks }) => (hooks.BeforeTool[0].matcher = "write_file"));
  home.rewrite(FILES.cursor.hooks, ({ hooks }) => {
    hooks.beforeShellExecution[0].command += " >/dev/null";
  });
  home.write(FILES.cursor.servers, "{");
  assertEachMatches(await home.ailments(), [
    /^Claude Code hook, fault: .* has comments.* → Take them out/,
    /^Claude Code hook, fault: disableAllHooks .* → Take it out of .*settings\.json/,
    /^Gemini CLI hook, fault: its matcher leaves out run_shell_command → Make it/,
    /^Cursor server, fault: .*mcp\.json: line 1: .* → Fix the file/,
    /^Cursor hook, fault: it does not deny `git push --mirror origin` → `hubward check/,
  ]);
});
