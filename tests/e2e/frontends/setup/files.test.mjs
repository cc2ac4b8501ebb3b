// Setup and uninstall in files that people and hosts have written.
import assert from "node:assert/strict";
import { chmodSync, existsSync, linkSync, mkdirSync, readlinkSync } from "node:fs";
import { statSync, symlinkSync } from "node:fs";
import { test } from "node:test";
import { hookInput } from "../../enforce/approvals/support.mjs";
import { FORCE_PUSH } from "../hook/support.mjs";
import { findLeaks, hookBinary, unwatchedToken } from "../../support/index.mjs";
import { EVERY_HOST, FILES, openHome, RECORD } from "./support.mjs";

const SKILL = ".claude/skills/github-search/SKILL.md";
const OTHER_HOOK = { type: "command", command: "lint" };

const livedIn = (token) => ({
  ".claude.json": `{"numStartups":1.50,"mcpServers":{"other":{"env":{"KEY":"${token}"}}}}`,
  ".claude/settings.json": { hooks: { PreToolUse: [{ matcher: "Bash", hooks: [OTHER_HOOK] }] } },
  ".codex/config.toml": `# Mine\r\nmodel = 'o3' # fast\r\n\r\n[mcp_servers.other]\r\nkey = "${token}"`,
  ".gemini/settings.json": '\uFEFF{\r\n\t// Mine\r\n\t"theme": "dark" /* é */\r\n}\r\n',
  ".copilot/mcp-config.json": "",
  "dotfiles/mcp.json": '{\n    "mcpServers": {\n    }\n}\n',
  ".gitconfig": "; Mine\n[user]\n  name = Some One",
  [SKILL]: "My own way to search.\n",
});

async function openLivedIn(t) {
  const token = unwatchedToken();
  const home = await openHome(t, livedIn(token));
  mkdirSync(home.path(".cursor"));
  symlinkSync("../dotfiles/mcp.json", home.path(FILES.cursor.servers));
  symlinkSync("../dotfiles/hooks.json", home.path(FILES.cursor.hooks));
  chmodSync(home.path(".claude.json"), 0o600);
  chmodSync(home.path(".gitconfig"), 0o640);
  return { ...home, token };
}

function isSubsequence(part, whole) {
  let at = 0;
  return [...part].every((character) => (at = whole.indexOf(character, at) + 1) > 0);
}

