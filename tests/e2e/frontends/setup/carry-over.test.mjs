// Coming from the official server, or from Buckler.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { findLeaks, unwatchedToken } from "../../support/index.mjs";
import { FILES, openHome } from "./support.mjs";

const IMAGE = "ghcr.io/github/github-mcp-server";
const PAT = "GITHUB_PERSONAL_ACCESS_TOKEN";
const docker = (...words) => ({ command: "docker", args: ["run", "-i", "--rm", ...words] });
const servers = (mcpServers) => ({ mcpServers });

test("the official binary and container are offered, taken over in place, and given back", async (t) => {
  const token = unwatchedToken();
  const env = { [PAT]: token };
  const binary = { command: "/opt/github-mcp-server", args: ["stdio", "--toolsets=issues"], env };
  const home = await openHome(t, {
    [FILES.claude.servers]: servers({ github: binary }),
    [FILES.claude.hooks]: {},
    [FILES.gemini.servers]: servers({
      github: { ...docker("-e", PAT, "-e", "GITHUB_READ_ONLY=1", `${IMAGE}:v1`), env },
    }),
    [FILES.codex.servers]: `[mcp_servers.github] # Mine
command = "docker"
args = [
  "run", "-i", "--rm", "-e", "${PAT}",
  "${IMAGE}",
]
`,
  });
  const before = home.snapshot();
  const { stderr } = await home.setup("--yes");
  assert.equal(stderr.match(/--carry-over would take over the official/g).length, 3);
  assert.deepEqual(home.server("claude", "github"), binary);

  await home.setup("--yes", "--carry-over");
  const command = home.program;
  assert.deepEqual(home.json(FILES.claude.servers), servers({ github: { ...binary, command } }));
  assert.deepEqual(home.json(FILES.gemini.servers).mcpServers, {
    github: {
      command,
      args: ["stdio", "--default-toolsets=default,actions,checkout,workspace"],
      env: { ...env, GITHUB_READ_ONLY: "1" },
    },
  });
  const codex = home.read(FILES.codex.servers);
  assert.ok(
    codex.startsWith(`[mcp_servers.github] # Mine\ncommand = "${command}"\nargs = ["stdio"`),
  );
  assert.match(codex, new RegExp(`^env_vars = \\["${PAT}"`, "m"));
  assert.doesNotMatch(codex, /mcp_servers\.hubward/);
  assert.deepEqual(
    findLeaks(home.sandbox.folder, token)
      .map(({ path }) => path)
      .sort(),
    [FILES.claude.servers, FILES.gemini.servers].map(home.path),
  );
  assert.match((await home.setup("--yes", "--carry-over")).stderr, /nothing to change/);

  home.rewrite(FILES.gemini.servers, (file) => (file.theme = "dark"));
  await home.uninstall("--yes");
  home.rewrite(FILES.gemini.servers, (file) => {
    assert.equal(file.theme, "dark");
    delete file.theme;
  });
  assert.deepEqual(home.snapshot(), before);
});

test("uninstall tells of a container's entry that it cannot give back", async (t) => {
  const home = await openHome(t, { [FILES.cursor.servers]: servers({ github: docker(IMAGE) }) });
  await home.setup("--yes", "--carry-over");
  home.rewrite(FILES.cursor.servers, (file) => file.mcpServers.github.args.push("--read-only"));
  assert.match((await home.uninstall("--yes")).stderr, /mcp\.json still runs hubward/);
  assert.equal(home.server("cursor", "github").command, home.program);
});

test("an entry that cannot be taken over stays, with the reason", async (t) => {
  const token = unwatchedToken();
  const entries = {
    inline: docker("-e", `${PAT}=${token}`, IMAGE),
    mounted: docker("-v", "/a:/b", IMAGE),
    remote: { url: "https://api.githubcopilot.com/mcp/" },
  };
  const home = await openHome(t, { [FILES.cursor.servers]: servers(entries) });
  const { stderr } = await home.setup("--yes", "--carry-over");
  assert.match(
    stderr,
    /inline .* hold a secret.*mounted .* cannot translate.*remote .* at GitHub/s,
  );
  const { hubward, ...others } = home.json(FILES.cursor.servers).mcpServers;
  assert.deepEqual([hubward.command, others], [home.program, entries]);
  const holders = findLeaks(home.sandbox.folder, token).map(({ path }) => path);
  assert.deepEqual(holders, [home.path(FILES.cursor.servers)]);
});

test("Buckler's rules are copied on request, but over no file and with no secret", async (t) => {
  const rule = `version: "1"
rules:
  - id: no-terraform
    trigger: pre_shell_exec
    match: { shell_segments: [{ program: terraform }] }
    action: deny
`;
  const home = await openHome(t, {
    ".config/buckler/config.toml": '[core]\ntier = "strict"\n',
    ".config/buckler/rules.d/mine.yaml": rule,
    ".config/buckler/rules.d/both.yaml": "version: 1\nrules: [] # Buckler's\n",
    ".config/buckler/rules.d/leaky.yaml": `# ${unwatchedToken()}\n`,
    ".config/hubward/rules.d/both.yaml": "version: 1\nrules: []\n",
  });
  const before = home.snapshot();
  const check = async () => (await home.sandbox.run(["check", "terraform destroy"])).stdout;
  assert.match(
    (await home.setup("--host", "cursor")).stderr,
    /--carry-over would take over Buckler/,
  );
  assert.doesNotMatch(await check(), /no-terraform/);

  const { stderr } = await home.setup("--host", "cursor", "--carry-over");
  assert.match(stderr, /both\.yaml is not copied.*leaky\.yaml is not copied: it holds a secret/s);
  assert.deepEqual(readdirSync(home.path(".config/hubward/rules.d")), ["both.yaml", "mine.yaml"]);
  assert.equal(home.read(".config/hubward/config.toml"), home.read(".config/buckler/config.toml"));
  assert.match(await check(), /no-terraform/);
  await home.uninstall("--yes", "--purge");
  assert.deepEqual(home.snapshot(), before);
});
