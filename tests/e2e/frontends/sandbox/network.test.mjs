// The user's proxy stands in for the internet here, so no connection leaves loopback.
import assert from "node:assert/strict";
import http from "node:http";
import net from "node:net";
import { test } from "node:test";
import { listenOnLoopback } from "../../../fake_github/listener.mjs";
import { waitFor } from "../../support/index.mjs";
import { openProject, startService } from "./world.mjs";

/** Every site but GitHub is one web server. */
async function openWithSites(t, options) {
  const world = await openProject(t, options);
  world.github.addRepo("maintainer/secret", { private: true });
  const site = await startService(t, "a page\n");
  const toGitHub = new URL(world.sandbox.env.HTTPS_PROXY);
  const proxy = http.createServer().on("connect", ({ url }, client) => {
    const isGitHub = url.includes("ghes.test");
    const server = net.connect(isGitHub ? toGitHub.port : site.port, "127.0.0.1");
    if (isGitHub) server.write(`CONNECT ${url} HTTP/1.1\r\nHost: ${url}\r\n\r\n`);
    else client.write("HTTP/1.1 200 OK\r\n\r\n");
    for (const end of [client, server]) end.on("error", () => {});
    client.pipe(server).pipe(client);
  });
  const { port, close } = await listenOnLoopback(proxy);
  t.after(close);
  world.sandbox.env.HTTPS_PROXY = `http://127.0.0.1:${port}`;
  return { ...world, site };
}

const get = (site) => `curl -sS --fail-with-body http://${site}/`;
const READ_SECRET = "gh api repos/maintainer/secret/contents/README.md >/dev/null";

test("a site is open until private data is read, and then waits for approval once", async (t) => {
  const { session, answer, site } = await openWithSites(t, { wait: "30s" });
  const running = session(`${get("docs.test")}; ${READ_SECRET}; ${get("registry.npmjs.org")}
    ${get("docs.test")} & ${get("docs.test")}; wait; ${get("docs.test")}`);
  await waitFor("the first two pages", () => site.requests === 2);
  const request = await answer();
  assert.match(JSON.stringify(request), /connects to docs\.test after reading maintainer\/secret/);
  assert.equal(await running.end(), "a page\n".repeat(5));
});

test("a private checkout counts as read, and the summary says what waits", async (t) => {
  const { fails, succeeds, site } = await openWithSites(t, { private: true });
  const output = await fails(get("docs.test"));
  assert.match(output, /You have read private data/);
  assert.match(output, /^hubward: waiting: .*docs\.test \(hubward approve \w+\)$/m);
  assert.equal(site.requests, 0);
  await succeeds(get("www.docs.test"), { flags: ["--allow-sites", "*.docs.test"] });
});

test("a connection that was open before private data was read carries nothing after", async (t) => {
  const { succeeds, site } = await openWithSites(t);
  const output = await succeeds(`python3 - <<'END'
import http.client, os, subprocess, urllib.parse, base64
proxy = urllib.parse.urlparse(os.environ["HTTPS_PROXY"])
login = base64.b64encode(f"{proxy.username}:{proxy.password}".encode()).decode()
connection = http.client.HTTPConnection(proxy.hostname, proxy.port)
connection.set_tunnel("docs.test", 80, {"Proxy-Authorization": "Basic " + login})
for step in ["true", "${READ_SECRET}"]:
    subprocess.run(step, shell=True, check=True)
    try:
        connection.request("GET", "/")
        print(connection.getresponse().read().decode(), end="")
    except ConnectionError:
        print("closed")
END`);
  assert.deepEqual([output, site.requests], ["a page\nclosed\n", 1]);
});

test("--only-sites is a strict list", async (t) => {
  const { inside, site } = await openWithSites(t);
  const { stdout, stderr } = await inside(
    `${get("docs.test")}; ${get("pypi.org")}; gh api user -q .login; ${get("api.openai.com")}`,
    { flags: ["--only-sites", "docs.test,@registries"] },
  );
  assert.match(stdout, /^a page\na page\nagent\n.*not in sandbox\.only_sites/s);
  assert.match(stderr, /refused: .*api\.openai\.com \(add it to --only-sites\)/);
  assert.equal(site.requests, 2);
});

test("a mistyped site or a flag that would do nothing is refused", async (t) => {
  const { fails } = await openProject(t);
  for (const site of ["@model", "https://docs.test/"])
    assert.match(await fails("true", { flags: ["--only-sites", site] }), /is not a site/);
  assert.match(
    await fails("true", { flags: ["--no-sandbox", "--only-sites", "docs.test"] }),
    /a flag is for the sandbox/,
  );
});

test("a local service is closed until it is named, and the summary names the flag", async (t) => {
  const { fails, succeeds } = await openProject(t);
  const { port } = await startService(t);
  const output = await fails(`${get(`localhost:${port}`)} --noproxy ''`);
  assert.match(output, new RegExp(`refused: .*\\(--allow-ports ${port} allows it\\)`));
  assert.equal(
    await succeeds(get(`localhost:${port}`), { flags: ["--allow-ports", port] }),
    "the service",
  );
  assert.match(await fails("true", { flags: ["--allow-ports", "http"] }), /takes ports from 1024/);
});

test("the user can open a server that runs in the sandbox", async (t) => {
  const { session } = await openProject(t);
  const serve = (port, host) =>
    `node -e 'http.createServer((_, r) => r.end("${port}")).listen(${port}, "${host}")' &`;
  const running = session(`${serve(5173, "::1")} ${serve(3000, "127.0.0.1")} pause`, {
    flags: ["--publish", "3000"],
  });
  const page = (address) =>
    fetch(`http://${address}/`).then(
      (reply) => reply.text(),
      () => null,
    );
  assert.equal(await waitFor("the page", () => page("127.0.0.2:5173")), "5173");
  assert.equal(await waitFor("the published page", () => page("127.0.0.1:3000")), "3000");
  assert.equal(await page("127.0.0.1:5173"), null);
  running.resume();
  await running.end();
});