test("setup only adds, a second run changes nothing, and uninstall restores each byte", async (t) => {
  const home = await openLivedIn(t);
  const before = home.snapshot();
  await home.setup("--dry-run");
  assert.match((await home.setup("--yes")).stderr, /skills of your own stay: github-search/);

  const after = home.snapshot();
  for (const [name, was] of Object.entries(before)) {
    assert.equal(after[name].split(" ")[0], was.split(" ")[0], `the mode of ${name}`);
    assert.ok(isSubsequence(was, after[name]), name);
  }
  assert.equal(after[SKILL], before[SKILL]);
  for (const host of ["codex", "gemini"]) {
    assert.doesNotMatch(home.read(FILES[host].servers), /[^\r]\n/);
  }
  assert.match(
    home.read(FILES.gemini.servers),
    /^\uFEFF.*"dark", \/\* é \*\/\r\n\t"hooks": \{\r\n\t\t"/s,
  );
  assert.match(home.read("dotfiles/mcp.json"), /^ {8}"hubward": \{\n {12}"command"/m);
  assert.match(home.read("dotfiles/hooks.json"), /hubward-hook/);
  assert.equal(readlinkSync(home.path(FILES.cursor.servers)), "../dotfiles/mcp.json");
  assert.deepEqual(
    findLeaks(home.sandbox.folder, home.token)
      .map(({ path }) => path)
      .sort(),
    [FILES.claude.servers, FILES.codex.servers].map(home.path),
  );

  const inodes = () => Object.keys(after).map((name) => statSync(home.path(name)).ino);
  const first = inodes();
  assert.match((await home.setup("--yes")).stderr, /nothing to change/);
  assert.match((await home.uninstall("--dry-run")).stdout, /restore .*\.gitconfig/);
  assert.deepEqual([home.snapshot(), inodes()], [after, first]);

  await home.uninstall("--yes");
  assert.deepEqual(home.snapshot(), before);
  assert.match((await home.uninstall("--yes")).stderr, /nothing to change/);
});

test("setup widens the after-call matcher of the first release, and leaves the user's own", async (t) => {
  const home = await openLivedIn(t);
  await home.setup("--yes");
  const [{ matcher }] = home.json(FILES.claude.hooks).hooks.PostToolUse;
  home.rewrite(FILES.claude.hooks, ({ hooks }) => {
    hooks.PostToolUse[0].matcher = "Bash";
    hooks.PostToolUseFailure[0].matcher = "Bash|Edit";
  });
  await home.setup("--yes");
  const { PostToolUse, PostToolUseFailure } = home.json(FILES.claude.hooks).hooks;
  assert.deepEqual([PostToolUse[0].matcher, PostToolUseFailure[0].matcher], [matcher, "Bash|Edit"]);
  assert.match(matcher, /Write/);
});

test("later edits survive uninstall", async (t) => {
  const home = await openLivedIn(t);
  await home.setup("--yes");
  const append = (name, text) => home.write(name, home.read(name) + text);
  const { hooks: before } = JSON.parse(JSON.stringify(livedIn("")[FILES.claude.hooks]));
  const added = { matcher: "Read", hooks: [OTHER_HOOK] };
  home.rewrite(FILES.claude.hooks, ({ hooks }) => {
    hooks.PreToolUse[1].hooks[0].timeout = 30;
    hooks.PreToolUse.unshift(added);
    hooks.PostToolUse[0].hooks.push(OTHER_HOOK);
  });
  home.rewrite(FILES.claude.servers, (file) => (file.numStartups = 2));
  home.rewrite(FILES.codex.hooks, (file) => (file.hooks.Stop = []));
  append(FILES.codex.servers, '\r\n[projects."/a"]\r\ntrust_level = "trusted"\r\n');
  append(FILES.gemini.servers, "// The end\r\n");
  append(".gitconfig", "[pull]\n\trebase = true\n");
  append(".cursor/skills/github-search/SKILL.md", "Also this.\n");

  const { stderr } = await home.uninstall("--yes");
  assert.match(stderr, /github-search\/SKILL\.md was changed since, and stays/);
  const was = livedIn(home.token);
  assert.deepEqual(home.json(FILES.claude.hooks).hooks, {
    PreToolUse: [added, ...before.PreToolUse],
    PostToolUse: [
      { matcher: "Bash|PowerShell|Write|Edit|MultiEdit|NotebookEdit", hooks: [OTHER_HOOK] },
    ],
  });
  assert.deepEqual(home.json(".claude.json"), {
    ...JSON.parse(was[".claude.json"]),
    numStartups: 2,
  });
  assert.deepEqual(home.json(FILES.codex.hooks), { hooks: { Stop: [] } });
  assert.equal(
    home.read(FILES.codex.servers),
    `${was[FILES.codex.servers]}\r\n\r\n[projects."/a"]\r\ntrust_level = "trusted"\r\n`,
  );
  assert.equal(home.read(FILES.gemini.servers), `${was[FILES.gemini.servers]}// The end\r\n`);
  assert.equal(home.read(".gitconfig"), `${was[".gitconfig"]}\n[pull]\n\trebase = true\n`);
  assert.match(home.read(".cursor/skills/github-search/SKILL.md"), /Also this\.\n$/);
});

test("a host whose file cannot be edited is left whole, and the others are served", async (t) => {
  const home = await openHome(t, {
    [FILES.claude.servers]: '{\n"a": 1\n"b": 2}',
    [FILES.codex.servers]: "model = \n",
    [FILES.gemini.servers]: '{"hooks": []}',
    [FILES.copilot.servers]: "{}",
  });
  chmodSync(home.path(FILES.copilot.servers), 0o444);
  linkSync(home.write("dotfiles/git", "# Mine\n"), home.path(".gitconfig"));
  const before = home.snapshot();
  const { code, stdout } = await home.sandbox.run(["setup", ...EVERY_HOST, "--json"]);
  assert.equal(code, 1);
  const errors = Object.fromEntries(JSON.parse(stdout).parts.map((p) => [p.part, p.error]));
  assert.match(errors.claude, /\.claude\.json: line 3: a comma/);
  assert.match(errors.codex, /config\.toml: .*line 1/);
  assert.match(errors.gemini, /settings\.json: hooks has to be an object/);
  assert.match(errors.copilot, /is read-only/);
  assert.match(errors.git, /has hard links/);
  assert.equal(home.server("cursor").command, home.program);
  const others = Object.entries(home.snapshot()).filter(
    ([name]) => !/^\.(config|cursor|local)/.test(name),
  );
  assert.deepEqual(Object.fromEntries(others), before);
});

test("uninstall keeps the record of a broken file until that is mended", async (t) => {
  const home = await openHome(t);
  await home.setup("--host", "cursor", "--host", "gemini");
  const sound = home.read(FILES.gemini.servers);
  home.write(FILES.gemini.servers, `${sound}}`);
  const { code, stderr } = await home.sandbox.run(["uninstall", "--yes", "--purge"]);
  assert.equal(code, 1);
  assert.match(stderr, /Gemini CLI: .*settings\.json: line/);
  assert.ok(!existsSync(home.path(".cursor")));
  home.write(FILES.gemini.servers, `${sound}\n`);
  await home.uninstall("--yes");
  assert.deepEqual(home.snapshot(), {});
});

test("runs at the same time lose nothing of the record", async (t) => {
  const home = await openHome(t);
  await Promise.all(Object.keys(FILES).map((host) => home.setup("--host", host)));
  assert.match((await home.setup(...EVERY_HOST)).stderr, /nothing to change/);
  await home.uninstall("--yes");
  assert.deepEqual(home.snapshot(), {});
});

test("what the hosts share goes with the last of them", async (t) => {
  const home = await openHome(t);
  await home.setup("--host", "cursor", "--host", "codex");
  await home.uninstall("--host", "codex");
  assert.ok(!existsSync(home.path(".codex")));
  assert.equal(home.server("cursor").command, home.program);
  assert.match(home.read(".gitconfig"), /git-credential/);
  await home.uninstall("--host", "cursor");
  assert.deepEqual(home.snapshot(), {});
});

test("entries that were there before setup are neither doubled nor taken out", async (t) => {
  const home = await openHome(t);
  await home.setup("--host", "copilot");
  home.write(RECORD, { version: 1, entries: [], folders: [] });
  assert.match((await home.setup("--host", "copilot")).stderr, /nothing to change/);
  await home.uninstall("--yes");
  assert.equal(home.server("copilot").command, home.program);
});

test("the audit log stays, unless --purge", async (t) => {
  const home = await openHome(t);
  await home.setup("--host", "claude");
  const stdin = hookInput("claude", FORCE_PUSH, home.sandbox.cwd);
  await home.sandbox.run(["--host", "claude"], { binary: hookBinary(), stdin });
  assert.match((await home.uninstall("--yes")).stderr, /audit log and any checkpoints stay/);
  assert.match(home.read(".local/state/hubward/audit.jsonl"), /push --force/);
  assert.equal((await home.sandbox.run(["uninstall", "--purge", "--host", "claude"])).code, 2);
  await home.uninstall("--yes", "--purge");
  assert.deepEqual(home.snapshot(), {});
});

test("a damaged or later record stops both commands", async (t) => {
  const home = await openHome(t);
  const records = { '{"version": 2}': /a later hubward/, "[": /is damaged.*Delete it/s };
  for (const [text, message] of Object.entries(records)) {
    home.write(RECORD, text);
    const before = home.snapshot();
    for (const command of ["setup", "uninstall"]) {
      const { code, stderr } = await home.sandbox.run([command, "--host", "codex"]);
      assert.match(stderr, message);
      assert.notEqual(code, 0);
    }
    assert.deepEqual(home.snapshot(), before);
  }
});
