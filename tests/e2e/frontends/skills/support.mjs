// Plays a skill as an agent would: each line of its code blocks, in order, with the blanks filled.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { HOSTS } from "../hook/support.mjs";
import { CHECKOUT, dataOf, ghEnvironment, hookBinary, openWithRepo } from "../../support/index.mjs";

export const SKILLS = join(CHECKOUT, "skills");

export const textOf = (name) => readFileSync(join(SKILLS, name, "SKILL.md"), "utf8");

/** Each is `{kind, line}`, the kind being its block's language. */
export function stepsOf(name) {
  return [...textOf(name).matchAll(/^ *```(.*)\n([^]*?)^ *```$/gm)].flatMap(([, kind, block]) =>
    block
      .trim()
      .split("\n")
      .map((line) => ({ kind, line })),
  );
}

const GIT_SETTINGS = `[user]
name = Agent
email = agent@example.test
[credential]
helper = "!f() { echo username=x-access-token; echo password=$GH_ENTERPRISE_TOKEN; }; f"
`;

/**
 * A checkout of a repository on the stand-in, with the default guard and the tools that setup
 * offers. `prepare` fills the repository before it is cloned. `end` fails if a step was left out.
 */
export async function openSkill(t, name, { prepare, ...options } = {}) {
  const { sandbox, github, repo } = await openWithRepo(t, { proxy: true, ...options });
  delete sandbox.env.GITHUB_REPO;
  Object.assign(sandbox.env, ghEnvironment(github, sandbox.token), { GIT_CONFIG_NOSYSTEM: "1" });
  sandbox.write("home/.gitconfig", GIT_SETTINGS);
  prepare?.(repo);

  async function run(binary, args, more) {
    const { code, stdout, stderr } = await sandbox.run(args, { binary, ...more });
    assert.equal(code, 0, `${args.join(" ")}: ${stderr}`);
    return stdout;
  }
  await run("git", ["clone", "--quiet", github.cloneUrl(repo), sandbox.cwd]);
  const session = await sandbox.connect({ args: ["--toolsets", "default,workspace"] });

  const blanks = { OWNER: repo.owner, REPO: repo.name, CHECKOUT: sandbox.cwd };
  const steps = stepsOf(name);
  function take(kind, part) {
    const step = steps.shift();
    assert.ok(step?.kind === kind && step.line.includes(part), `next is ${step?.line}`);
    // "LINE" in quotes is a value of subjectType.
    return step.line.replace(/(?<!"subjectType": ")\b[A-Z]+\b/g, (word) => blanks[word] ?? word);
  }

  return {
    sandbox,
    repo,
    fill: (values) => Object.assign(blanks, values),

    /**
     * Runs the next step, a command that holds `part`, if the hook lets it or asks by the rule
     * `heldBy`. Gives its output.
     */
    async shell(part, { heldBy } = {}) {
      const command = take("sh", part);
      const stdin = JSON.stringify({ cwd: sandbox.cwd, ...HOSTS.claude.before(command) });
      const answer = await run(hookBinary(), ["--host", "claude"], { stdin });
      if (heldBy) assert.match(answer, new RegExp(`"ask".*${heldBy}`), command);
      else assert.doesNotMatch(answer, /permissionDecision/, command);
      return run("bash", ["-c", command]);
    },

    /** Makes the next step, a call that holds `part`. Gives its file, or else its data. */
    async tool(part) {
      const [, tool, json] = /^(\w+) (.*)$/.exec(take("tool", part));
      const result = await session.call(tool, JSON.parse(json));
      // The server would only remark on a misspelt argument.
      const { tools } = await session.client.listTools();
      const { properties } = tools.find((each) => each.name === tool).inputSchema;
      for (const key of Object.keys(JSON.parse(json))) assert.ok(key in properties, key);
      const data = await dataOf(result);
      return result.attachment?.resource.text ?? data;
    },

    end: () => assert.deepEqual(steps, [], "these steps were not run"),
  };
}
