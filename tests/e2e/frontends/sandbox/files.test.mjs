import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { unwatchedToken, waitFor } from "../../support/index.mjs";
import { openProject } from "./world.mjs";

const CLAUDE = { flags: ["--agent", "claude"] };

test("caches last from one session to the next, and temporary files do not", async (t) => {
  const { succeeds, sandbox } = await openProject(t);
  await succeeds("echo kept > ~/.npm/a; touch /tmp/a ~/.a");
  assert.equal(await succeeds("cat ~/.npm/a; test ! -e /tmp/a -a ! -e ~/.a"), "kept\n");
  assert.deepEqual(readdirSync(sandbox.env.HOME), [".gitconfig"]);
  assert.deepEqual(readdirSync(sandbox.path("cache/hubward/sandbox/sessions")), []);
});

test("work that is saved in the sandbox's home folder is not lost", async (t) => {
  const { inside } = await openProject(t);
  const { stderr } = await inside("mkdir ~/notes; echo mine > ~/notes/today");
  const [, kept] = /wrote to ~\/notes is kept in (\S+);/.exec(stderr);
  assert.equal(readFileSync(`${kept}/today`, "utf8"), "mine\n");
});

test("--read, --write and --env add more, and --dry-run lists it", async (t) => {
  const { succeeds, fails, sandbox } = await openProject(t);
  const [data, out] = [sandbox.write("home/data/a", "data\n"), sandbox.write("home/out/a", "")];
  Object.assign(sandbox.env, { NPM_TOKEN: "made-up", DB_PASSWORD: "made-up", CFLAGS: "-O2" });
  const flags = ["--read", "~/data", "--write", "~/out", "--env", "NPM_TOKEN"];
  await succeeds(`(cat ${data}; echo "$NPM_TOKEN,$DB_PASSWORD,$CFLAGS") > ${out}`, { flags });
  assert.equal(readFileSync(out, "utf8"), "data\nmade-up,,-O2\n");
  assert.match(await fails(`touch ${data}`, { flags }), /Read-only file system/);
  const listing = await succeeds("touch started", { flags: [...flags, "--dry-run"] });
  assert.match(listing, /^Writable.*\n.*~\/out\nRead-only.*\n.*~\/data/);
  assert.match(listing, /^Withheld variables.*\n.*DB_PASSWORD/m);
  assert.ok(!readdirSync(sandbox.cwd).includes("started"));
});

test("--write shares a cache or a toolchain that the sandbox has by default", async (t) => {
  const { succeeds, sandbox } = await openProject(t);
  const files = [".npm", ".nvm"].map((name) => sandbox.write(`home/${name}/a`, ""));
  await succeeds("echo new | tee ~/.npm/a ~/.nvm/a", { flags: ["--write", "~/.npm,~/.nvm"] });
  for (const file of files) assert.equal(readFileSync(file, "utf8"), "new\n");
});

test("the whole home folder is refused", async (t) => {
  const { fails, sandbox } = await openProject(t);
  assert.match(
    await fails("true", { cwd: sandbox.env.HOME }),
    /would protect nothing.*project's folder/s,
  );
  for (const flag of ["--read", "--write"])
    assert.match(await fails("true", { flags: [flag, "~"] }), /would protect nothing/);
});

test("hubward's folders stay hidden within a folder that is shared", async (t) => {
  const { succeeds, sandbox } = await openProject(t);
  const env = { XDG_STATE_HOME: `${sandbox.cwd}/deep/state` };
  assert.equal(
    await succeeds("ls -A deep/state/hubward; ! mv deep other 2>/dev/null", { env }),
    "",
  );
});

test("the agent keeps its login, and a renewed one reaches the user's folder", async (t) => {
  const { session, sandbox } = await openProject(t);
  const token = unwatchedToken();
  const login = (access) => JSON.stringify({ access, mcp: token });
  const file = sandbox.write("home/.claude/.credentials.json", login("first"));
  sandbox.write(
    "home/.claude/settings.json",
    '{"env": {"ANTHROPIC_API_KEY": "made-up-key", "DB_PASSWORD": "made-up-word"}}',
  );
  const running = session(
    "cd ~/.claude; cat settings.json .credentials.json; sed -i s/first/second/ .credentials.json; pause",
    CLAUDE,
  );
  await waitFor("the renewed login", () => readFileSync(file, "utf8") === login("second"));
  running.resume();
  assert.match(
    await running.end(),
    /"made-up-key", "DB_PASSWORD": "hubward-hidden-\d+".*"first","mcp":"hubward-hidden-\d+"/,
  );
});

test("the agent's state lasts for the project, apart from the user's", async (t) => {
  const { succeeds, sandbox } = await openProject(t);
  const file = sandbox.write("home/.claude.json", '{"theme": "dark"}');
  await succeeds("sed -i s/dark/light/ ~/.claude.json", CLAUDE);
  assert.match(await succeeds("cat ~/.claude.json", CLAUDE), /light/);
  assert.match(readFileSync(file, "utf8"), /dark/);
});
