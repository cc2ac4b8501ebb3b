// A scratch home in which hubward has the user's token and route, and may write to one repository.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connectClient } from "../e2e/support/client.mjs";
import { hubwardBinary, scratchEnvironment } from "../e2e/support/environment.mjs";
import { findLeaks } from "../e2e/support/leaks.mjs";
import { Program } from "../e2e/support/program.mjs";

const TOKENS = ["GITHUB_PERSONAL_ACCESS_TOKEN", "GITHUB_TOKEN", "GH_TOKEN"];
const ROUTE =
  /^(GITHUB_HOST|(https?|all|no)_proxy|SSL_CERT_(FILE|DIR)|CURL_CA_BUNDLE|GIT_SSL_CAINFO)$/i;

function addresses(host) {
  const { origin, hostname } = new URL(host.includes("://") ? host : `https://${host}`);
  const isCloud = hostname === "github.com" || hostname.endsWith(".ghe.com");
  return { origin, apiRoot: isCloud ? `https://api.${hostname}` : `${origin}/api/v3` };
}

function execute(program, args, { input = "", ...options }) {
  return new Promise((resolve) => {
    const child = execFile(program, args, options, (error, stdout, stderr) =>
      resolve({ failed: error !== null, stdout, stderr: stderr || (error?.message ?? "") }),
    );
    child.stdin.on("error", () => {}).end(input);
  });
}

/** Gives `check` the means to work on `repo`, and afterwards searches the disk for the token. */
export async function withWorld(repo, check) {
  assert.match(repo, /^[\w.-]+\/[\w.-]+$/, "name the repository as OWNER/NAME");
  const tokens = TOKENS.flatMap((name) => process.env[name] || []);
  const { origin, apiRoot } = addresses(process.env.GITHUB_HOST || "github.com");
  const scratch = mkdtempSync(join(tmpdir(), "hubward-live-"));
  const inherited = Object.entries(process.env).filter(
    ([name]) => TOKENS.includes(name) || ROUTE.test(name),
  );
  const env = {
    ...scratchEnvironment(scratch),
    ...Object.fromEntries(inherited),
    GITHUB_REPO: repo,
    HUBWARD_WRITE_REPOS: repo,
    HUBWARD_APPROVAL_WAIT: "0s",
  };
  const place = { env, cwd: env.HOME };

  /** Asks the server itself, without hubward. The token goes by stdin, where `ps` cannot see it. */
  async function api(method, path, body) {
    assert.ok(tokens.length > 0, `set one of ${TOKENS.join(", ")}`);
    const args = ["-sS", "-X", method, "-H", "@-", "-w", "\n%{http_code}"];
    args.push("-H", "Accept: application/vnd.github+json");
    if (body) args.push("-H", "Content-Type: application/json", "-d", JSON.stringify(body));
    args.push(`${apiRoot}/repos/${repo}${path}`);
    const input = `Authorization: Bearer ${tokens[0]}\n`;
    const { failed, stdout, stderr } = await execute("curl", args, { ...place, input });
    assert.ok(!failed, stderr);
    const [, text, status] = /^(.*)\n(\d+)$/s.exec(stdout);
    return { status: Number(status), data: text && JSON.parse(text) };
  }

  let session;
  try {
    session = await connectClient({
      era: "legacy",
      command: hubwardBinary(),
      args: ["stdio"],
      ...place,
      adopt: (child) => new Program(child, join(scratch, "hubward")),
    });
    // Asking for progress keeps the client waiting through a long clone.
    const attempt = (name, args) => session.call(name, args, { onProgress() {} });
    await check({
      repo,
      cloneUrl: `${origin}/${repo}.git`,
      api,
      attempt,
      async call(name, args) {
        const { data, isError } = await attempt(name, args);
        assert.ok(!isError, data.error);
        return data;
      },
      hubward: (...args) => execute(hubwardBinary(), args, place),
    });

    await session.close();
    assert.deepEqual(
      tokens.flatMap((token) => findLeaks(scratch, token)),
      [],
    );
  } finally {
    await session?.close();
    rmSync(scratch, { recursive: true, force: true });
  }
}
