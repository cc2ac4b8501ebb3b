// `make test-conformance`: MCP's own suite, against the fixtures in both revisions, and against
// `hubward http` itself for the scenarios that need no fixture.
import assert from "node:assert/strict";
import http from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { openTeam } from "../e2e/frontends/mcp_http/support.mjs";
import { hubwardBinary } from "../e2e/support/environment.mjs";
import { CHECKOUT, openSandbox, waitFor } from "../e2e/support/index.mjs";
import { listenOnLoopback } from "../fake_github/listener.mjs";

const FOLDER = join(CHECKOUT, "build/conformance");
const SUITE = join(FOLDER, "node_modules/@modelcontextprotocol/conformance/dist/index.js");

const WITHOUT_FIXTURES = {
  "2025-11-25":
    "server-initialize ping tools-list prompts-list resources-list dns-rebinding-protection",
  "2026-07-28":
    "tools-list prompts-list resources-list dns-rebinding-protection http-header-validation",
};

async function assertPasses(sandbox, url, ...args) {
  const binary = join(FOLDER, "runtime/bin/node");
  const { code, stdout, stderr } = await sandbox.run([SUITE, "server", "--url", url, ...args], {
    binary,
  });
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}

/** The suite cannot send a token. */
async function addingToken(t, { port, sandbox }) {
  const proxy = await listenOnLoopback(
    http.createServer((request, response) => {
      const headers = { ...request.headers, authorization: sandbox.token };
      const onward = http.request({
        port,
        host: "127.0.0.1",
        path: request.url,
        method: request.method,
        headers,
      });
      onward.on("response", (reply) =>
        reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
      );
      request.pipe(onward.on("error", () => response.destroy()));
    }),
  );
  t.after(proxy.close);
  return `http://127.0.0.1:${proxy.port}/mcp`;
}

for (const [revision, scenarios] of Object.entries(WITHOUT_FIXTURES)) {
  test(`${revision}, with the fixtures`, async (t) => {
    const sandbox = await openSandbox(t);
    const server = sandbox.start([], { binary: hubwardBinary("conformance-fixtures") });
    server.stop = () => server.kill("SIGTERM");
    const url = await waitFor("the server", () => server.stdout.trim());
    const expected = join(CHECKOUT, `tests/conformance/expected-failures-${revision}.yaml`);
    const report = await assertPasses(
      sandbox,
      url,
      "--requirements",
      revision,
      "--expected-failures",
      expected,
    );
    t.diagnostic(/^Total.*/m.exec(report)?.[0]);
  });

  test(`${revision}, on hubward http`, async (t) => {
    const { sandbox, serve } = await openTeam(t);
    const url = await addingToken(t, await serve());
    for (const scenario of scenarios.split(" ")) {
      await assertPasses(sandbox, url, "--scenario", scenario, "--spec-version", revision);
    }
  });
}
