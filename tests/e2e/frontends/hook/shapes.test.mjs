// The further shapes of input that each host sends.
import assert from "node:assert/strict";
import { test } from "node:test";
import { documentedEntry, FORCE_PUSH, HOSTS, openHook, patchOf, UNKNOWABLE } from "./support.mjs";

const FORCED = /deny-git-push-force/;
const PROTECTED = ".claude/settings.json";

test("claude: other tools that run commands or edit", async (t) => {
  const { host, denies, passes } = await openHook(t, "claude");
  await denies(host.tool("PowerShell", { command: FORCE_PUSH }), FORCED);
  await denies(host.tool("Monitor", { command: FORCE_PUSH }), FORCED);
  await passes(host.tool("Monitor", { ws: { url: "ws://feed.test" } }));
  await denies(host.tool("Edit", { file_path: PROTECTED }));
  await denies(host.tool("MultiEdit", { file_path: PROTECTED, edits: [] }));
  await denies(host.tool("NotebookEdit", { notebook_path: PROTECTED }));
  await passes(host.tool("Read", { file_path: PROTECTED }));
});

test("claude: no ask for a skill's command, or when Codex is the caller", async (t) => {
  const { host, answer, denies } = await openHook(t, "claude");
  const event = "PreSkillShellCommand";
  const given = await answer({ ...host.before(UNKNOWABLE), hook_event_name: event });
  const { hookEventName, permissionDecision } = given.hookSpecificOutput;
  assert.deepEqual([hookEventName, permissionDecision], [event, "deny"]);
  await denies(HOSTS.codex.before(UNKNOWABLE));
});

test("codex: every header of a patch, as a tool and as a command", async (t) => {
  const { host, denies, passes } = await openHook(t, "codex");
  for (const header of ["Add File", "Update File", "Delete File", "Move to"]) {
    const patch = patchOf("*** Update File: a.txt", ` *** ${header}: ${PROTECTED} \r`);
    await denies(host.tool("apply_patch", { command: patch }));
    await denies(host.before(`apply_patch <<'EOF'\n${patch}EOF`));
    await denies(host.before(`applypatch '${patch}'`));
    await passes(host.before(`cat >example.md <<'EOF'\nUse apply_patch:\n\nSo:\n${patch}EOF`));
  }
  const patch = patchOf("*** Add File: hooks.json", `+*** Add File: ${PROTECTED}`);
  await passes(host.tool("apply_patch", { command: patch }));
  await passes(host.before(`cd src && apply_patch <<'EOF'\n${patch}EOF`));
  await denies(host.before(`cd ".codex" && apply_patch <<'EOF'\n${patch}EOF`));
});

test("text typed into a running shell", async (t) => {
  const cases = [
    ["codex", "write_stdin", (text) => ({ session_id: 1, chars: `\x03${text}\r` })],
    ["copilot", "write_bash", (text) => ({ shellId: "0", input: `ls{enter}${text}{enter}` })],
    ["agent-zero", "input", (keyboard) => ({ keyboard, session: 0 })],
  ];
  for (const [name, tool, typing] of cases) {
    const { host, denies, passes } = await openHook(t, name);
    await denies(host.tool(tool, typing(FORCE_PUSH)), FORCED);
    await passes(host.tool(tool, typing("y")));
  }
});

test("the directory that a command runs in", async (t) => {
  const command = "echo >settings.json";
  const { gemini, cursor, claude } = HOSTS;
  const cases = [
    ["claude", (cwd) => ({ ...claude.before(command), cwd })],
    ["gemini", (dir_path) => gemini.tool("run_shell_command", { command, dir_path })],
    ["cursor", (working_directory) => cursor.tool("Shell", { command, working_directory })],
    ["cursor", (root) => ({ ...cursor.before(command), cwd: "", workspace_roots: [root, "/"] })],
  ];
  for (const [name, inFolder] of cases) {
    const { sandbox, denies, passes } = await openHook(t, name);
    await denies(inFolder(".claude"));
    await denies(inFolder(sandbox.path("home/.claude")));
    await passes(inFolder("src"));
  }
});

test("gemini: paths that it mends", async (t) => {
  const { sandbox, host, denies, passes } = await openHook(t, "gemini");
  await denies(host.edit("@.gemini/settings.json"));
  await denies(host.edit(".gemini/sett\0ings.json"));
  const replace = host.tool("replace", { file_path: "settings.json" });
  await passes(replace);
  sandbox.write("cwd/.gemini/settings.json", "{}");
  await denies(replace);
  sandbox.write("cwd/settings.json", "{}");
  await passes(replace);
});

