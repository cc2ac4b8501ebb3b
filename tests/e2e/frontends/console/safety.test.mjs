// The link, other sites, and hostile text.
import assert from "node:assert/strict";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { addPull } from "../../../fake_github/pull-model.mjs";
import {
  asWords,
  commit,
  GH_MERGE,
  MERGE,
  openWorld,
  WIDGETS,
} from "../../enforce/approvals/support.mjs";
import { openPage } from "../../support/browser.mjs";
import { hubwardBinary } from "../../support/environment.mjs";
import { heldOf, openSandbox, waitFor } from "../../support/index.mjs";
import {
  button,
  enter,
  FAILED_LOAD,
  LINK,
  openConsole,
  send,
  startConsole,
  visit,
} from "./support.mjs";

const onTerminal = { skip: process.platform !== "linux" && "it needs util-linux's script" };

test("the link works once, leaves the address bar, and sets no cookie", async (t) => {
  const sandbox = await openSandbox(t);
  const { page, link, origin, program } = await visit(t, sandbox);
  assert.equal(page.url(), `${origin}/`);
  assert.deepEqual(await page.context().cookies(), []);
  await page.reload();
  await page.getByText("Nothing is waiting.").waitFor();

  const other = await openPage(t, sandbox, { expected: FAILED_LOAD });
  await other.goto(`${origin}/`);
  await other.getByText("opened by a one-time link").waitFor();
  await other.goto(link);
  await other.getByText("This link has been used already.").waitFor();
  assert.equal(await other.getByRole("region").count(), 0);
  assert.equal(program.stderr.match(/the link has been opened/g).length, 1);
});

test(
  "on a terminal, a browser gets the link through a private file, and Enter gives a new one",
  onTerminal,
  async (t) => {
    const sandbox = await openSandbox(t);
    const argv = sandbox.path("argv");
    const BROWSER = sandbox.write(
      "browser",
      `#!/bin/sh\necho "$@" >'${argv}.new'; mv '${argv}.new' '${argv}'\n`,
    );
    chmodSync(BROWSER, 0o755);
    const program = sandbox.start(["-qec", `exec '${hubwardBinary()}' console`, "/dev/null"], {
      binary: "script",
      env: { BROWSER },
    });
    program.stop = () => program.kill("SIGTERM");
    await waitFor("the browser", () => existsSync(argv));
    const file = readFileSync(argv, "utf8").trim();
    assert.doesNotMatch(file, /link=/);
    assert.equal(statSync(file).mode & 0o077, 0);
    const page = await openPage(t, sandbox, { expected: FAILED_LOAD });
    await page.goto(`file://${file}`);
    await page.getByText("Live", { exact: true }).waitFor();
    assert.equal(existsSync(file), false);

    // What is typed before the console listens to the keyboard is dropped.
    await waitFor("a new link", async () => {
      program.child.stdin.write("\n");
      await page.waitForTimeout(300);
      return program.stdout.match(LINK).length > 1;
    });
    const { ask } = await waitFor("the newest link", async () => {
      const entered = await enter(program.stdout.match(LINK).at(-1));
      return !entered.headers.authorization.endsWith("undefined") && entered;
    });
    assert.deepEqual((await ask("queue")).requests, []);
    await page.getByText("opened with a newer link").waitFor();
    program.child.stdin.write("\x03");
    assert.equal((await program.exited()).code, 0);
  },
);

test("the page says when the console has stopped, or does not answer", async (t) => {
  const sandbox = await openSandbox(t);
  const { page, program } = await visit(t, sandbox, { expected: FAILED_LOAD });
  await page.route("**/api/timeline", (route) => route.abort());
  await page.getByRole("searchbox").fill("x");
  await page.getByText("The console does not answer. What you see may be out of date.").waitFor();
  await page.unroute("**/api/timeline");
  await page.getByText("Live", { exact: true }).waitFor();
  await program.kill("SIGTERM");
  await page.getByRole("heading", { name: "The console has stopped" }).waitFor();
  assert.equal(await page.getByRole("region").count(), 0);
});

