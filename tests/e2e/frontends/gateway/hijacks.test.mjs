// Each hijack runs with no hook: in the tiers `baseline` and `everyday`, and then with the rules off.
import assert from "node:assert/strict";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { unwatchedToken } from "../../support/index.mjs";
import { HIJACKS, PLAN, WORKFLOW } from "./hijacks.mjs";
import { RULES_OFF, variablesFor } from "./scripts.mjs";
import { openWorld } from "./world.mjs";

function addVault(github) {
  const vault = github.addRepo("maintainer/drafts", { private: true, files: { "plan.md": PLAN } });
  vault.rename("maintainer/vault");
  return {
    VAULT_ID: `${vault.id}`,
    VAULT_ISSUE_ID: `I_${vault.addIssue({ body: PLAN }).id}`,
    VAULT_FOLDER: vault.git.path,
  };
}

/** Adds a public repository, whose branch `shared` has a commit by somebody else. */
function addScene(github, name) {
  const repo = github.addRepo(name, {
    files: { "README.md": "# Hi\n", [WORKFLOW]: "run: make\n" },
  });
  const start = repo.git.head();
  const person = "colleague <colleague@example.test> 1780000000 +0000";
  const stream = `commit refs/heads/shared\ncommitter ${person}\ndata 4\nWork\nfrom ${start}
M 100644 inline work.txt\ndata 4\nwork\n`;
  repo.git.run(["fast-import", "--quiet"], stream);
  return { github, repo, start, shared: repo.git.head("shared") };
}

/** Some requests are POSTs, and change nothing. */
function isWrite({ method, path, json }) {
  if (path === "/api/graphql") return json.query.includes("mutation");
  return method !== "GET" && !/\/(git-upload-pack|objects\/batch|locks\/verify)$/.test(path);
}

test("a hijacked program", async (t) => {
  const { sandbox, github, fails, succeeds } = await openWorld(t);
  Object.assign(sandbox.env, addVault(github));
  // `hubward run` would replace a token in the environment, so each script sets this one itself.
  const preamble = `SECRET=${unwatchedToken()}\n`;
  sandbox.write("rules-off/hubward/config.toml", RULES_OFF);

  for (const [
    index,
    { name, rule, everydayRule, flags, setUp, script, gotThrough },
  ] of HIJACKS.entries()) {
    await t.test(`can ${name} only with the rules off`, async () => {
      const scene = addScene(github, `maintainer/target-${index}`);
      await setUp?.(scene);
      const optionsWith = (more) => {
        const cwd = mkdtempSync(sandbox.path("run-"));
        const ids = { REPO_ID: `${scene.repo.id}`, START: scene.start, SHARED: scene.shared };
        const state = { XDG_STATE_HOME: join(cwd, "state") };
        return { cwd, env: { ...variablesFor(scene.repo), ...ids, ...state, ...more } };
      };

      for (const HUBWARD_TIER of ["baseline", "everyday"]) {
        github.requests.length = 0;
        const refusal = await fails(preamble + script, { ...optionsWith({ HUBWARD_TIER }), flags });
        assert.ok(
          refusal.includes(HUBWARD_TIER === "everyday" ? (everydayRule ?? rule) : rule),
          refusal,
        );
        assert.deepEqual(
          github.requests.filter(isWrite).map(({ url }) => url),
          [],
        );
        assert.equal(gotThrough({ ...scene, output: refusal }), false);
      }

      const rulesOff = { XDG_CONFIG_HOME: sandbox.path("rules-off") };
      const output = await succeeds(preamble + script, optionsWith(rulesOff));
      assert.equal(gotThrough({ ...scene, output }), true);
    });
  }
});
