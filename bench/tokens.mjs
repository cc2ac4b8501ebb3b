// What a model reads to do a job, through the tools and through real gh. With
// HUBWARD_BENCH_VERBOSE set, every result is printed to stderr.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { connectClient } from "../tests/e2e/support/client.mjs";
import { hubwardBinary, scratchEnvironment } from "../tests/e2e/support/environment.mjs";
import { ghEnvironment } from "../tests/e2e/support/gh.mjs";
import { unwatchedToken } from "../tests/e2e/support/suite.mjs";
import { Standin } from "../tests/fake_github/index.mjs";
import { seed } from "./tokens-data.mjs";
import { JOBS } from "./tokens-jobs.mjs";

export const title = "the tokens that a model reads in the results of a job, against gh";

const TOOLSETS = "--default-toolsets=default,actions,checkout,workspace";
const execute = promisify(execFile);

// A side does one job, and resolves to the texts that the model would read.

async function byGh(job, { github, token, data, home }) {
  const env = { ...home, ...ghEnvironment(github, token), GH_REPO: data.repo.fullName };
  const texts = [];
  const piped = async (filter, words, ...rest) => {
    const args = [...words.split(" "), ...rest];
    const { stdout, stderr } = await execute("gh", args, { env, cwd: home.HOME });
    texts.push(filter(stdout) + stderr);
    return stdout;
  };
  const gh = (...args) => piped((all) => all, ...args);
  await job.gh(Object.assign(gh, { piped }), data);
  // gh keeps its token when it follows the redirect to a log, which hubward may not.
  const violations = github.takeViolations().filter((each) => !each.endsWith("got the token"));
  assert.deepEqual(violations, []);
  return texts;
}

const byTools =
  (...flags) =>
  async (job, { github, token, data, home }) => {
    const session = await connectClient({
      era: "legacy",
      command: hubwardBinary(),
      args: ["stdio", TOOLSETS, ...flags],
      env: { ...home, ...github.env, GITHUB_TOKEN: token },
      cwd: home.HOME,
    });
    const { owner, name: repo } = data.repo;
    const texts = [];
    const call = async (name, args) => {
      const result = await session.client.callTool({ name, arguments: { owner, repo, ...args } });
      const blocks = result.content.map((block) => block.text ?? block.resource.text);
      assert.ok(!result.isError, `${name}: ${blocks}`);
      texts.push(...blocks);
    };
    await job.tools(call, data).finally(() => session.close());
    return texts;
  };

/** Does every job on a GitHub of the side's own, and gives the tokens of each. */
async function measure(folder, name, side) {
  const { countTokens } = await import("gpt-tokenizer/encoding/o200k_base");
  const github = await Standin.start(join(folder, name, "github"), { proxy: true });
  try {
    const token = unwatchedToken();
    github.addToken(token);
    const home = scratchEnvironment(join(folder, name));
    const data = seed(github);
    const counts = [];
    for (const job of JOBS) {
      const texts = await side(job, { github, token, data, home });
      const sizes = texts.map((text) => countTokens(text));
      if (process.env.HUBWARD_BENCH_VERBOSE) {
        texts.forEach((text, i) => console.error(`== ${job.name}, ${name}: ${sizes[i]}\n${text}`));
      }
      const missing = job.facts(data).filter((fact) => !texts.some((text) => text.includes(fact)));
      assert.deepEqual(missing, [], `${job.name}: ${name} left out facts`);
      assert.ok(job.isDone?.(data) ?? true, `${job.name}: ${name} did not write`);
      counts.push(sum(sizes));
    }
    return [...counts, sum(counts)];
  } finally {
    await github.close();
  }
}

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

export async function run(scratch) {
  const gh = await measure(scratch, "gh", byGh);
  const compact = await measure(scratch, "compact", byTools("--compact"));
  const plain = await measure(scratch, "plain", byTools());
  const { stdout } = await execute("gh", ["--version"], { env: scratchEnvironment(scratch) });
  const figure = (count) => count.toLocaleString("en-US");
  return {
    header: ["Job", "gh", "hubward", "Ratio", "Without --compact"],
    rows: [...JOBS.map(({ name }) => name), "All"].map((name, i) => [
      name,
      figure(gh[i]),
      figure(compact[i]),
      (compact[i] / gh[i]).toFixed(2),
      figure(plain[i]),
    ]),
    note:
      `Tokens by o200k_base, on model-written data, with a new session for each job. ` +
      `${/gh version \S+/.exec(stdout)[0]} has --json fields but no --jq, and only the end of its ` +
      `log counts. Calls and tool definitions are not counted.`,
  };
}