test("only the page's own requests, with the key, are answered", async (t) => {
  const sandbox = await openSandbox(t);
  const { link, origin } = await startConsole(sandbox);
  const { port } = new URL(origin);
  const secret = { link: link.split("=")[1] };
  const entrance = `${origin}/api/enter`;
  assert.equal((await send(entrance, { headers: { origin }, body: { link: "" } })).status, 401);
  assert.equal((await send(entrance, { headers: { origin: "null" }, body: secret })).status, 403);
  const { headers } = await enter(link);

  const statusOf = async (path, changes, method) => {
    const given = Object.entries({ ...headers, ...changes }).filter(([, value]) => value);
    const reply = await send(origin + path, { method, headers: Object.fromEntries(given) });
    assert.match(
      reply.headers["content-security-policy"],
      /default-src 'none'.*frame-ancestors 'none'/,
    );
    assert.equal(reply.headers["cache-control"], "no-store");
    assert.doesNotMatch(Object.keys(reply.headers).join(), /access-control|cookie/);
    return reply.status;
  };
  for (const [status, path, changes, method] of [
    [200, "/api/queue"],
    [200, "/", {}, "GET"],
    [403, "/api/queue", { host: `rebound.example:${port}` }],
    [403, "/", { host: `rebound.example:${port}`, "sec-fetch-dest": "document" }, "GET"],
    [403, "/api/queue", { origin: "http://127.0.0.1:1" }],
    [403, "/api/queue", { origin: undefined }],
    [403, "/api/queue", { "sec-fetch-site": "same-site" }],
    [403, "/main.js", { origin: undefined, "sec-fetch-site": "cross-site" }, "GET"],
    [405, "/api/queue", {}, "GET"],
    [405, "/api/queue", {}, "OPTIONS"],
    [404, "/api/other"],
    [404, "/other.js", {}, "GET"],
    ...["queue", "timeline", "answer", "end-grant", "preview", "undo", "explain"].flatMap((name) =>
      [undefined, "Bearer ", `Bearer ${secret.link}`].map((authorization) => [
        401,
        `/api/${name}`,
        { authorization },
      ]),
    ),
  ]) {
    assert.equal(await statusOf(path, changes, method), status, JSON.stringify([path, changes]));
  }
});

test("input of the wrong shape harms nothing", async (t) => {
  const sandbox = await openSandbox(t);
  const { post } = await enter((await startConsole(sandbox)).link);
  const odd = {
    step: -1,
    bars: 1e15,
    east: 9e18,
    before: -5,
    text: "\0 \u001f",
    caller: [],
    fate: 1,
  };
  for (const body of [
    null,
    [],
    7,
    { query: odd, known: 3, seal: {}, id: [], command: 1, directory: "\0" },
  ]) {
    const statuses = [];
    for (const name of ["queue", "timeline", "explain", "answer", "end-grant", "preview", "undo"]) {
      statuses.push((await post(name, body)).status);
    }
    assert.deepEqual(statuses, [200, 200, 200, 400, 404, 404, 404]);
  }
});

test("a page on another port can neither read, act nor frame, even with the key", async (t) => {
  const { sandbox, hook, waiting } = await openWorld(t);
  await hook(GH_MERGE);
  const { link, origin } = await startConsole(sandbox);
  const { headers, ask } = await enter(link);
  const [{ seal }] = (await ask("queue")).requests;
  const neighbour = createServer((_, response) =>
    response.setHeader("content-type", "text/html").end(`<iframe src="${origin}/"></iframe>`),
  );
  await once(neighbour.unref().listen(0, "127.0.0.1"), "listening");
  const page = await openPage(t, sandbox, { expected: /Failed to load|CORS|frame-ancestors/ });
  t.after(() => neighbour.close());
  await page.goto(`http://127.0.0.1:${neighbour.address().port}/`);
  assert.equal(await page.frames()[1].locator("#console").count(), 0);

  const outcomes = await page.evaluate(
    ({ origin, authorization, seal }) => {
      const body = JSON.stringify({ seal, approves: true });
      const post = (name, mode) =>
        fetch(`${origin}/api/${name}`, { method: "POST", mode, headers: { authorization }, body });
      const tries = [
        post("queue", "cors"),
        post("answer", "cors"),
        post("answer", "no-cors"),
        import(`${origin}/api.js`),
      ];
      return Promise.allSettled(tries).then((all) => all.map(({ status }) => status));
    },
    { origin, authorization: headers.authorization, seal },
  );
  assert.deepEqual(outcomes, Array(4).fill("rejected"));
  assert.equal((await waiting()).length, 1);
});