test("a command that failed is no success", async (t) => {
  const cases = {
    claude: { hook_event_name: "PostToolUseFailure", error: "Exit code 1" },
    gemini: { tool_response: { llmContent: "Output: no\nExit Code: 1\n" } },
    copilot: { toolResult: { textResultForLlm: "no\n<shellId: 1 completed with exit code 10>" } },
  };
  for (const [name, failure] of Object.entries(cases)) {
    const { host, answer, addRules } = await openHook(t, name);
    const input = { ...host.after("git status"), ...failure };
    assert.equal(await answer(input), undefined);
    addRules("id: sorry, trigger: post_tool_failure, action: nudge, additional_context: SORRY");
    assert.match(JSON.stringify(await answer(input)), /"additionalContext":"SORRY"/);
  }
});

test("copilot: arguments in a string, Claude Code's shape, and its editors", async (t) => {
  const { host, denies, passes, blocks } = await openHook(t, "copilot");
  const patch = patchOf(`*** Delete File: ${PROTECTED}`);
  await denies(host.tool("bash", JSON.stringify({ command: FORCE_PUSH })), FORCED);
  await blocks(host.tool("bash", '{"command":'), /has no toolArgs\.command/);
  await denies(HOSTS.claude.before(FORCE_PUSH), FORCED);
  await denies(HOSTS.claude.tool("Write", { path: PROTECTED }));
  await denies(HOSTS.claude.tool("Edit", patch));
  await denies(host.tool("apply_patch", patch));
  await denies(host.tool("edit", { path: PROTECTED }));
  await denies(host.tool("str_replace_editor", { command: "insert", path: PROTECTED }));
  await passes(host.tool("str_replace_editor", { command: "view", path: PROTECTED }));
  await passes({ sessionId: "one", timestamp: 1, source: "new" });
});

test("cursor: its events, and a byte order mark", async (t) => {
  const { host, denies, passes } = await openHook(t, "cursor");
  await denies(host.tool("Shell", { command: FORCE_PUSH }), FORCED);
  await denies(host.tool("Delete", { file_path: ".cursor/hooks.json" }));
  await denies(`\uFEFF${JSON.stringify(host.before(FORCE_PUSH))}`, FORCED);
  await passes({
    hook_event_name: "beforeMCPExecution",
    tool_name: "Write",
    tool_input: "{}",
    command: "hubward console",
  });
});

test("agent-zero: runtimes and methods", async (t) => {
  const { host, denies, passes } = await openHook(t, "agent-zero");
  const running = (runtime) => host.tool("code_execution_tool", { runtime, code: FORCE_PUSH });
  await denies(running(" Terminal"), FORCED);
  await denies(running(undefined), FORCED);
  for (const runtime of ["python", "NodeJS", "output", "reset"]) await passes(running(runtime));
  await denies(host.tool("text_editor", { path: PROTECTED }));
  await passes(host.tool("text_editor:read", { path: PROTECTED }));
  for (const editor of ["text_editor", "text_editor_remote"]) {
    await passes(host.tool(editor, { action: " Read", path: PROTECTED }));
    await denies(host.tool(editor, { action: "patch", path: PROTECTED }));
    await denies(host.tool(`${editor}:read`, { action: "write", path: PROTECTED }));
  }
  await denies(host.tool("code_execution_remote", { runtime: "terminal", code: "git push -f" }));
  await passes(host.tool("code_execution_remote", { runtime: "output" }));
  await passes(documentedEntry("Agent Zero"));
});

test("no host's force push passes under another host's name", async (t) => {
  for (const name of Object.keys(HOSTS)) {
    const { run } = await openHook(t, name);
    for (const [sender, { before }] of Object.entries(HOSTS)) {
      const { code, stdout, stderr } = await run(before(FORCE_PUSH));
      const isStopped = code === 2 ? stderr !== "" : FORCED.test(stdout);
      assert.ok(isStopped, `${sender} as ${name}: ${stdout}`);
    }
  }
});

test("Cursor can use Claude Code's entry", async (t) => {
  const { passes, blocks } = await openHook(t, "claude");
  await passes(HOSTS.cursor.tool("Shell", { command: "ls" }));
  await blocks(HOSTS.cursor.tool("Shell", { command: FORCE_PUSH }), FORCED);
});
