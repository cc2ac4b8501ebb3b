import assert from "node:assert/strict";
import { test } from "node:test";
import { OFFICIAL, openSandbox, openTracker } from "../support/index.mjs";

const CONFIG = "config/hubward/config.toml";
const DEFAULTS = Object.keys(OFFICIAL.tools).length;
const READING = Object.values(OFFICIAL.tools).filter(({ readOnly }) => readOnly).length;

async function offered(sandbox, args, env) {
  const { stdout, stderr } = await sandbox.run(["tools", ...args, "--json"], { env });
  return { count: JSON.parse(stdout).length, stderr };
}

test("a flag beats a variable, which beats the file", async (t) => {
  const { sandbox, github } = await openTracker(t);
  for (const name of ["file", "variable", "flag"]) github.addRepo(`from/${name}`, { files: null });
  sandbox.write(CONFIG, '[github]\nrepo = "from/file"\n');
  const call = ["call", "github_list_issues"];
  const cases = [
    [call, undefined, "from/file"],
    [call, "", "from/file"],
    [call, "from/variable", "from/variable"],
    [[...call, "--repo", "from/flag"], "from/variable", "from/flag"],
    [["--repo=from/flag", ...call], "from/variable", "from/flag"],
  ];
  for (const [args, GITHUB_REPO, used] of cases) {
    assert.equal(JSON.parse((await sandbox.run(args, { env: { GITHUB_REPO } })).stdout).repo, used);
  }
});

test("the settings choose the tools on offer", async (t) => {
  const sandbox = await openSandbox(t);
  sandbox.env.GITHUB_REPO = "maintainer/widgets";
  const cases = [
    [[], {}, DEFAULTS + 7],
    [[], { GITHUB_REPO: undefined }, DEFAULTS],
    [["--toolsets", "tracker"], { GITHUB_TOOLSETS: "checkout" }, 3],
    [["--toolsets", "tracker", "--toolsets", "checkout"], {}, 7],
    [[], { GITHUB_TOOLSETS: "checkout, traker" }, 4, /no toolset "traker"\. Did you mean tracker/],
    [[], { GITHUB_READ_ONLY: "1" }, READING + 6],
    [["--read-only=false"], { GITHUB_READ_ONLY: "1" }, DEFAULTS + 7],
    [["--clone-path=", "--read-only"], {}, READING + 6],
  ];
  for (const [args, env, count, warning = /^$/] of cases) {
    const result = await offered(sandbox, args, env);
    assert.equal(result.count, count, JSON.stringify([args, env]));
    assert.match(result.stderr, warning);
  }
});

test("a wrong setting stops the server, and is named with its place", async (t) => {
  const sandbox = await openSandbox(t);
  const cases = [
    ["[tools]\nread_onyl = true\n", {}, /config\.toml:2: .* Did you mean tools\.read_only\?/],
    ["\n[tools\n", {}, /config\.toml:2: .* must be TOML/],
    ["", { GITHUB_MAX_ISSUES_PER_HOUR: "five" }, /GITHUB_MAX_ISSUES_PER_HOUR must be a whole/],
  ];
  for (const [file, env, message] of cases) {
    sandbox.write(CONFIG, file);
    const { code, stdout, stderr } = await sandbox.run(["stdio"], { env });
    assert.deepEqual([code, stdout], [2, ""]);
    assert.match(stderr, message);
  }
});

test("nothing is loaded from the working directory", async (t) => {
  const sandbox = await openSandbox(t);
  for (const folder of ["", "hubward", ".hubward", ".config/hubward"]) {
    sandbox.write(`cwd/${folder}/config.toml`, "[tools]\nread_only = true\n");
  }
  sandbox.write("cwd/.env", "GITHUB_READ_ONLY=1\n");
  sandbox.env.GITHUB_REPO = "maintainer/widgets";
  const relative = [{ XDG_CONFIG_HOME: "." }, { XDG_CONFIG_HOME: "" }];
  for (const env of [{}, ...relative])
    assert.equal((await offered(sandbox, [], env)).count, DEFAULTS + 7);

  const homeless = await sandbox.run(["tools"], { env: { HOME: ".", XDG_CONFIG_HOME: undefined } });
  assert.match(homeless.stderr, /neither HOME nor XDG_CONFIG_HOME is an absolute path/);
});