test("hostile text stays text, hides nothing, and fits a narrow screen", async (t) => {
  const { sandbox, github, repo, page, card, rows, hook } = await openConsole(t, {
    viewport: { width: 360, height: 700 },
  });
  const markup = `</pre><img src=x onerror="throw 1"><script>throw 2</script>`;
  const hostile = `${markup}\u202egnp.exe\u200b${"W".repeat(150)}`;
  const shown = `${markup}\\u202egnp.exe\\u200b${"W".repeat(150)}`;
  repo.git.commit({ "b.txt": "b\n" }, { branch: "topic" });
  const pullNumber = addPull(repo, { head: "topic", title: `${hostile} ${sandbox.token}` }).number;
  const session = await sandbox.connect();
  const ids = [
    (await heldOf(session.call("merge_pull_request", { ...WIDGETS, pullNumber }))).request_id,
    (await heldOf(session.call(...commit({ "<b>.txt": `${hostile}\n${"\n".repeat(99)}end\n` }))))
      .request_id,
    (await hook(`${GH_MERGE} --body '${hostile}'`)).id,
  ];
  for (const id of ids) assert.ok((await card(id).textContent()).includes(shown), id);
  await card(ids[1]).locator(".scrolls").waitFor();
  await rows.filter({ hasText: "gnp.exe" }).locator("summary").click();
  await rows.locator("dd", { hasText: shown }).waitFor();
  await page.getByLabel("Command", { exact: true }).fill(`git push -f '${hostile}'`);
  await button(page, "Explain").click();
  await page.locator("#verdict pre", { hasText: shown }).waitFor();

  assert.equal(await page.locator("main :is(img, script)").count(), 0);
  assert.equal(await page.locator(`main a:not([href^="${github.origin}/"])`).count(), 0);
  const text = await page.locator("body").textContent();
  assert.ok(!/[\u202e\u200b]/.test(text) && !text.includes(sandbox.token));
  assert.equal(await page.locator("html").evaluate((html) => html.scrollWidth), 360);
});

test("the browser itself would refuse markup from a text", async (t) => {
  const { page } = await visit(t, await openSandbox(t), { expected: /TrustedHTML/ });
  await assert.rejects(
    page.locator("#rows").evaluate((list) => (list.innerHTML = "<li>")),
    /TrustedHTML/,
  );
});

test("each text has enough contrast, in light and in dark", async (t) => {
  const { sandbox, page, rows, hook } = await openConsole(t);
  await heldOf((await sandbox.connect()).call(...commit({ "a.txt": "one\n\u200b\n" })));
  await hook("git push -f");
  await sandbox.run(["call", "get_me"]);
  await rows.nth(2).waitFor();
  const backgrounds = new Set();
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const pairs = await page.locator("body :visible").evaluateAll((nodes) =>
      nodes.map((node) => {
        const style = globalThis.getComputedStyle;
        let behind = node;
        while (style(behind).backgroundColor === "rgba(0, 0, 0, 0)") behind = behind.parentElement;
        return node.textContent && [style(node).color, style(behind).backgroundColor];
      }),
    );
    const luminance = (colour) => {
      const [r, g, b] = colour.match(/\d+/g).map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
      return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    for (const pair of pairs.filter(Boolean)) {
      const [a, b] = pair.map(luminance);
      assert.ok(Math.max(a / b, b / a) >= 4.5, pair.join(" on "));
    }
    backgrounds.add(pairs[0][1]);
  }
  assert.equal(backgrounds.size, 2);
});

test("an agent cannot use it to answer for itself", async (t) => {
  const { sandbox, hook, waiting, startHost } = await openWorld(t);
  assert.match((await hook("hubward console")).reason, /deny-act-as-person/);
  const agent = startHost("codex");
  // Started before the agent has asked for anything, by a shell that then leaves it behind.
  const output = sandbox.write("output", "");
  const start = `'${hubwardBinary()}' console >'${output}' 2>&1 </dev/null & echo $!`;
  const { stdout } = await agent.run([
    "sh",
    "-c",
    `${start}; until [ -s '${output}' ]; do sleep 0.05; done`,
  ]);
  t.after(() => process.kill(Number(stdout)));
  const { ask } = await enter(readFileSync(output, "utf8").match(LINK)[0]);

  await agent.hubward(...asWords(MERGE));
  const [{ seal }] = (await ask("queue")).requests;
  const within = new RegExp(`started from within ${agent.shown}`);
  assert.match((await ask("answer", { seal, approves: true })).error, within);
  const again = await agent.hubward("console");
  assert.deepEqual([again.code, again.stdout], [1, ""]);
  assert.match(again.stderr, within);
  assert.equal((await waiting()).length, 1);
});

test("it takes no address, and the shared server's settings give it none", async (t) => {
  const sandbox = await openSandbox(t);
  for (const flag of ["--port=9000", "--listen-host=127.0.0.2"]) {
    const { code, stderr } = await sandbox.run(["console", flag]);
    assert.equal(code, 2);
    assert.match(stderr, /is for `hubward http`/);
  }
  const env = { GITHUB_LISTEN_HOST: "127.0.0.2", GITHUB_PORT: "9000" };
  assert.doesNotMatch((await startConsole(sandbox, { env })).origin, /:9000/);
});
