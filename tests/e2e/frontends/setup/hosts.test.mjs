// What setup gives each host, and that it works as it is written.
import assert from "node:assert/strict";
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { hookInput, readHook } from "../../enforce/approvals/support.mjs";
import { CHECKOUT, findLeaks, hookBinary, unwatchedToken } from "../../support/index.mjs";
import { EVERY_HOST, FILES, openHome, SECRETS } from "./support.mjs";

const ARGS = ["stdio", "--default-toolsets=default,actions,checkout,workspace", "--compact"];
const MIRROR_PUSH = "git push --mirror origin";
const WRAPPER = ".local/share/hubward/bin/gh";

/** The handler that a host runs before a shell command. */
function guardOf(home, host) {
  const [first] = Object.values(home.json(FILES[host].hooks).hooks)[0];
  return first.hooks?.[0] ?? first;
}

async function verdictOf(home, host, command) {
  const guard = guardOf(home, host);
  const stdin = hookInput(host, command, home.sandbox.cwd);
  return readHook(await home.sh(guard.command ?? guard.bash, { stdin })).decision;
}

test("each host gets the server, the hook of docs/hooks.md and the skills", async (t) => {
  const home = await openHome(t);
  const { stderr } = await home.setup(...EVERY_HOST);
  assert.match(stderr, /Codex: .*until you trust it.*\/hooks/s);

  const manual = readFileSync(join(CHECKOUT, "docs/hooks.md"), "utf8");
  const skills = readdirSync(join(CHECKOUT, "skills"));
  for (const [host, files] of Object.entries(FILES)) {
    const block = manual.split(`\`~/${files.hooks}\``)[1].split(/```(?:json)?/)[1];
    const documented = JSON.parse(block.replaceAll("/usr/local/bin/hubward-hook", hookBinary()));
    const { hooks, version } = home.json(files.hooks);
    delete hooks.SessionStart;
    assert.deepEqual({ hooks, version }, { version: undefined, ...documented }, host);
    assert.equal(await verdictOf(home, host, MIRROR_PUSH), "deny", host);

    for (const name of skills) {
      const source = readFileSync(join(CHECKOUT, "skills", name, "SKILL.md"), "utf8");
      assert.equal(home.read(`.${host}/skills/${name}/SKILL.md`), source);
    }
    if (host === "codex") continue;
    const { command, args } = home.server(host);
    assert.deepEqual({ command, args }, { command: home.program, args: ARGS }, host);
  }
  const table = `[mcp_servers.hubward]\ncommand = "${home.program}"\nargs = ["${ARGS.join('", "')}"]\n`;
  assert.ok(home.read(FILES.codex.servers).startsWith(table));

  const session = await home.sandbox.connect({ args: home.server("claude").args.slice(1) });
  const names = (await session.client.listTools()).tools.map(({ name }) => name);
  assert.ok(names.includes("issue_read") && names.includes("git_commit"), names.join());
});

test("a host is found by its folder or its program, and its variable moves it", async (t) => {
  const home = await openHome(t);
  const none = await home.sandbox.run(["setup", "--yes"]);
  assert.match(none.stderr, /no agent was found.*--host/s);
  assert.notEqual(none.code, 0);
  assert.deepEqual(home.snapshot(), {});

  home.write(".cursor/argv.json", "{}");
  chmodSync(home.sandbox.write("bin/claude", "#!/bin/sh\n"), 0o755);
  home.write("elsewhere/history.jsonl", "");
  home.sandbox.env.CODEX_HOME = home.path("elsewhere");
  await home.setup("--yes");
  const expected = ".claude .claude.json .config .cursor .gitconfig .local elsewhere";
  assert.equal(readdirSync(home.path("")).sort().join(" "), expected);
  assert.match(home.read("elsewhere/config.toml"), /^\[mcp_servers\.hubward\]/);
});

test("tokens in variables are passed by name, in each host's way", async (t) => {
  const home = await openHome(t);
  const { sandbox } = home;
  sandbox.env.HUBWARD_WRITE_TOKEN = sandbox.watchedToken();
  const { stderr } = await home.setup(...EVERY_HOST);
  assert.equal(home.server("claude").env.GITHUB_TOKEN, "${GITHUB_TOKEN:-}");
  for (const name of ["GITHUB_TOKEN", "HUBWARD_WRITE_TOKEN"]) {
    assert.equal(home.server("gemini").env[name], `\${${name}}`);
    assert.equal(home.server("cursor").env[name], `\${env:${name}}`);
    assert.match(home.read(FILES.codex.servers), new RegExp(`^env_vars = .*"${name}"`, "m"));
    assert.deepEqual(findLeaks(sandbox.folder, sandbox.env[name]), []);
  }
  assert.equal(home.server("copilot").env, undefined);
  assert.match(stderr, /Copilot CLI keeps GITHUB_TOKEN from its servers.*GH_TOKEN/s);
});

test("a stored credential is preferred, also when it comes later", async (t) => {
  const home = await openHome(t);
  const bare = await home.sandbox.run(["setup", ...EVERY_HOST], {
    env: { GITHUB_TOKEN: undefined },
  });
  assert.match(bare.stderr, /no credential yet/);
  assert.equal(Object.keys(home.server("gemini").env).length, 3);

  const token = unwatchedToken();
  const file = home.write(SECRETS, `GITHUB_TOKEN=${token}\n`);
  const { stderr } = await home.setup(...EVERY_HOST);
  assert.match(stderr, /agent's shell inherits GITHUB_TOKEN.*secrets\.env/s);
  for (const { servers } of Object.values(FILES)) assert.doesNotMatch(home.read(servers), /_TOKEN/);
  assert.deepEqual(findLeaks(home.sandbox.folder, token), [{ path: file, form: "plain" }]);
});

test("flags go to the server and replace their like, but a secret is refused", async (t) => {
  const home = await openHome(t);
  await home.setup("--host", "cursor", "--read-only");
  assert.deepEqual(home.server("cursor").args, [...ARGS, "--read-only=true"]);
  await home.setup("--host", "cursor", "--read-only=false", "--toolsets", "issues");
  assert.deepEqual(home.server("cursor").args, [...ARGS, "--read-only=false", "--toolsets=issues"]);

  const before = home.snapshot();
  const secret = ["--oauth-client-id", "app", "--oauth-client-secret", "made-up"];
  const { code, stderr } = await home.sandbox.run(["setup", "--host", "cursor", ...secret]);
  assert.equal(code, 2);
  assert.match(stderr, /GITHUB_OAUTH_CLIENT_SECRET/);
  assert.deepEqual(home.snapshot(), before);
});

test("a path in a flag still holds where the host starts the server", async (t) => {
  const home = await openHome(t);
  const app = ["--app-id=1", "--app-installation-id=2"];
  await home.setup("--host", "cursor", ...app, "--app-private-key-path", "app.pem");
  const key = `--app-private-key-path=${join(home.sandbox.cwd, "app.pem")}`;
  assert.deepEqual(home.server("cursor").args, [...ARGS, ...app, key]);
  await home.setup("--host", "cursor", "--repo", ".");
  assert.ok(home.server("cursor").args.includes(`--repo=${home.sandbox.cwd}`));
});

test("Claude Code's and Codex's shells find the wrapper as gh", async (t) => {
  const home = await openHome(t);
  await home.setup("--host", "claude", "--host", "codex");
  const [{ hooks }] = home.json(FILES.claude.hooks).hooks.SessionStart;
  const env = { CLAUDE_ENV_FILE: home.sandbox.path("session.sh") };
  const claude = await home.sh(`${hooks[0].command}; . "$CLAUDE_ENV_FILE"; type -p gh`, { env });
  const [, BASH_ENV] = /^BASH_ENV = "(.*)"$/m.exec(home.read(FILES.codex.servers));
  const codex = await home.sh("bash -c 'type -p gh' </dev/null", { env: { BASH_ENV } });
  assert.deepEqual([claude.stdout, codex.stdout], Array(2).fill(`${home.path(WRAPPER)}\n`));
  assert.equal((await home.sh("type -p gh")).stdout, "");
  assert.equal((await home.sh(`[ ${home.path(WRAPPER)} -ef ${home.program} ]`)).code, 0);
});

test("git gets the token through one line, and its other helpers do not store it", async (t) => {
  const home = await openHome(t);
  const { sandbox } = home;
  const origin = sandbox.env.GITHUB_HOST;
  const header = `[credential "${origin}"]\n`;
  const line = `\thelper = !${home.program} git-credential --gh-host ${origin}\n`;
  await home.setup("--host", "cursor");
  assert.equal(home.read(".gitconfig"), header + line);

  const storing = "[credential]\n\thelper = store\n";
  home.write(".gitconfig", header + line + storing);
  assert.match((await home.setup("--host", "cursor")).stderr, /other helpers \(store\)/);
  assert.equal(home.read(".gitconfig"), `${storing}\n${header}\thelper =\n${line}`);
  const use = `a=$(git credential fill) && [[ $a == *"password=$GITHUB_TOKEN"* ]] &&
    git credential approve <<<"$a"`;
  assert.equal((await home.sh(use, { stdin: `url=${origin}/a/b\n\n` })).code, 0);
  assert.ok(!existsSync(home.path(".git-credentials")));

  await home.uninstall("--yes");
  assert.equal(home.read(".gitconfig").trim(), storing.trim());
});

test("the person's helpers stay on while hubward's would have no token", async (t) => {
  const home = await openHome(t, { ".gitconfig": "[credential]\n\thelper = store\n" });
  delete home.sandbox.env.GITHUB_TOKEN;
  await home.setup("--host", "cursor", "--token-command", "pass github");
  assert.match(home.read(".gitconfig"), /helper = !.* git-credential/);
  assert.doesNotMatch(home.read(".gitconfig"), /helper =$/m);
});

test("a program in an awkward folder works, and is followed when it moves", async (t) => {
  const home = await openHome(t);
  const folder = home.sandbox.path("it's #1");
  cpSync(home.program, join(folder, "hubward"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  const fromThere = () =>
    home.sandbox.run(["setup", ...EVERY_HOST], { binary: `${folder}/hubward` });
  assert.match((await fromThere()).stderr, /there is no .*hubward-hook/);
  assert.deepEqual(home.snapshot(), {});

  cpSync(hookBinary(), join(folder, "hubward-hook"));
  assert.equal((await fromThere()).code, 0);
  assert.equal(await verdictOf(home, "copilot", MIRROR_PUSH), "deny");
  const stdin = `url=${home.sandbox.env.GITHUB_HOST}\n\n`;
  assert.equal((await home.sh("git credential fill >/dev/null", { stdin })).code, 0);
  assert.match((await fromThere()).stderr, /nothing to change/);

  rmSync(folder, { recursive: true });
  await home.setup(...EVERY_HOST);
  const stale = Object.entries(home.snapshot()).filter(([, content]) => content.includes("s #1"));
  assert.deepEqual(
    stale.map(([name]) => name),
    [".local/state/hubward/setup.json"],
  );
  await home.uninstall("--yes", "--purge");
  assert.deepEqual(home.snapshot(), {});
});
