// What the walks share. Each holds every row of examples.mjs to one of the gate's promises.
import assert from "node:assert/strict";
import { GitRepository } from "../../../fake_github/index.mjs";
import { EVERY_TOOL } from "../../support/index.mjs";
import { EXAMPLES } from "./examples.mjs";
import { canariesIn } from "./world.mjs";

export const READS = EXAMPLES.filter((row) => !row.writes);
export const WRITES = EXAMPLES.filter((row) => row.writes);
export const MARKED = /<UNTRUSTED_USER_TEXT author=.*?<\/UNTRUSTED_USER_TEXT>/gs;

export const example = (name) => EXAMPLES.find((row) => row.name === name);
export const boundBy = (point, rows = EXAMPLES) => rows.filter((row) => !row.exempt[point]);
export const of = (whose, result) =>
  canariesIn(result).filter((each) => each.includes(`-${whose}-`));
export const shown = ({ data, notes, attachment }) => ({ data, notes, attachment });
export const assertWorks = ({ isError, data }) => assert.equal(isError, false, data.error);

/** A server with every tool, whose project is the Place `at`. */
export async function serve({ sandbox, watch }, at, ...flags) {
  const checkout = new GitRepository(sandbox.cwd, { bare: false });
  checkout.run(["config", "user.name", "user"]);
  checkout.run(["config", "user.email", "user@example.test"]);
  const env = { GITHUB_REPO: at.repo.fullName };
  const [session, granular] = await Promise.all(
    EVERY_TOOL.map((args) => sandbox.connect({ args: [...args, ...flags], env })),
  );
  const { tools } = await session.client.listTools();
  const usual = new Set(tools.map(({ name }) => name));
  tools.push(...(await granular.client.listTools()).tools.filter(({ name }) => !usual.has(name)));
  const parametersOf = (row) => tools.find(({ name }) => name === row.tool).inputSchema.properties;
  const argumentsOf = (row, place = at) => {
    const common = { method: row.method, owner: place.repo.owner, repo: place.repo.name };
    const taken = Object.entries(common).filter(([name]) => name in parametersOf(row));
    return { ...Object.fromEntries(taken), ...row.args(place) };
  };
  const call = (tool, args) => watch(() => (usual.has(tool) ? session : granular).call(tool, args));
  const run = (row, place) => call(row.tool, argumentsOf(row, place));
  return { checkout, session, tools, parametersOf, argumentsOf, call, run };
}

/** Checks every row, and then names all that failed. */
export async function walk(rows, check) {
  const failures = [];
  for (const row of rows) {
    await check(row).catch((error) => failures.push(`${row.name}: ${error.message}`));
  }
  assert.ok(rows.length > 0 && failures.length === 0, failures.join("\n"));
}
