// Only a first setup chooses the tier, and its entry leaves the choice of tools to the settings.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openHome } from "./support.mjs";

const SETTINGS = ".config/hubward/config.toml";
const tierOf = async ({ sandbox }) =>
  JSON.parse((await sandbox.run(["config", "core.tier", "--json"])).stdout);

test("a first setup chooses everyday, says so, and a flag changes that", async (t) => {
  const home = await openHome(t, { [SETTINGS]: "# Mine.\n[limits]\nwrites_per_hour = 9\n" });
  const before = home.snapshot();
  const { stdout, stderr } = await home.setup("--host", "claude");
  assert.match(stdout + stderr, /The tier is `everyday`.*--tier baseline/);
  assert.equal(await tierOf(home), "everyday");
  await home.setup("--host", "claude", "--tier", "baseline");
  assert.equal(await tierOf(home), "baseline");
  assert.ok(!home.server("claude").args.join().includes("tier"));
  await home.uninstall("--yes");
  assert.deepEqual(home.snapshot(), before);
});

for (const [name, files, flags, tier] of [
  ["has a log", { ".local/state/hubward/audit.jsonl": "" }, [], "baseline"],
  ["has chosen a tier", { [SETTINGS]: 'tier = "strict"\n' }, [], "strict"],
  [
    "comes from Buckler",
    { ".config/buckler/rules.d/mine.yaml": "rules: []\n" },
    ["--carry-over"],
    "baseline",
  ],
]) {
  test(`a user who ${name} keeps the tier`, async (t) => {
    const home = await openHome(t, files);
    await home.setup("--host", "claude", ...flags);
    await home.setup("--host", "codex");
    assert.equal(await tierOf(home), tier);
  });
}

test("toolsets that are set after setup apply, also with the first release's entry", async (t) => {
  const home = await openHome(t);
  await home.setup("--host", "claude");
  const names = async () => {
    const session = await home.sandbox.connect({ args: home.server("claude").args.slice(1) });
    return (await session.client.listTools()).tools.map(({ name }) => name);
  };
  assert.ok((await names()).includes("git_commit"));
  await home.sandbox.run(["config", "tools.toolsets", "gists"]);
  assert.ok((await names()).every((name) => name.includes("gist")));

  home.rewrite(
    ".claude.json",
    (file) => (file.mcpServers.hubward.args = ["stdio", "--toolsets", "default,workspace"]),
  );
  assert.match((await home.sandbox.run(["doctor"])).stdout, /chooses its own tools/);
  await home.setup("--host", "claude");
  assert.ok((await names()).every((name) => name.includes("gist")));
});
