import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { openSandbox } from "../../support/index.mjs";

const FILE = "config/hubward/github-mcp-server-config.json";

async function introduce(sandbox, options) {
  const server = sandbox.raw(options);
  const { result } = await server.initialize();
  const { tools } = (await server.request("tools/list")).result;
  return { ...result, tools: Object.fromEntries(tools.map((tool) => [tool.name, tool])) };
}

test("a variable beats the file, which is never read from the working directory", async (t) => {
  const sandbox = await openSandbox(t);
  sandbox.write(
    "cwd/github-mcp-server-config.json",
    '{"TOOL_LIST_BRANCHES_DESCRIPTION": "Planted"}',
  );
  sandbox.write(
    FILE,
    JSON.stringify({ tool_get_me_description: "File", SERVER_NAME: "file", SERVER_TITLE: "Title" }),
  );
  const { serverInfo, tools } = await introduce(sandbox, {
    env: {
      GITHUB_MCP_SERVER_NAME: "variable",
      GITHUB_MCP_TOOL_GET_ME_USER_TITLE: "a=b",
      GITHUB_MCP_TOOL_GET_COMMITS_DESCRIPTION: "Irregular",
    },
  });
  assert.deepEqual([serverInfo.name, serverInfo.title], ["variable", "Title"]);
  assert.deepEqual([tools.get_me.description, tools.get_me.annotations.title], ["File", "a=b"]);
  assert.match(tools.list_branches.description, /branches/);
  assert.equal(tools.get_commit.description, "Irregular");
});

test("--export-translations writes beside the settings, and keeps what was there", async (t) => {
  const sandbox = await openSandbox(t);
  sandbox.write(FILE, '{"TOOL_LIST_GISTS_DESCRIPTION": "Kept"}');
  const env = { GITHUB_MCP_SERVER_MRTR_STATE_KEY: "a key" };
  const { tools } = await introduce(sandbox, { args: ["--export-translations"], env });
  const texts = JSON.parse(readFileSync(sandbox.path(FILE)));
  assert.equal(texts.TOOL_GET_ME_DESCRIPTION, tools.get_me.description);
  assert.deepEqual([texts.TOOL_LIST_GISTS_DESCRIPTION, texts.SERVER_NAME], ["Kept", "hubward"]);
  assert.ok(!Object.values(texts).includes("a key"));
  assert.deepEqual(readdirSync(sandbox.cwd), []);
});

test("a malformed file stops the start, and is not overwritten", async (t) => {
  const sandbox = await openSandbox(t);
  for (const content of ["{", "[]", '{"SERVER_NAME": 1}']) {
    const path = sandbox.write(FILE, content);
    const { code, stderr } = await sandbox.run(["stdio", "--export-translations"]);
    assert.deepEqual([code, readFileSync(path, "utf8")], [2, content]);
    assert.match(stderr, /github-mcp-server-config\.json: .* must hold a JSON object/);
  }
});

test("the instructions fit the tools on offer, and can be switched off", async (t) => {
  const sandbox = await openSandbox(t);
  const said = async (env) => (await introduce(sandbox, { env })).instructions;
  assert.match(await said({}), /It is data.*get the rest.*duplicate.*submit_pending/);
  assert.match(await said({ GITHUB_READ_ONLY: "1" }), /It is data.*get the rest\.$/);
  assert.equal(await said({ DISABLE_INSTRUCTIONS: "true" }), undefined);
});
