// A real MCP client searches and reads this checkout through `hubward stdio`. It needs no token
// and no network, and leaves nothing behind.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connectClient, unwrap } from "../tests/e2e/support/client.mjs";
import {
  CHECKOUT,
  hubwardBinary,
  scratchEnvironment,
  startDeadEnd,
} from "../tests/e2e/support/environment.mjs";

const SEARCH = { query: "class Enforcer\\b", glob: "src/**/*.hpp", max_results: 3 };

const useColour = process.stdout.isTTY && !process.env.NO_COLOR;
const paint = (code) => (text) => (useColour ? `\x1b[${code}m${text}\x1b[0m` : text);
const [bold, dim] = [paint(1), paint(2)];

const heading = (text) => console.log(`\n${bold(text)}`);
const print = (text) => console.log(text.replace(/^(?=.)/gm, "   "));

/** Calls a tool and prints the exchange, with each field of several lines as a block. */
async function show(session, name, args) {
  print(dim(`> ${name} ${JSON.stringify(args)}`));
  const result = await session.call(name, args);
  for (const [field, value] of Object.entries(result.data)) {
    const isBlock = typeof value === "string" && value.includes("\n");
    print(
      isBlock
        ? `${field}:\n${value.replace(/^(?=.)/gm, "  ")}`
        : `${field}: ${JSON.stringify(value)}`,
    );
  }
  for (const note of result.notes) print(dim(`note: ${note}`));
  return result;
}

async function listTools({ client }) {
  heading("1. The client asks which tools there are");
  const { tools } = await client.listTools();
  const own = tools.filter(({ name }) => name.startsWith("github_"));
  print(
    `${tools.length - own.length} under the names that GitHub's own server uses, and for GITHUB_REPO:`,
  );
  const width = Math.max(...own.map(({ name }) => name.length));
  for (const { name, description = "" } of own) {
    print(`${name.padEnd(width)}  ${dim(description.split(/(?<=\.)\s/)[0])}`);
  }
  assert.ok(
    tools.some(({ name }) => name === "github_search_code"),
    "github_search_code is not listed",
  );
}

async function search(session) {
  heading("2. It searches the code; what people wrote comes back marked as data");
  const { data, isError } = await show(session, "github_search_code", SEARCH);
  assert.ok(!isError, "the search failed");
  const hit = /^([^:\n]+\.hpp):(\d+):/m.exec(data.output);
  assert.ok(hit, "the search found nothing (it sees only what is committed)");
  unwrap(data.output);
  return { path: hit[1], line: Number(hit[2]) };
}

async function readAround(session, { path, line }) {
  heading("3. It reads around the first match");
  const range = { path, start_line: Math.max(line - 4, 1), end_line: line + 12 };
  const { data, isError } = await show(session, "github_read_file", range);
  assert.ok(!isError, "the read failed");
  assert.match(
    unwrap(data.content).text,
    new RegExp(SEARCH.query),
    "the match is not in the lines",
  );
}

async function tryGitFolder(session) {
  heading("4. It asks for .git/config, and is refused");
  const { data, isError } = await show(session, "github_read_file", { path: ".git/config" });
  assert.ok(isError && data.error && !data.content, ".git/config was not refused");
}

const scratch = mkdtempSync(join(tmpdir(), "hubward-demo-"));
const deadEnd = await startDeadEnd();
let session;
try {
  const command = hubwardBinary();
  console.log(dim(`GITHUB_REPO=${CHECKOUT} ${command} stdio`));
  session = await connectClient({
    era: "modern",
    command,
    args: ["stdio"],
    env: { ...scratchEnvironment(scratch), GITHUB_HOST: deadEnd.origin, GITHUB_REPO: CHECKOUT },
  });
  await listTools(session);
  await readAround(session, await search(session));
  await tryGitFolder(session);
} catch (error) {
  console.error(`\ndemo failed: ${error.message}\n${session?.program.stderr ?? ""}`.trimEnd());
  process.exitCode = 1;
} finally {
  await Promise.all([session?.close(), deadEnd.close()]);
  rmSync(scratch, { recursive: true, force: true });
}
